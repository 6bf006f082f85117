// A program's input and output while it runs, and the count of what it has used.

import { lengthened } from "../judge/files";
import { type End, type Job, type PageLimit, type Ran, SLOWDOWN, type Tree } from "../judge/job";
import type { Bytes } from "../protocol";
import { say } from "./serve";

/** Of standard error, so much of the start and of the end is kept. */
const ERROR_EDGE = 32 * 1024;
/** Past so many, a flood of messages would keep the judge from ending the run. */
const WRITES_SENT_SINGLY = 5000;
/** With no terminal, these print nothing when the program is graded either. */
const IDLE_COMMAND = /^\s*(cls|clear|pause|color|title|chcp|mode)\b/i;

/** Thrown through the program, which cannot catch it. */
export class Stop {
  constructor(
    readonly end: End,
    readonly limit?: PageLimit,
  ) {}

  static at(limit: PageLimit): Stop {
    return new Stop({ Crashed: "Aborted" }, limit);
  }

  /** For what was thrown by the browser's WebAssembly. Browsers word these differently. */
  static of(error: unknown): Stop {
    if (error instanceof Stop) return error;
    if (/call stack|too much recursion/i.test(String(error))) return Stop.at("depth");
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    if (/unreachable|abort/i.test(error.message)) return new Stop({ Crashed: "Aborted" });
    return new Stop({ Crashed: /by zero|unrepresentable|overflow/i.test(error.message) ? "Arithmetic" : "BadMemoryAccess" });
  }
}

export class Run {
  /** Milliseconds. Nobody waits for them: the program's clock is put forward instead. */
  slept = 0;
  memory = 0;
  #stdout: Bytes = new Uint8Array();
  #stderr: Bytes = new Uint8Array();
  #used = { input: 0, disk: 0, writes: 0, sent: 0 };
  #started = performance.now();

  constructor(readonly job: Job) {
    say({ ready: true });
  }

  get errors(): string {
    return new TextDecoder().decode(this.#stderr);
  }

  get #milliseconds(): number {
    return Math.floor((performance.now() - this.#started) / SLOWDOWN);
  }

  read(most: number): Bytes {
    const bytes = this.job.input.subarray(this.#used.input, this.#used.input + most);
    this.#used.input += bytes.length;
    return bytes;
  }

  print(bytes: Uint8Array): void {
    this.#stdout = appended(this.#stdout, bytes);
    const [used, length] = [this.#used, this.#stdout.length];
    if (length > this.job.limits.output) throw new Stop({ Stopped: "Output" });
    if (this.job.isStreamed && (used.writes++ < WRITES_SENT_SINGLY || length > used.sent + 4096)) {
      say({ printed: this.#stdout.slice(used.sent) });
      used.sent = length;
    }
  }

  complain(bytes: Uint8Array): void {
    const all = appended(this.#stderr, bytes);
    this.#stderr = all.length < 4 * ERROR_EDGE ? all : appended(all.slice(0, ERROR_EDGE), all.subarray(-ERROR_EDGE));
  }

  writeToDisk(bytes: number): void {
    if ((this.#used.disk += bytes) > this.job.limits.disk) throw new Stop({ Stopped: "Disk" });
  }

  sleep(milliseconds: number): void {
    this.slept += milliseconds;
    if (this.slept + this.#milliseconds > this.job.limits.wall) throw new Stop({ Stopped: { Wall: "Calm" } });
  }

  /** For `system()`. */
  command(words: string): void {
    if (!IDLE_COMMAND.test(words)) throw Stop.at("system");
  }

  overstepped(): Stop | undefined {
    if (this.memory > this.job.limits.memory) return new Stop({ Stopped: "Memory" });
    return this.#milliseconds > this.job.limits.cpu ? new Stop({ Stopped: "Cpu" }) : undefined;
  }

  finish({ end, limit }: Stop, tree: Tree): Ran {
    return { end, limit, stdout: this.#stdout, stderr: this.#stderr, milliseconds: this.#milliseconds, memory: this.memory, tree };
  }
}

function appended(bytes: Bytes, more: Uint8Array): Bytes {
  const all = lengthened(bytes, bytes.length + more.length);
  all.set(more, bytes.length);
  return all;
}
