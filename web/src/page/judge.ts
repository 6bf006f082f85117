// The page's way of asking the judge, which runs in a worker.

import type { Answer, Progress, Question, Reply } from "../protocol";

export class Judge {
  readonly #worker = new Worker("judge.js", { type: "module" });
  readonly #broken = new Promise<never>((_, reject) => {
    this.#worker.addEventListener("error", () => reject(new Error("judge.js could not be started. Is the browser up to date?")));
  });

  /** Nothing more is heard of a question once `signal` has cancelled it. */
  ask(question: Question, progress: (progress: Progress) => void, signal?: AbortSignal): Promise<Reply> {
    const [{ port1, port2 }, start] = [new MessageChannel(), performance.now()];
    signal?.addEventListener("abort", () => port1.postMessage("cancel"));
    this.#worker.postMessage(question, [port2]);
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
    return Promise.race([answered, this.#broken]);
  }
}
