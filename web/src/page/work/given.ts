// The files that a student gave for one assignment. They can be large, so each set is stored once,
// apart from the edits, and is never changed.

import type { Texts, Uploads } from "../../protocol";
import { forget, keep, kept, keysUnder } from "../../storage";

export interface Given {
  uploads: Uploads;
  /** Files that were dropped on the program later, by their paths in it. */
  added: Uploads;
  /** The code among all of these, as text. */
  files: Texts;
}

export const NOTHING_GIVEN: Given = { uploads: new Map(), added: new Map(), files: [] };

export class GivenFiles {
  readonly #loaded = new Map<string, Given>();
  /** The ids of the sets for which the browser had no room. */
  readonly #refused = new Set<string>();
  /** The ids that a version has referred to. Any other set may be about to get its version. */
  readonly #onceUsed = new Set<string>();

  constructor(readonly prefix: string) {}

  get(id: string): Given | undefined {
    return this.#loaded.get(id);
  }

  isRefused(id: string): boolean {
    return this.#refused.has(id);
  }

  async add(id: string, given: Given): Promise<void> {
    this.#loaded.set(id, given);
    if (!(await keep(this.prefix + id, given))) this.#refused.add(id);
  }

  /** Loads the sets that are not loaded, and stores again those that another tab has deleted. */
  async load(ids: string[]): Promise<void> {
    const storedKeys = await keysUnder(this.prefix);
    for (const id of ids) {
      this.#onceUsed.add(id);
      const given = this.#loaded.get(id) ?? (await kept<Given>(this.prefix + id));
      if (!given) continue;
      this.#loaded.set(id, given);
      const isMissing = storedKeys?.includes(this.prefix + id) === false;
      if (isMissing && !this.#refused.has(id)) await this.add(id, given);
    }
  }

  /** Deletes the sets that were in use and no longer are. */
  forgetAllBut(usedIds: string[]): void {
    for (const id of this.#onceUsed) {
      if (!usedIds.includes(id)) this.remove(id);
    }
  }

  remove(id: string): void {
    this.#onceUsed.delete(id);
    this.#loaded.delete(id);
    void forget(this.prefix + id);
  }
}
