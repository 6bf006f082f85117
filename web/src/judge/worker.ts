// Runs difftester itself, and stands in for its operating system: it has files in memory, and each
// program that it starts runs in another worker. Nothing here knows a rule of grading.

import { ConsoleStdout, Directory, File, OpenFile, PreopenDirectory, WASI, WASIProcExit } from "@bjorn3/browser_wasi_shim";
import type { Answer, Progress, Question, Reply } from "../protocol";
import { type Packed, type Runtimes, runtime, unpacked } from "../site";
import { put, read, topsOf, treeOf } from "./files";
import type { Job, Ran } from "./job";
import { Runner } from "./runner";

/** What `wasm-opt --asyncify` adds. */
interface Judge {
  memory: WebAssembly.Memory;
  _start(): void;
  asyncify_start_unwind(room: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(room: number): void;
  asyncify_stop_rewind(): void;
}

const TOOLS = { python: ["/bin/python3"], c: ["/bin/clang", "/bin/clang++"] };
const TITLES = { judge: "the checker", python: "Python", c: "the C and C++ compiler" };
const SCRATCH_FOLDER = /\/tmp\/difftester-\w+\/\w+/g;
const ENVIRONMENT = ["DIFFTESTER_CACHE=/cache", "DIFFTESTER_CACHE_MIB=64"];

const runners = {
  // Python can nearly always be stopped from within, and takes seconds to start again.
  python: new Runner("python.js", 1500),
  // A compiler that is merely slow must not look like a program that does not build.
  compiler: new Runner("compiler.js", 300_000),
  program: new Runner("program.js", 10),
};
const cache = new Directory([]);
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
let judge: Promise<WebAssembly.Module> | undefined;

class Session {
  root = new PreopenDirectory("/", new Map());
  /** Milliseconds, by runner. */
  spent: Record<string, number> = {};
  isCancelled = false;
  #hasTimedOut = false;

  constructor(
    readonly question: Question,
    readonly tell: (progress: Progress) => void,
  ) {
    const { dir } = this.root;
    for (const folder of ["/tmp", "/job", "/given/work", "/given/added", "/given/dropped"]) put(dir, folder, null);
    put(dir, "/cache", cache);
    put(dir, "/given/assignment.zip", question.assignment);
    for (const [folder, files] of Object.entries(question.folders)) {
      files?.forEach((bytes, name) => put(dir, `/given/${folder}/${name}`, bytes));
    }
    const tools = (["python", "c"] as const).flatMap((name) => (question.runtimes[name] ? TOOLS[name] : []));
    for (const tool of tools) put(dir, tool, new Uint8Array());
  }

  async fetch(name: keyof Runtimes): Promise<Packed> {
    const files = await runtime(this.question.runtimes[name] ?? {}, (part, bytes) =>
      this.tell({ doing: `Fetching ${TITLES[name]}, once: ${Math.ceil(bytes / 1e6)} MB`, part }),
    );
    this.tell({ doing: `Starting ${TITLES[name]}` });
    return files;
  }

  async answer(): Promise<Reply> {
    judge ??= this.fetch("judge").then((files) => WebAssembly.compileStreaming(unpacked(files, "judge.wasm")));
    const module = await judge.catch((error) => {
      judge = undefined;
      throw error;
    });
    const [request, reply] = [new File(encoder.encode(JSON.stringify(this.question.request))), new File([])];
    let complaint = "";
    const stderr = new ConsoleStdout((bytes) => (complaint += decoder.decode(bytes)));
    const wasi = new WASI(["difftester"], ENVIRONMENT, [new OpenFile(request), new OpenFile(reply), stderr, this.root], { debug: false });
    // It is paused by leaving every call, and goes on by entering them again.
    let paused: number | undefined;
    const run_job = (room: number, length: number) => {
      if (paused === undefined) {
        paused = (room + 7) & ~7;
        new Uint32Array(exports.memory.buffer, paused, 2).set([paused + 8, room + length]);
        exports.asyncify_start_unwind(paused);
      } else {
        paused = undefined;
        exports.asyncify_stop_rewind();
      }
    };
    const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: wasi.wasiImport, page: { run_job } });
    const exports = instance.exports as unknown as Judge;
    const start = () => {
      try {
        wasi.start({ exports });
      } catch (error) {
        if (!(error instanceof WASIProcExit)) throw new Error(`difftester itself failed. ${complaint || error}`);
      }
    };
    for (start(); paused !== undefined; start()) {
      exports.asyncify_stop_unwind();
      await this.#runJob();
      exports.asyncify_start_rewind(paused);
    }
    return { ...JSON.parse(decoder.decode(reply.data)), download: read(this.root.dir, "/job/download") };
  }

  async #runJob(): Promise<void> {
    if (this.isCancelled) throw new Error("It was cancelled.");
    const { dir } = this.root;
    const asked = decoder.decode(read(dir, "/job/job.json"));
    // A program gets the folders that its job names, and never sees the assignment's answers.
    const tree = treeOf(dir, new Set(asked.match(SCRATCH_FOLDER)));
    const job: Job = { ...JSON.parse(asked), input: read(dir, "/job/stdin"), tree, isStreamed: this.#hasTimedOut };
    const { stdout, stderr, tree: after, ...ran } = await this.#run(job);
    for (const top of after ? topsOf(after) : []) put(dir, top, null);
    after?.forEach((contents, path) => put(dir, path, contents));
    put(dir, "/job/stdout", stdout);
    put(dir, "/job/stderr", stderr);
    put(dir, "/job/ran.json", encoder.encode(JSON.stringify(ran)));
  }

  async #run(job: Job): Promise<Ran> {
    const tool = (["python", "c"] as const).find((name) => TOOLS[name].includes(job.argv[0]));
    const kind = tool === "c" ? "compiler" : (tool ?? "program");
    this.tell({ doing: tool === "c" ? "Building your program" : "Running the cases" });
    const started = performance.now();
    const ran = await runners[kind].run(job, async () => (tool ? this.fetch(tool) : new Map()));
    this.spent[kind] = (this.spent[kind] ?? 0) + performance.now() - started;
    if (ran.tree || job.isStreamed) return ran;
    if (kind === "compiler") throw new Error("The compiler did not finish in five minutes.");
    // Its worker had to be ended, and what it had printed went with it.
    this.#hasTimedOut = true;
    return this.#run({ ...job, isStreamed: true });
  }
}

// Each question comes with a port for its answers. A message on that port cancels it.
addEventListener("message", async ({ data, ports: [port] }: MessageEvent<Question>) => {
  if (!port) return;
  const say = (answer: Answer) => port.postMessage(answer);
  const session = new Session(data, (progress) => say({ progress }));
  port.onmessage = () => (session.isCancelled = true);
  try {
    say({ reply: await session.answer(), spent: session.spent });
  } catch (error) {
    say({ trouble: error instanceof Error ? error.message : String(error) });
  }
  port.close();
});
