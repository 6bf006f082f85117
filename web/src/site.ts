// The site's own files. `src/workflow/authoring/site.rs` writes their list.

import type { Bytes } from "./protocol";
import { RUNTIME_PREFIX, keepIfThereIsRoom, kept } from "./storage";

/** The size of each of their files. One that the instructor left out is missing. */
export type Runtimes = Partial<Record<"judge" | "python" | "c", Record<string, number>>>;
/** A runtime's files by their own names, still compressed. */
export type Packed = Map<string, Blob>;

export interface Site {
  runtimes: Runtimes;
  assignments: { name: string; title: string; file: string }[];
}

async function fetched(file: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(file, options).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error(`${file} could not be fetched. ${whyNotFetched(response)}`);
}

function whyNotFetched(response?: Response): string {
  if (!response) return "Check your connection.";
  // Publishing a site again removes the files that an open page still asks for.
  if (response.status === 404) return "The site may have been updated: if this happens again, reload the page.";
  return `The site answers ${response.status}.`;
}

export async function site(): Promise<Site> {
  return (await fetched("site.json", { cache: "no-cache" })).json();
}

export async function bundle(file: string): Promise<Bytes> {
  return new Uint8Array(await (await fetched(file)).arrayBuffer());
}

/** A file's path holds its digest, so one that was kept under the same path is still good. */
export async function runtime(sizes: Record<string, number>, progress: (part: number, bytes: number) => void): Promise<Packed> {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  const get = async ([path, size]: [string, number]): Promise<[string, Blob]> => {
    const name = path.replace(/^.*\/\w+-(.*)\.bin$/, "$1");
    const known = await kept<{ path: string; bytes: ArrayBuffer }>(RUNTIME_PREFIX + name);
    if (known?.path === path) return [name, new Blob([known.bytes])];
    const counter = new TransformStream<Bytes, Bytes>({
      transform(chunk, onward) {
        progress((done += chunk.length) / total, total);
        onward.enqueue(chunk);
      },
    });
    const body = (await fetched(path)).body?.pipeThrough(counter);
    const bytes = await new Response(body).arrayBuffer().catch(() => new ArrayBuffer(0));
    if (bytes.byteLength !== size) throw new Error(`Only a part of ${path} arrived. Check your connection.`);
    await keepIfThereIsRoom(RUNTIME_PREFIX + name, { path, bytes });
    return [name, new Blob([bytes])];
  };
  return new Map(await Promise.all(Object.entries(sizes).map(get)));
}

export function unpacked(files: Packed, name: string): Response {
  const stream = files.get(name)?.stream().pipeThrough(new DecompressionStream("gzip"));
  const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
  return new Response(stream, { status: stream ? 200 : 404, headers: { "content-type": type } });
}
