// Python, as `/bin/python3`. Starting it takes seconds, so it is started once. Before each run all
// of its memory is put back as it was then, and its files are made anew.

import { serve } from "./serve";

import type { PyodideAPI, loadPyodide } from "pyodide";
import { topsOf } from "../judge/files";
import type { Job, Ran, Tree } from "../judge/job";
import start from "./page_start.py";
import { Run, Stop } from "./run";

/** What Emscripten makes of CPython, below Pyodide's own interface. */
interface Interpreter {
  HEAPU8: Uint8Array;
  _sbrk(bytes: number): number;
  _PyRun_SimpleString(code: number): number;
  stringToNewUTF8(text: string): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
}

const SIGXCPU = 24;
/** In this order they become descriptors 0 to 3. On the last, `page_start.py` speaks to us. */
const DEVICES = ["/dev/page-in", "/dev/page-out", "/dev/page-error", "/dev/page"];
const NEEDS_A_SYSTEM = /^(?:\w+Error: .*(?:can't start new thread|does not support processes|Function not implemented|named '_multiprocessing'))/m;
const decoder = new TextDecoder();

class Python {
  #run!: Run;
  #isRunning = false;
  #overstepped?: Stop;
  readonly #interpreter: Interpreter;
  readonly #fresh: { code: number; stack: number; memory: Uint8Array };

  constructor(readonly pyodide: PyodideAPI) {
    const interpreter = (this.#interpreter = (pyodide as unknown as { _module: Interpreter })._module);
    this.#addDevices();
    this.#watchLimits();
    pyodide.FS.writeFile("/lib/page_start.py", start);
    pyodide.runPython("import sys; sys.path.append('/lib'); import page_start; sys.path.pop()");
    const code = interpreter.stringToNewUTF8("import page_start; page_start.main()");
    this.#fresh = { code, stack: interpreter.stackSave(), memory: interpreter.HEAPU8.slice(0, interpreter._sbrk(0)) };
  }

  #addDevices(): void {
    const { FS } = this.pyodide;
    const writers = [
      () => {},
      (bytes: Uint8Array) => this.#run.print(bytes),
      (bytes: Uint8Array) => this.#run.complain(bytes),
      (bytes: Uint8Array) => this.#hear(JSON.parse(decoder.decode(bytes))),
    ];
    const view = (memory: Int8Array, at: number, length: number) => new Uint8Array(memory.buffer, at, length);
    DEVICES.forEach((path, index) => {
      const read = (_file: unknown, memory: Int8Array, at: number, most: number) => {
        const bytes = this.#run.read(most);
        view(memory, at, most).set(bytes);
        return bytes.length;
      };
      const write = (_file: unknown, memory: Int8Array, at: number, length: number) => {
        writers[index]?.(view(memory, at, length));
        return length;
      };
      const device = FS.makedev(200, index);
      FS.registerDevice(device, { read, write } as never);
      FS.mkdev(path, 0o666, device);
    });
    const write = FS.write;
    FS.write = (file, memory, at, length, ...rest) => {
      if (this.#isRunning && (file.fd ?? 0) >= DEVICES.length) this.#run.writeToDisk(length);
      return write(file, memory, at, length, ...rest);
    };
  }

  #hear([what, detail]: ["exit" | "sleep", number] | ["command", string]): void {
    if (what === "exit") throw this.#overstepped ?? new Stop({ Exited: detail & 255 });
    if (what === "command") this.#run.command(detail);
    else this.#run.sleep(detail);
  }

  /** Python often reads this "buffer" to learn of signals, which needs no shared memory. */
  #watchLimits(): void {
    let looks = 0;
    const signal = () => {
      if (looks++ % 8 || !this.#isRunning || this.#overstepped) return 0;
      this.#measure();
      this.#overstepped = this.#run.overstepped();
      return this.#overstepped ? SIGXCPU : 0;
    };
    this.pyodide.setInterruptBuffer(Object.defineProperty({}, 0, { get: signal, set() {} }) as Int32Array);
  }

  #measure(): void {
    this.#run.memory = Math.max(this.#run.memory, (this.#interpreter._sbrk(0) >>> 0) - this.#fresh.memory.length);
  }

  /** Takes a file, or a folder with all in it, out of the file system and into `tree`. */
  #take(path: string, tree: Tree): void {
    const { FS } = this.pyodide;
    const { mode } = FS.lstat(path);
    if (!FS.isLink(mode)) FS.chmod(path, 0o777);
    if (FS.isFile(mode)) tree.set(path, new Uint8Array(FS.readFile(path)));
    if (!FS.isDir(mode)) return FS.unlink(path);
    tree.set(path, null);
    for (const name of FS.readdir(path)) if (name !== "." && name !== "..") this.#take(`${path}/${name}`, tree);
    if (path !== "/tmp") FS.rmdir(path);
  }

  run(job: Job): Ran {
    const [{ FS }, interpreter, fresh] = [this.pyodide, this.#interpreter, this.#fresh];
    interpreter.HEAPU8.set(fresh.memory);
    interpreter.stackRestore(fresh.stack);
    for (const file of (FS as unknown as { streams: (FS.FSStream | null)[] }).streams) if (file) FS.close(file);
    for (const path of DEVICES) FS.open(path, "r+");
    job.tree.forEach((bytes, path) => (bytes ? FS.writeFile(path, bytes) : FS.mkdirTree(path)));
    FS.writeFile("/job.json", JSON.stringify([job.argv, job.env, job.folder]));
    const run = (this.#run = new Run(job));
    [this.#isRunning, this.#overstepped] = [true, undefined];
    let stop: Stop | undefined;
    try {
      interpreter._PyRun_SimpleString(fresh.code);
    } catch (error) {
      stop = Stop.of(error);
    }
    this.#isRunning = false;
    if (!stop) throw new Error(run.errors);
    this.#measure();
    FS.chdir("/");
    const [left, tops]: [Tree, string[]] = [new Map(), topsOf(job.tree)];
    this.#take("/tmp", left);
    const own = [...left].filter(([path]) => tops.some((top) => `${path}/`.startsWith(`${top}/`)));
    return run.finish(NEEDS_A_SYSTEM.test(run.errors) ? Stop.at("system") : stop, new Map(own));
  }
}

async function script<T>(name: string): Promise<T> {
  return import(URL.createObjectURL(await (await fetch(name)).blob()));
}

serve(async () => {
  const loader = await script<{ loadPyodide: typeof loadPyodide }>("pyodide.mjs");
  const createPyodideModule = (await script<{ default: never }>("pyodide.asm.mjs")).default;
  const env = { PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONDONTWRITEBYTECODE: "1", PYTHONINSPECT: "" };
  const python = new Python(await loader.loadPyodide({ indexURL: "python/", createPyodideModule, env, jsglobals: {} }));
  return async (job) => python.run(job);
});
