// Makes the kit: node web/build.js JUDGE.wasm KIT. `scripts/build-web` runs it.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { execFileSync } from "node:child_process";
import { build } from "esbuild";

const [judge = "", kit = ""] = process.argv.slice(2);
const web = dirname(fileURLToPath(import.meta.url));
const [pyodide, clang] = [join(web, "node_modules/pyodide"), join(web, "node_modules/@yowasp/clang/gen")];
const RUNTIMES = {
  judge: [judge],
  python: ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"].map((it) => join(pyodide, it)),
  c: readdirSync(clang).filter((it) => it.startsWith("llvm")).map((it) => join(clang, it)),
};

/** @param {string} name @param {string | Uint8Array} contents */
function write(name, contents) {
  mkdirSync(dirname(join(kit, name)), { recursive: true });
  writeFileSync(join(kit, name), contents);
  return name;
}

/** Compressed here, since a web space may not. It would treat a name that ends in `.gz` specially.
 * @param {string} runtime @param {string} file */
function pack(runtime, file) {
  const bytes = readFileSync(file);
  const [digest, packed] = [createHash("sha256").update(bytes).digest("hex").slice(0, 12), gzipSync(bytes)];
  return [write(`runtimes/${runtime}/${digest}-${basename(file)}.bin`, packed), packed.length];
}

/** @param {Record<string, string>} entryPoints @param {"iife" | "esm"} format */
async function bundle(entryPoints, format) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: web,
    entryPoints,
    format,
    outdir: "kit",
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: "es2022",
    external: ["node:*"],
    loader: { ".py": "text", ".c": "text" },
  });
  const packages = Object.keys(metafile.inputs).flatMap((it) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(it)?.[0] ?? []);
  return { files: outputFiles.map((it) => write(basename(it.path), it.contents)), packages: packages.map((it) => join(web, it)) };
}

/** A browser may keep a script for days, and an old one cannot talk to a new judge. So the page asks for
 * its files by an address that changes with them. @param {string[]} files */
function indexPage(files) {
  const digest = createHash("sha256");
  for (const file of files) digest.update(readFileSync(join(kit, file)));
  const version = digest.digest("hex").slice(0, 12);
  return readFileSync(join(web, "index.html"), "utf8").replace(/"(app\.js|site\.css)"/g, `"$1?v=${version}"`);
}

/** Each text once, under the names of all that it covers. @param {string[]} folders */
function licences(folders) {
  /** @type {Map<string, Set<string>>} */
  const covered = new Map();
  const add = (/** @type {string} */ file, /** @type {string} */ name) => {
    const text = readFileSync(file, "utf8").trim();
    covered.set(text, (covered.get(text) ?? new Set()).add(name));
  };
  for (const file of readdirSync(join(web, "licences"))) add(join(web, "licences", file), file.replace(".txt", ""));
  for (const folder of folders) {
    const files = readdirSync(folder, { withFileTypes: true }).filter((it) => it.isFile() && /^(licen[cs]e|copying)/i.test(it.name));
    for (const file of files) add(join(folder, file.name), folder === dirname(web) ? "difftester" : basename(folder));
  }
  return [...covered].map(([text, names]) => `======== ${[...names].join(", ")}\n\n${text}\n`).join("\n\n");
}

const asked = ["metadata", "--locked", "--format-version=1", "--filter-platform=wasm32-wasip1"];
/** @type {{ packages: { name: string, version: string, manifest_path: string }[] }} */
const crates = JSON.parse(execFileSync("cargo", asked, { cwd: web, encoding: "utf8", maxBuffer: 1 << 28 }));
rmSync(kit, { recursive: true, force: true });
// Not a module, so that it can say what is wrong when the page is opened from a folder.
const page = await bundle({ app: "src/page/app.ts", site: "site.css" }, "iife");
const runners = ["python", "compiler", "program"].map((name) => [name, `src/runners/${name}.ts`]);
const workers = await bundle({ judge: "src/judge/worker.ts", ...Object.fromEntries(runners) }, "esm");
const used = [...crates.packages.map((it) => dirname(it.manifest_path)), ...page.packages, ...workers.packages];
const bundled = [...page.files, ...workers.files];
const contents = {
  version: crates.packages.find((it) => it.name === "difftester")?.version,
  page: [write("index.html", indexPage(bundled)), write("licences.txt", `\uFEFF${licences(used)}`), ...bundled],
  runtimes: Object.fromEntries(Object.entries(RUNTIMES).map(([name, files]) => [name, Object.fromEntries(files.map((it) => pack(name, it)))])),
};
write("kit.json", JSON.stringify(contents, null, 2));
