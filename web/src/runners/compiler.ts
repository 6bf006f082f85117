// Clang, as `/bin/clang` and `/bin/clang++`, with the flags that make it behave as on Linux.

// It replaces `fetch`, which the compiler takes hold of as it loads.
import { say, serve } from "./serve";

import { Exit, type Tree as Folder, commands } from "@yowasp/clang";
import type { Job, PageLimit, Ran, Tree } from "../judge/job";
import type { Bytes } from "../protocol";
import { NUMBER_CHARACTERS } from "./numbers";
import support from "./support.c";

const EMULATED = ["process-clocks", "getpid", "signal"];
const TO_COMPILE = [
  ...EMULATED.map((name) => `-D_WASI_EMULATED_${name.replace("-", "_").toUpperCase()}`),
  // Its file system ignores `..`, so a header in a folder above is found from the top.
  "-iquote.",
  "-idirafter.difftester",
  // A `void main` would not link. As an error, it gets another try that does.
  "-Werror=main-return-type",
  "-Wno-deprecated-declarations",
];
const TO_LINK = [
  ".difftester/support.o",
  ...EMULATED.map((name) => `-lwasi-emulated-${name}`),
  "-lc-printscan-long-double",
  // With the stack first, an overflow traps and overwrites nothing.
  `-Wl,--stack-first,-z,stack-size=${64 << 20},--wrap=sbrk,--wrap=fflush,--wrap=qsort`,
];
/** For GCC's `<bits/stdc++.h>`. */
const USUAL_HEADERS = `algorithm array bitset cassert cctype cfloat chrono climits cmath cstdint cstdio cstdlib cstring ctime deque
  fstream functional iomanip iostream iterator limits list map memory numeric optional queue random set sstream stack
  stdexcept string tuple unordered_map unordered_set utility vector`;
/** Linux has these, and the page does not. */
const ONLY_ON_LINUX =
  /\b(fork|wait(pid)?|exec[lv][pe]*|pipe|dup2?|popen|kill|alarm|sigaction|[a-z_]*jmp|pthread_\w+|thread|mutex|tmpfile|__gcd|__cxa_\w+|(sys|bits|ext|netinet)\/[\w/]+|termios|n?curses|netdb|pwd)(\.h(pp)?)?\b/;
const MISSING = /(?:undefined symbol: |undeclared identifier '|no member named '|error: '(?=.*file not found))([^'\n]+)|error: (?:Setjmp|"?(\w+) (?:is|are) not supported)/g;

const decoder = new TextDecoder();
let ours: Folder;

function nested(tree: Tree, top: string): Folder {
  const inside = [...tree].filter(([path]) => path.slice(0, path.lastIndexOf("/")) === top);
  return Object.fromEntries(inside.map(([path, bytes]) => [path.slice(top.length + 1), bytes ?? nested(tree, path)]));
}

function flattened(folder: Folder, top: string, tree: Tree = new Map()): Tree {
  tree.set(top, null);
  for (const [name, contents] of Object.entries(folder)) {
    if (contents instanceof Uint8Array) tree.set(`${top}/${name}`, contents as Bytes);
    else if (typeof contents === "object" && name !== ".difftester") flattened(contents, `${top}/${name}`, tree);
  }
  return tree;
}

function lacking(said: string, isCpp: boolean): PageLimit | undefined {
  if (isCpp && said.includes("variable-sized object may not be initialized")) return { lacks: "int values[n] = {…}" };
  const names = [...said.matchAll(MISSING)].map((found) => found[1] ?? found[2] ?? "setjmp");
  const name = names.find((it) => ONLY_ON_LINUX.exec(it)?.[0] === it);
  return name ? { lacks: name } : undefined;
}

async function compile({ argv: [tool, ...given], folder, tree }: Job): Promise<Ran> {
  say({ ready: true });
  const has = (sign: RegExp) => [...tree].some(([path, bytes]) => bytes && !path.endsWith(".o") && sign.test(decoder.decode(bytes)));
  const isLinking = !given.includes("-c") && !given.includes("-E");
  const words = given.filter((word) => word !== "-pthread" && word !== "-pipe" && !word.startsWith("-fsanitize"));
  words.push(...(isLinking ? TO_LINK : TO_COMPILE));
  if (isLinking && has(/\bcatch\s*\(/)) words.push("-Wl,--export=__cxa_throw");
  if (isLinking && !has(/>>\s*(std::)?(hex|setbase)\b|\b(un)?setf\b.*(hex|dec|base)/)) words.push(`-Wl,--export-if-defined=${NUMBER_CHARACTERS}`);
  const printed: Record<"stdout" | "stderr", Bytes[]> = { stdout: [], stderr: [] };
  const keep = (stream: Bytes[]) => (bytes: Uint8Array | null) => void (bytes && stream.push(bytes.slice()));
  const options = { stdout: keep(printed.stdout), stderr: keep(printed.stderr), decodeASCII: false };
  let [files, code]: [Folder, number] = [{ ...nested(tree, folder), ".difftester": ours }, 0];
  try {
    files = (await commands[tool.endsWith("++") ? "clang++" : "clang"](words, files, options)) ?? files;
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
    ({ files, code } = error);
  }
  // In place of a missing `main` the linker puts a trap, and reports nothing.
  const made = files[given[given.indexOf("-o") + 1] ?? ""];
  if (isLinking && made instanceof Uint8Array && /undefined_weak:_*main/.test(decoder.decode(made))) {
    printed.stderr.push(new TextEncoder().encode("wasm-ld: error: undefined symbol: main\n"));
    code = 1;
  }
  const joined = async (stream: Bytes[]) => new Uint8Array(await new Blob(stream).arrayBuffer());
  const [stdout, stderr] = [await joined(printed.stdout), await joined(printed.stderr)];
  const limit = code ? lacking(decoder.decode(stderr), tool.endsWith("++")) : undefined;
  return { end: { Exited: code }, limit, stdout, stderr, milliseconds: 0, memory: 0, tree: flattened(files, folder) };
}

serve(async () => {
  await commands.clang(undefined, {}, { fetchProgress() {} });
  const built = await commands.clang(["-O1", "-c", "support.c", "-o", "support.o"], { "support.c": support }, { decodeASCII: false });
  const everything = USUAL_HEADERS.split(/\s+/).map((name) => `#include <${name}>\n`);
  ours = { ...built, bits: { "stdc++.h": everything.join("") } };
  return compile;
});
