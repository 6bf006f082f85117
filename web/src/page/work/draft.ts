// One thing that a student writes for one assignment, such as the program. It is stored at each
// change and shared between tabs. `versions.ts` explains why no change can overwrite another.

import { promisifyRequest } from "idb-keyval";
import { keptUnder, startingWith, update } from "../../storage";
import { randomId } from "./ids";
import { Journal } from "./journal";
import { type Steps, type Version, stepsOf, surviving } from "./versions";

export interface DraftOptions<T> {
  /** Starts the key of each version. */
  prefix: string;
  /** The value before anything is written. */
  blank: T;
  isBlank: (value: T) => boolean;
  /** Loads what stored values refer to, before they are shown. */
  prepare?: (values: T[]) => Promise<void>;
  /** Called when the versions, or how well they are kept, may have changed. */
  changed: () => void;
}

export class Draft<T> {
  /** Newest first. */
  #versions: Version<T>[] = [];
  /** The version that this tab started, and so may write to. */
  #ownId?: string;
  #discarded: Steps = {};
  /** By id, the versions that IndexedDB does not have yet. */
  readonly #unstored = new Map<string, { version: Version<T>; isInJournal: boolean }>();
  #hasNewsForOtherTabs = false;
  #lastWriteFailed = false;
  #lastSync = Promise.resolve();
  #isSyncWaiting = false;
  readonly #journal: Journal<T>;
  readonly #otherTabs: BroadcastChannel;

  constructor(readonly options: DraftOptions<T>) {
    this.#journal = new Journal(options.prefix);
    this.#otherTabs = new BroadcastChannel(options.prefix);
    this.#otherTabs.onmessage = () => this.sync();
  }

  get value(): T {
    return this.#versions[0]?.value ?? this.options.blank;
  }

  /** Work that a newer version took the place of without being made from it. Newest first. */
  get otherVersions(): Version<T>[] {
    return this.#versions.slice(1);
  }

  /** Whether IndexedDB could be read and has every change. */
  get isStored(): boolean {
    return this.#unstored.size === 0 && !this.#lastWriteFailed;
  }

  /** Whether closing the tab now would lose a change. */
  get isAtRisk(): boolean {
    return this.#versions.some((version) => this.#unstored.get(version.id)?.isInJournal === false);
  }

  get cannotBeKept(): boolean {
    return this.isAtRisk && this.#lastWriteFailed;
  }

  /** The new value takes the place of the current one. */
  change(value: T): void {
    const [current] = this.#versions;
    if (!current) return this.#start(value, {});
    if (current.id !== this.#ownId) return this.#start(value, stepsOf(current));
    this.#write({ ...current, step: current.step + 1, savedAt: this.#now(), value });
  }

  /** The current value stays among the other versions. */
  changeAndKeepCurrent(value: T): void {
    this.#start(value, {});
  }

  /** Makes one of the other versions the current one, which stays among the others. */
  restore(version: Version<T>): void {
    this.#start(version.value, stepsOf(version));
  }

  discard(version: Version<T>): void {
    this.#discarded = { ...this.#discarded, ...stepsOf(version) };
    this.#journal.remove([version]);
    this.#publish(this.#versions);
  }

  /** Adds work from elsewhere, as older than any other. Adding it twice under one id changes nothing. */
  adopt(id: string, value: T): void {
    this.#write({ id, step: 0, replaces: {}, savedAt: 0, value });
  }

  /** Stores this tab's changes, and learns of those of other tabs. Calls made while one is waiting share it. */
  sync(): Promise<void> {
    if (this.#isSyncWaiting) return this.#lastSync;
    this.#isSyncWaiting = true;
    const run = () => {
      this.#isSyncWaiting = false;
      return this.#syncNow();
    };
    this.#lastSync = this.#lastSync.then(run, run);
    return this.#lastSync;
  }

  /** Later than every known version, even if the clock was put back. */
  #now(): number {
    return Math.max(Date.now(), (this.#versions[0]?.savedAt ?? 0) + 1);
  }

  #start(value: T, replaces: Steps): void {
    this.#ownId = randomId();
    this.#write({ id: this.#ownId, step: 0, replaces, savedAt: this.#now(), value });
  }

  #write(version: Version<T>): void {
    this.#unstored.set(version.id, { version, isInJournal: this.#journal.write(version) });
    this.#publish([version, ...this.#versions]);
  }

  #publish(copies: Version<T>[]): void {
    this.#versions = this.#worthKeeping(copies);
    this.#hasNewsForOtherTabs = true;
    void this.sync();
    this.options.changed();
  }

  #worthKeeping(copies: Version<T>[]): Version<T>[] {
    return surviving(copies, this.#discarded).filter((version, index) => index === 0 || !this.options.isBlank(version.value));
  }

  #unstoredVersions(): Version<T>[] {
    return [...this.#unstored.values()].map(({ version }) => version);
  }

  async #syncNow(): Promise<void> {
    const hasNews = this.#hasNewsForOtherTabs;
    this.#hasNewsForOtherTabs = false;
    const offered = [...this.#unstoredVersions(), ...this.#journal.read()];
    const stored = await this.#store(offered);
    if (hasNews) this.#otherTabs.postMessage("changed");
    const found = stored ?? [...offered, ...((await keptUnder<Version<T>>(this.options.prefix)) ?? this.#versions)];
    await this.options.prepare?.(found.map((version) => version.value));

    this.#lastWriteFailed = !stored;
    if (stored) this.#markStored(offered);
    // The student may have typed on meanwhile. A version that is known already stays the same object.
    const known = this.#versions.filter((version) => found.some((copy) => copy.id === version.id));
    this.#versions = this.#worthKeeping([...known, ...this.#unstoredVersions(), ...found]);
    this.options.changed();
  }

  /** Merges the versions with those in IndexedDB. Gives what it then holds, or `undefined` if that failed. */
  async #store(offered: Version<T>[]): Promise<Version<T>[] | undefined> {
    const { prefix } = this.options;
    let merged: Version<T>[] = [];
    const isStored = await update(async (store) => {
      const stored = await promisifyRequest<Version<T>[]>(store.getAll(startingWith(prefix)));
      merged = this.#worthKeeping([...stored, ...offered]);
      for (const version of merged) {
        if (!stored.includes(version)) store.put(version, prefix + version.id);
      }
      for (const { id } of stored) {
        if (!merged.some((version) => version.id === id)) store.delete(prefix + id);
      }
    });
    return isStored ? merged : undefined;
  }

  #markStored(versions: Version<T>[]): void {
    this.#journal.remove(versions);
    for (const version of versions) {
      if (this.#unstored.get(version.id)?.version === version) this.#unstored.delete(version.id);
    }
  }
}
