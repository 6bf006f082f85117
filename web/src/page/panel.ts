// A place that shows one of the judge's replies, and the progress towards the next.

import type { Progress, Reply } from "../protocol";
import { byId, download } from "./dom";

export type Ask = (progress: (progress: Progress) => void, signal: AbortSignal) => Promise<Reply | undefined>;

export class Panel {
  readonly #body: HTMLElement;
  readonly #parts: { bar: HTMLProgressElement; doing: HTMLElement; save: HTMLElement; trouble: HTMLElement };
  #reply?: Reply;
  #current?: AbortController;

  constructor(id: string) {
    this.#body = byId(id);
    const frame = byId<HTMLTemplateElement>("panel").content.cloneNode(true) as DocumentFragment;
    const part = <T extends HTMLElement>(name: string) => frame.querySelector(name) as T;
    this.#parts = { bar: part("progress"), doing: part(".doing"), save: part("button"), trouble: part(".trouble") };
    this.#parts.save.addEventListener("click", () => download("result.html", this.#reply?.page ?? ""));
    this.#body.before(frame);
  }

  show(reply?: Reply): void {
    this.#current?.abort();
    this.#reply = reply;
    this.#body.innerHTML = reply?.html ?? "";
    this.#body.dataset.json = reply?.json ?? "";
    this.#body.classList.remove("outdated");
    this.#parts.save.hidden = !reply?.page;
    this.#parts.trouble.hidden = true;
    this.#setProgress();
  }

  markOutdated(): void {
    if (!this.#reply || this.#body.ariaBusy === "true") return;
    this.#body.classList.add("outdated");
    this.#parts.doing.textContent = "Changed since this check.";
  }

  /** Gives nothing if it went wrong, or if a later one has taken its place. */
  async fill(ask: Ask): Promise<Reply | undefined> {
    this.#current?.abort();
    const { signal } = (this.#current = new AbortController());
    this.#setProgress({ doing: "Working" });
    byId("said").textContent = "";
    try {
      const reply = await ask((progress) => this.#setProgress(progress), signal);
      signal.throwIfAborted();
      this.show(reply);
      byId("said").textContent = this.#body.offsetParent ? "Done." : "";
      return reply;
    } catch (error) {
      if (!signal.aborted) this.fail(error);
      return undefined;
    }
  }

  fail(error: unknown): void {
    this.show();
    const why = error instanceof Error ? error.message : String(error);
    this.#parts.trouble.textContent = `${why} This says nothing about your program. Try again.`;
    this.#parts.trouble.hidden = false;
  }

  #setProgress(progress?: Progress): void {
    const { bar, doing } = this.#parts;
    this.#body.ariaBusy = String(Boolean(progress));
    bar.hidden = !progress;
    if (progress?.part === undefined) bar.removeAttribute("value");
    else bar.value = progress.part;
    doing.textContent = progress ? `${progress.doing}…` : "";
  }
}
