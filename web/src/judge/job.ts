// One run of one program, as `src/system/process/page.rs` asks for it and reads it back.

import type { Bytes } from "../protocol";
import type { Packed } from "../site";

/** By each whole path, a folder before what is in it. A folder is `null`. */
export type Tree = Map<string, Bytes | null>;

export interface Job {
  argv: [string, ...string[]];
  env: Record<string, string>;
  folder: string;
  /** In milliseconds and bytes. */
  limits: Record<"cpu" | "wall" | "memory" | "output" | "disk", number>;
  input: Bytes;
  tree: Tree;
  /** Whether what it prints is passed on at once, so that ending its worker loses nothing. */
  isStreamed: boolean;
}

export type End =
  | { Exited: number }
  | { Crashed: "BadMemoryAccess" | "Arithmetic" | "Aborted" }
  | { Stopped: "Cpu" | "Memory" | "Output" | "Disk" | { Wall: "Calm" } };

export type PageLimit = "exception" | "depth" | "system" | { undeclared: string } | { lacks: string };

export interface Ran {
  end: End;
  limit?: PageLimit;
  stdout: Bytes;
  stderr: Bytes;
  milliseconds: number;
  memory: number;
  tree?: Tree;
}

export type ToRunner = { runtime: Packed } | { job: Job };
export type FromRunner = { ready: true } | { printed: Bytes } | { ran: Ran } | { trouble: string };

/** A program gets this many times its limit, since a browser runs it more slowly. */
export const SLOWDOWN = 2;
