// The tab "What is expected": a case's screen, and the rubric.

import type { Desk } from "./desk";
import { announce, byId, setOptions } from "./dom";
import { Panel } from "./panel";

export class ExpectedTab {
  #desk?: Desk;
  readonly #panel = new Panel("shown");
  readonly #sample = byId<HTMLSelectElement>("sample");

  /** `foundCases` is told the names of the assignment's cases, once the judge has read it. */
  constructor(readonly foundCases: (names: string[]) => void) {
    this.#sample.addEventListener("change", () => this.#fill());
  }

  show(desk: Desk): void {
    this.#desk = desk;
    setOptions(this.#sample, []);
    this.#panel.clear();
    void this.#fill();
  }

  retryIfFailed(): void {
    this.#panel.retry();
  }

  async #fill(): Promise<void> {
    const desk = this.#desk;
    if (!desk) return;
    const name = this.#sample.value || undefined;
    const reply = await this.#panel.waitFor(
      (waiter) => desk.ask({ command: "show", case: name }, {}, waiter),
      () => this.#fill(),
    );
    if (!reply) return;
    this.#panel.show(reply);
    if (name) announce(`The screen of ${name} is shown.`);
    const hasCases = this.#sample.length > 1;
    if (hasCases) return;
    setOptions(this.#sample, reply.cases ?? []);
    this.foundCases(reply.cases ?? []);
    desk.usualFile = reply.usualFile ?? `${desk.assignment.name}.py`;
  }
}
