// A place that shows one of the judge's replies, and the progress towards the next.

import type { Progress, Reply } from "../protocol";
import type { Waiter } from "./desk";
import { announce, byId, download, messageOf } from "./dom";

/** The parts of a reply that say how it went: why it failed, what could not run, and the score. */
const HEADLINES = ".notice > *, .limit > h3, .limit > .sentence, .lead";

export class Panel {
  readonly #body: HTMLElement;
  readonly #bar: HTMLProgressElement;
  readonly #doing: HTMLElement;
  readonly #save: HTMLElement;
  readonly #trouble: HTMLElement;
  readonly #troubleText: HTMLElement;
  #reply?: Reply;
  #caveat = "";
  #progress?: Progress;
  #current?: AbortController;
  #retry?: () => unknown;

  constructor(id: string) {
    this.#body = byId(id);
    const frame = byId<HTMLTemplateElement>("panel").content.cloneNode(true) as DocumentFragment;
    const part = <T extends HTMLElement>(selector: string) => frame.querySelector(selector) as T;
    this.#bar = part("progress");
    this.#doing = part(".doing");
    this.#save = part(".save");
    this.#trouble = part(".trouble");
    this.#troubleText = part(".trouble span");
    this.#save.addEventListener("click", () => download("result.html", this.#reply?.page ?? ""));
    part(".trouble button").addEventListener("click", () => this.retry());
    this.#body.before(frame);
  }

  /** `caveat` stands above the reply, as when a result no longer holds. A question that is under way goes on. */
  show(reply?: Reply, caveat = ""): void {
    if (reply !== this.#reply) {
      this.#body.innerHTML = reply?.html ?? "";
      this.#body.dataset.json = reply?.json ?? "";
    }
    this.#reply = reply;
    this.#caveat = caveat;
    this.#body.classList.toggle("outdated", caveat !== "");
    this.#save.hidden = !reply?.page || caveat !== "";
    this.#setProgress(this.#progress);
  }

  /** Cancels the question that is under way, and takes away the report of one that failed. */
  cancel(): void {
    this.#current?.abort();
    this.#retry = undefined;
    this.#trouble.hidden = true;
    this.#setProgress(undefined);
  }

  clear(): void {
    this.cancel();
    this.show();
  }

  /** Shows the progress of a task. Gives nothing if it fails, or if it is cancelled, as it is by the next. */
  async waitFor<T>(task: (waiter: Waiter) => Promise<T>, retry: () => unknown): Promise<T | undefined> {
    this.cancel();
    const { signal } = (this.#current = new AbortController());
    const progress = (latest?: Progress) => {
      if (!signal.aborted) this.#setProgress(latest);
    };
    progress({ doing: "Working" });
    try {
      const answer = await task({ progress, signal });
      return signal.aborted ? undefined : answer;
    } catch (error) {
      if (!signal.aborted) this.fail(error, retry);
      return undefined;
    } finally {
      progress(undefined);
    }
  }

  fail(error: unknown, retry: () => unknown): void {
    this.#retry = retry;
    this.#troubleText.textContent = `${messageOf(error)} This says nothing about your program.`;
    this.#trouble.hidden = false;
  }

  /** Does again what failed, if anything did. */
  retry(): void {
    const retry = this.#retry;
    this.#retry = undefined;
    this.#trouble.hidden = true;
    retry?.();
  }

  /** Has a screen reader say the reply's headlines and its first failure. */
  announce(): void {
    const lines = [...this.#body.querySelectorAll(HEADLINES), this.#body.querySelector("h3.lost")];
    const sentences = lines.flatMap((line) => line?.textContent?.replace("✗", "").trim().replace(/(?<![.!?])$/, ".") ?? []);
    announce([...sentences, this.#caveat].join(" ").trim());
  }

  #setProgress(progress?: Progress): void {
    this.#progress = progress;
    this.#body.ariaBusy = String(Boolean(progress));
    this.#bar.hidden = !progress;
    if (progress?.part === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = progress.part;
    this.#doing.textContent = progress ? `${progress.doing}…` : this.#caveat;
  }
}
