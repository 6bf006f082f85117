// Runs a compiled C or C++ program, as a new instance each time.

import { Fd, PreopenDirectory, WASI, wasi } from "@bjorn3/browser_wasi_shim";
import { put, topsOf, treeOf } from "../judge/files";
import type { Job, Ran } from "../judge/job";
import { endNumbersAtLetters } from "./numbers";
import { Run, Stop } from "./run";
import { serve } from "./serve";

interface Program {
  memory: WebAssembly.Memory;
  _start(): void;
  difftester_flush(): void;
  /** Exported only if the source has a `catch`. */
  __cxa_throw?: unknown;
}

const THROWN = /terminate called after throwing|thrown in -fno-exceptions mode/;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
let last: { path: string; module: WebAssembly.Module } | undefined;

class Pipe extends Fd {
  constructor(
    readonly run: Run,
    readonly write?: (bytes: Uint8Array) => void,
  ) {
    super();
  }

  override fd_fdstat_get() {
    return { ret: 0, fdstat: new wasi.Fdstat(wasi.FILETYPE_UNKNOWN, 0) };
  }

  override fd_read(most: number) {
    return { ret: 0, data: this.run.read(most) };
  }

  override fd_write(bytes: Uint8Array) {
    this.write?.(bytes);
    return { ret: 0, nwritten: bytes.length };
  }
}

/** The library's system calls, with ours in place of those that have to count something. */
function systemCalls(system: WASI, run: Run): WebAssembly.Imports {
  const calls = system.wasiImport as Record<"fd_write" | "clock_time_get", (...words: unknown[]) => unknown>;
  const memory = () => new DataView(system.inst.exports.memory.buffer);
  const own = {
    // The library counts characters, not bytes.
    args_sizes_get(count: number, size: number) {
      memory().setUint32(count, system.args.length, true);
      memory().setUint32(size, encoder.encode(`${system.args.join(" ")} `).length, true);
      return 0;
    },
    fd_write(file: number, pieces: number, count: number, written: number) {
      const error = calls.fd_write(file, pieces, count, written);
      if (file > 2 && !error) run.writeToDisk(memory().getUint32(written, true));
      return error;
    },
    clock_time_get(clock: number, precision: bigint, time: number) {
      const error = calls.clock_time_get(clock, precision, time);
      memory().setBigUint64(time, memory().getBigUint64(time, true) + BigInt(Math.round(run.slept * 1e6)), true);
      return error;
    },
    poll_oneoff(asked: number, event: number) {
      const { timeout, userdata, eventtype } = wasi.Subscription.read_bytes(memory(), asked);
      if (eventtype !== wasi.EVENTTYPE_CLOCK) throw Stop.at("system");
      run.sleep(Number(timeout) / 1e6);
      new wasi.Event(userdata, 0, eventtype).write_bytes(memory(), event);
      return 0;
    },
  };
  // What `support.c` asks for.
  const page = {
    command: (text: number, length: number) => run.command(decoder.decode(new Uint8Array(memory().buffer, text, length))),
    grow(bytes: number) {
      run.memory += bytes >>> 0;
      const stop = run.overstepped();
      if (stop) throw stop;
    },
  };
  return { wasi_snapshot_preview1: { ...calls, ...own }, page };
}

function stopOf(error: unknown, run: Run, program: Program): Stop {
  const stop = Stop.of(error);
  try {
    program.difftester_flush();
  } catch {
    // Its memory may be in any state. What it printed before stays.
  }
  // The linker leaves a trap in place of a call whose types do not fit the function's.
  const undeclared = error instanceof Error && /signature_mismatch:(\w+)/.exec(error.stack ?? "")?.[1];
  if (undeclared) return Stop.at({ undeclared });
  return program.__cxa_throw && THROWN.test(run.errors) ? Stop.at("exception") : stop;
}

async function runProgram(job: Job): Promise<Ran> {
  const [path] = job.argv;
  if (last?.path !== path) last = { path, module: await WebAssembly.compile(job.tree.get(path) ?? new Uint8Array()) };
  job.tree.delete(path);
  const root = new PreopenDirectory("/", new Map());
  job.tree.forEach((contents, name) => put(root.dir, name, contents));
  const env = Object.entries(job.env).map((pair) => pair.join("="));
  const run = new Run(job);
  const pipes = [new Pipe(run), new Pipe(run, (bytes) => run.print(bytes)), new Pipe(run, (bytes) => run.complain(bytes))];
  const system = new WASI(job.argv, job.isStreamed ? [...env, "DIFFTESTER_UNBUFFERED=1"] : env, [...pipes, root], { debug: false });
  const { exports } = await WebAssembly.instantiate(last.module, systemCalls(system, run));
  endNumbersAtLetters(exports);
  const program = exports as unknown as Program;
  let stop: Stop;
  try {
    stop = new Stop({ Exited: system.start({ exports: program }) & 255 });
  } catch (error) {
    stop = stopOf(error, run, program);
  }
  const programFolder = path.slice(0, path.lastIndexOf("/"));
  return run.finish(stop, treeOf(root.dir, topsOf(job.tree).filter((top) => top !== programFolder)));
}

serve(async () => runProgram);
