// What passes between the page and the judge's worker. `src/page/mod.rs` has the same shapes.

import type { Runtimes } from "./site";

export type Bytes = Uint8Array<ArrayBuffer>;
/** By each file's path. */
export type Uploads = Map<string, Bytes>;
export type Edits = Record<string, string>;
/** The name and the text of each source file. */
export type Texts = [string, string][];

export type Request =
  | { command: "show"; case?: string }
  | { command: "open"; edits: Edits; expectsConsole: boolean }
  | { command: "check" | "pack"; edits: Edits }
  | { command: "compare"; text: string; case?: string };

export interface Mark {
  file: string;
  line: number;
  severity: "error" | "warning" | "info";
  message: string;
}

/** What dropped files turned out to be. `src/page/dropped.rs` describes each kind. */
export type Dropped =
  | { kind: "bundles" }
  | { kind: "console"; text: string }
  | { kind: "program"; files: Texts }
  | { kind: "parts"; files: Texts; paths: Record<string, string> };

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
  dropped?: Dropped;
  download?: Bytes;
}

export interface Progress {
  doing: string;
  /** From 0 to 1, if it is known. */
  part?: number;
}

/** The student's files, by the folder of `/given` in which the judge finds them. */
export type Folders = Partial<Record<"work" | "added" | "dropped", Uploads>>;

export interface Question {
  request: Request;
  assignment: Bytes;
  folders: Folders;
  runtimes: Runtimes;
}

export type Answer =
  | { progress: Progress }
  | { reply: Reply; spent: Record<string, number> }
  | { trouble: string };
