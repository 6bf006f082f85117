// The page's way of asking the judge, which runs in a worker.

import type { Answer, Progress, Question, Reply } from "../protocol";

/** The query with which `build.js` has the page ask for its script. Each worker is asked for with it too. */
const VERSION = new URL((document.currentScript as HTMLScriptElement).src).search;

interface Started {
  worker: Worker;
  broken: Promise<never>;
}

export class Judge {
  #started?: Started;

  /** A worker that fails is forgotten, so that the next question fetches and starts another. */
  #start(): Started {
    const worker = new Worker(`judge.js${VERSION}`, { type: "module" });
    const broken = new Promise<never>((_, reject) => {
      worker.onerror = () => {
        worker.terminate();
        this.#started = undefined;
        reject(new Error("judge.js could not be started. Check your connection, and that the browser is up to date."));
      };
    });
    return { worker, broken };
  }

  /** Nothing more is heard of a question once `signal` has cancelled it. */
  ask(question: Question, progress: (progress: Progress) => void, signal?: AbortSignal): Promise<Reply> {
    signal?.throwIfAborted();
    const { worker, broken } = (this.#started ??= this.#start());
    const { port1, port2 } = new MessageChannel();
    const start = performance.now();
    signal?.addEventListener("abort", () => port1.postMessage("cancel"));
    worker.postMessage(question, [port2]);
    const answered = new Promise<Reply>((resolve, reject) => {
      port1.onmessage = ({ data }: MessageEvent<Answer>) => {
        if (signal?.aborted) return reject(signal.reason);
        if ("progress" in data) return progress(data.progress);
        if ("trouble" in data) return reject(new Error(data.trouble));
        // For the benchmark, and for the browser's own tools.
        performance.measure(question.request.command, { start, detail: data.spent });
        resolve(data.reply);
      };
    });
    return Promise.race([answered, broken]);
  }
}
