// What passes between the page and the judge's worker. `src/page/mod.rs` has the same shapes.

import type { Runtimes } from "./site";

export type Bytes = Uint8Array<ArrayBuffer>;
/** By each file's path. */
export type Uploads = Map<string, Bytes>;
export type Edits = Record<string, string>;

export type Request =
  | { command: "show"; case?: string }
  | { command: "open" }
  | { command: "check" | "pack"; edits: Edits }
  | { command: "compare"; text: string; case?: string };

export interface Mark {
  file: string;
  line: number;
  severity: "error" | "warning" | "info";
  message: string;
}

export interface Reply {
  /** Its text is escaped already. */
  html?: string;
  failed?: boolean;
  /** The result as a page that stands alone, and as `check` gives it in JSON. */
  page?: string;
  json?: string;
  marks?: Mark[];
  name?: string;
  title?: string;
  cases?: string[];
  usualFile?: string | null;
  files?: [string, string][];
  isBundle?: boolean;
  download?: Bytes;
}

export interface Progress {
  doing: string;
  /** From 0 to 1, if it is known. */
  part?: number;
}

export interface Question {
  request: Request;
  assignment: Bytes;
  work: Uploads;
  runtimes: Runtimes;
}

export type Answer =
  | { progress: Progress }
  | { reply: Reply; spent: Record<string, number> }
  | { trouble: string };
