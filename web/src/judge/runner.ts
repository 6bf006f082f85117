// A worker that runs jobs one at a time, and is replaced when one will not end.

import type { Packed } from "../site";
import { lengthened } from "./files";
import { type FromRunner, type Job, type Ran, SLOWDOWN, type ToRunner } from "./job";

export class Runner {
  #worker?: Promise<Worker>;
  #turn: Promise<unknown> = Promise.resolve();

  /** `grace` is how many milliseconds past its limit a job has to stop by itself. */
  constructor(
    readonly script: string,
    readonly grace: number,
  ) {}

  run(job: Job, runtime: () => Promise<Packed>): Promise<Ran> {
    const ran = this.#turn.then(async () => this.#runIn(await (this.#worker ??= this.#start(runtime)), job));
    this.#turn = ran.catch(() => this.#end());
    return ran;
  }

  async #start(runtime: () => Promise<Packed>): Promise<Worker> {
    const message: ToRunner = { runtime: await runtime() };
    // The query names the version of the site, so that the browser uses no script of an older one.
    const worker = new Worker(this.script + location.search, { type: "module" });
    return new Promise((resolve, reject) => {
      this.#listen(worker, () => resolve(worker), reject);
      worker.postMessage(message);
    });
  }

  #listen(worker: Worker, hear: (said: FromRunner) => void, fail: (error: Error) => void): void {
    worker.onmessage = ({ data }: MessageEvent<FromRunner>) => ("trouble" in data ? fail(new Error(data.trouble)) : hear(data));
    worker.onerror = (event) => {
      event.preventDefault();
      fail(new Error(event.message ?? `${this.script} could not be started.`));
    };
  }

  #runIn(worker: Worker, job: Job): Promise<Ran> {
    return new Promise((resolve, reject) => {
      let stdout = new Uint8Array();
      let timer: ReturnType<typeof setTimeout> | undefined;
      const giveUp = () => {
        worker.onmessage = null;
        this.#end();
        resolve({ end: { Stopped: "Cpu" }, stdout, stderr: new Uint8Array(), milliseconds: job.limits.cpu, memory: 0 });
      };
      const hear = (said: FromRunner) => {
        if ("ready" in said) {
          timer = setTimeout(giveUp, job.limits.cpu * SLOWDOWN + this.grace);
        } else if ("printed" in said) {
          stdout = lengthened(stdout, stdout.length + said.printed.length);
          stdout.set(said.printed, stdout.length - said.printed.length);
        } else if ("ran" in said) {
          clearTimeout(timer);
          resolve(said.ran);
        }
      };
      this.#listen(worker, hear, (error) => {
        clearTimeout(timer);
        reject(error);
      });
      worker.postMessage({ job } satisfies ToRunner);
    });
  }

  #end(): void {
    this.#worker?.then((worker) => worker.terminate(), () => {});
    this.#worker = undefined;
  }
}
