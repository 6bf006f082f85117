// The student's program: what they gave, their edits to it, and its last check.

import type { Edits, Progress, Reply, Request, Uploads } from "../protocol";
import { byId, download } from "./dom";
import { Editor } from "./editor";
import { Panel } from "./panel";
import { extensionFor } from "./uploads";

export type AskAbout = (request: Request, work: Uploads, progress: (progress: Progress) => void, signal?: AbortSignal) => Promise<Reply>;

/** All that is kept for the next visit. */
export interface Work {
  uploads: Uploads;
  /** The code among the uploads, as text. */
  files: [string, string][];
  edits: Edits;
  /** Code that was typed or pasted has no name of its own, so the student may change it. */
  naming?: "guessed" | "chosen";
  reply?: Reply;
  isOutdated?: boolean;
  /** Whether the edits exist nowhere but here. */
  isUnsaved?: boolean;
}

export class Program {
  readonly panel = new Panel("result");
  /** What a new file is called. */
  usualFile = "main.py";
  #work?: Work;
  readonly #editor = new Editor(byId("editor"), (name, text) => this.#edit(name, text));
  readonly #name = byId<HTMLInputElement>("name");
  readonly #files = byId<HTMLSelectElement>("files");

  constructor(
    readonly ask: AskAbout,
    readonly save: (work?: Work) => void,
  ) {
    byId("check").addEventListener("click", () => this.check());
    byId("download").addEventListener("click", () => this.#download());
    byId("remove").addEventListener("click", () => this.#mayReplace() && this.#replace());
    this.#files.addEventListener("change", () => this.#editor.show(this.#files.value));
    this.#name.addEventListener("change", () => this.#rename(this.#name.value, "chosen"));
  }

  show(work?: Work): void {
    this.#work = work;
    byId("program-tab").classList.toggle("empty", !work);
    const files = work?.files.map(([name, text]): [string, string] => [name, work.edits[name] ?? text]) ?? [];
    this.#editor.open(files);
    byId("editor").hidden = !files.length;
    this.#files.replaceChildren(...files.map(([name]) => new Option(name)));
    this.#files.hidden = files.length < 2;
    this.#name.hidden = files.length !== 1;
    this.#name.readOnly = !work?.naming;
    this.#name.value = this.#editor.current;
    this.panel.show(work?.reply);
    if (work?.isOutdated) this.panel.markOutdated();
    else this.#mark();
  }

  /** `opened` is the judge's reply to `open`. */
  async take(uploads: Uploads, opened: Reply): Promise<void> {
    if (!this.#mayReplace()) return this.show(this.#work);
    this.#replace({ uploads, files: opened.files ?? [], edits: {} });
    await this.check();
  }

  /** Gives whether there was room for it. */
  type(code: string): boolean {
    if (this.#work) return false;
    this.#replace({ uploads: new Map(), files: [[this.usualFile, code]], edits: {}, naming: "guessed" });
    this.#edit(this.usualFile, code);
    this.#editor.focus();
    return true;
  }

  async check(): Promise<void> {
    const work = this.#work;
    if (!work) return;
    const edits = { ...work.edits };
    const reply = await this.panel.fill((progress, signal) => this.ask({ command: "check", edits }, work.uploads, progress, signal));
    if (!reply) return;
    Object.assign(work, { reply, isOutdated: JSON.stringify(edits) !== JSON.stringify(work.edits) });
    if (work.isOutdated) this.panel.markOutdated();
    else this.#mark();
    this.save(work);
    byId("results").scrollIntoView({ block: "nearest" });
  }

  #mark(): void {
    this.#editor.mark(this.#work?.reply?.marks ?? []);
    this.#files.value = this.#editor.current;
  }

  #mayReplace(): boolean {
    return !this.#work?.isUnsaved || confirm("You have changes here that you have not downloaded. Throw them away?");
  }

  #replace(work?: Work): void {
    this.show(work);
    this.save(work);
  }

  #edit(name: string, text: string): void {
    const work = this.#work;
    if (!work) return;
    Object.assign(work, { edits: { ...work.edits, [name]: text }, isOutdated: true, isUnsaved: text !== "" });
    this.panel.markOutdated();
    const extension = work.naming === "guessed" ? extensionFor(text) : undefined;
    const wanted = extension ? name.replace(/\w+$/, extension) : name;
    // The editor cannot be changed while it reports a change.
    if (work.naming && !work.uploads.has(wanted)) queueMicrotask(() => this.#rename(wanted, work.naming));
    else this.save(work);
  }

  #rename(wanted: string, naming: Work["naming"]): void {
    const work = this.#work;
    const name = (this.#name.value = wanted.trim().replace(/[^\p{L}\d._ +-]|^\./gu, "_") || this.usualFile);
    if (!work?.naming) return;
    const text = work.edits[this.#editor.current] ?? "";
    // The judge takes an upload for code by its name, and then finds its text among the edits.
    const uploads = new Map([[name, new Uint8Array()]]);
    Object.assign(work, { uploads, files: [[name, ""]], edits: { [name]: text }, naming });
    this.#editor.rename(name);
    this.save(work);
  }

  async #download(): Promise<void> {
    const work = this.#work;
    if (!work) return;
    try {
      const reply = await this.ask({ command: "pack", edits: work.edits }, work.uploads, () => {});
      if (!reply.name || !reply.download) return this.panel.show(reply);
      download(reply.name, reply.download);
      this.save(Object.assign(work, { isUnsaved: false }));
    } catch (error) {
      this.panel.fail(error);
    }
  }
}
