// The side of a runner's worker that answers `judge/runner.ts`.

import type { FromRunner, Job, Ran, ToRunner } from "../judge/job";
import { type Packed, unpacked } from "../site";

let files: Packed = new Map();

// A runtime's own loader gets its files from those that were handed over, and nothing in this
// worker can ask a server for anything.
globalThis.fetch = async (address) => unpacked(files, String(address).replace(/^.*\//, ""));

export function say(message: FromRunner): void {
  postMessage(message);
}

export function serve(start: () => Promise<(job: Job) => Promise<Ran>>): void {
  let run: (job: Job) => Promise<Ran>;
  addEventListener("message", async ({ data }: MessageEvent<ToRunner>) => {
    try {
      if ("job" in data) return say({ ran: await run(data.job) });
      files = data.runtime;
      run = await start();
      say({ ready: true });
    } catch (error) {
      say({ trouble: `This browser could not run it: ${error}` });
    }
  });
}
