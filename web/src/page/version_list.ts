// Lists the other versions of a program or of pasted output, to open or to delete.

import { announce, button, byId } from "./dom";
import type { Draft } from "./work/draft";
import type { Version } from "./work/versions";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export class VersionList<T> {
  readonly #details: HTMLDetailsElement;
  #draft?: Draft<T>;
  #listed: Version<T>[] = [];

  /** `noun` says what these are versions of. */
  constructor(
    id: string,
    readonly noun: string,
  ) {
    this.#details = byId(id);
  }

  show(draft: Draft<T>, describe: (value: T) => string): void {
    const versions = draft.otherVersions;
    const isSameDraft = draft === this.#draft;
    const hasNew = versions.some((version) => !this.#listed.includes(version));
    if (isSameDraft && !hasNew && versions.length === this.#listed.length) return;
    this.#draft = draft;
    this.#listed = versions;

    const summary = document.createElement("summary");
    summary.textContent =
      versions.length === 1 ? `Another version of your ${this.noun} is kept` : `${versions.length} other versions of your ${this.noun} are kept`;
    this.#details.replaceChildren(summary, ...versions.map((version) => this.#row(draft, version, describe(version.value))));
    this.#details.hidden = versions.length === 0;
    // A student whose work has just left the editor must see where it went.
    this.#details.open = isSameDraft && (hasNew || this.#details.open);
    if (isSameDraft && hasNew) announce(`${summary.textContent}.`);
  }

  #row(draft: Draft<T>, version: Version<T>, description: string): HTMLElement {
    const label = document.createElement("span");
    label.textContent = version.savedAt ? `${description}, ${WHEN.format(version.savedAt)}` : description;
    const open = button("Restore", () => {
      draft.restore(version);
      this.#details.querySelector("summary")?.focus();
    });
    const remove = button("Delete", () => {
      if (confirm(`Delete this version for good?\n${label.textContent}`)) draft.discard(version);
    });
    open.ariaLabel = `Restore ${label.textContent}`;
    remove.ariaLabel = `Delete ${label.textContent}`;
    const row = Object.assign(document.createElement("p"), { className: "choices" });
    row.append(label, open, remove);
    return row;
  }
}

export function countLines(text: string): string {
  const count = text.trimEnd().split("\n").length;
  return count === 1 ? "1 line" : `${count} lines`;
}
