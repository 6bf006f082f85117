// Holds each change from the keystroke until IndexedDB has it. A tab that closes cuts off its
// IndexedDB writes, whereas a write to localStorage is done when the call returns.

import type { Version } from "./versions";

export class Journal<T> {
  constructor(readonly prefix: string) {}

  /** Gives whether it could be written: localStorage is small, and a browser may forbid it. */
  write(version: Version<T>): boolean {
    try {
      localStorage.setItem(this.prefix + version.id, JSON.stringify(version));
      return true;
    } catch {
      return false;
    }
  }

  /** The entries of every tab, open or closed. */
  read(): Version<T>[] {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return keys.flatMap((key) => JSON.parse(localStorage.getItem(key) ?? "[]"));
    } catch {
      return [];
    }
  }

  /** Removes the entries for these versions, but no later step of them. */
  remove(versions: Version<T>[]): void {
    for (const entry of this.read()) {
      const isDone = versions.some((version) => version.id === entry.id && version.step >= entry.step);
      if (isDone) localStorage.removeItem(this.prefix + entry.id);
    }
  }
}
