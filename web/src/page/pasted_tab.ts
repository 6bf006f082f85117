// The tab "Pasted output": a console's text, and how it compares with a case.

import type { Reply } from "../protocol";
import type { Desk } from "./desk";
import { announce, byId, setOptions } from "./dom";
import { Panel } from "./panel";
import { VersionList, countLines } from "./version_list";

export class PastedTab {
  #desk?: Desk;
  /** The last comparison, and the text that it was of. */
  #compared?: { reply: Reply; text: string };
  readonly #panel = new Panel("compared");
  readonly #versions = new VersionList<string>("console-versions", "pasted output");
  readonly #console = byId<HTMLTextAreaElement>("console");
  readonly #case = byId<HTMLSelectElement>("case");

  constructor() {
    byId("compare").addEventListener("click", () => this.compare());
    this.#console.addEventListener("input", () => this.#desk?.workspace.console.change(this.#console.value));
    this.#console.addEventListener("paste", () => setTimeout(() => this.compare()));
    this.#case.addEventListener("change", () => {
      this.#forgetComparison();
      if (this.#console.value.trim()) void this.compare();
    });
  }

  show(desk: Desk): void {
    // Text may have been pasted while the page was starting.
    if (!this.#desk && this.#console.value) desk.workspace.replaceConsole(this.#console.value);
    this.#desk = desk;
    this.setCases([]);
    this.#forgetComparison();
    this.refresh();
  }

  /** Brings the tab up to date with the workspace, whoever changed that. */
  refresh(): void {
    const draft = this.#desk?.workspace.console;
    if (!draft) return;
    if (this.#console.value !== draft.value) this.#console.value = draft.value;
    this.#versions.show(draft, countLines);
    const isOutdated = this.#compared && this.#compared.text !== draft.value;
    this.#panel.show(this.#compared?.reply, isOutdated ? "Changed since this check." : "");
  }

  setCases(names: string[]): void {
    setOptions(this.#case, names);
  }

  async compare(): Promise<void> {
    const desk = this.#desk;
    if (!desk) return;
    const text = desk.workspace.console.value;
    if (!text.trim()) return this.#console.focus();
    announce("Comparing.");
    const reply = await this.#panel.waitFor(
      (waiter) => desk.ask({ command: "compare", text, case: this.#case.value || undefined }, {}, waiter),
      () => this.compare(),
    );
    if (!reply) return;
    this.#compared = { reply, text };
    this.refresh();
    this.#panel.announce();
    byId("compared").parentElement?.scrollIntoView({ block: "nearest" });
  }

  #forgetComparison(): void {
    this.#compared = undefined;
    this.#panel.clear();
  }
}
