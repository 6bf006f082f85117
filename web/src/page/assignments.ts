// The assignments that can be chosen: those of the site, and the bundles that were dropped on the page.

import type { Bytes } from "../protocol";
import { type Site, bundle } from "../site";
import { keep, keptUnder } from "../storage";
import { home } from "./address";
import { migrateBundle } from "./work/first_layout";
import { contentId } from "./work/ids";

export interface Assignment {
  name: string;
  title: string;
  /** Changes whenever the assignment's contents do. */
  edition: string;
  bytes: () => Promise<Bytes>;
}

interface DroppedBundle {
  name: string;
  title: string;
  zip: Bytes;
  /** The site's copy in place of which it is used. A copy that is published later is the newer, and is used. */
  usedInsteadOf?: string;
}

function keyOf(name: string): string {
  return `${home()} bundle of ${name}`;
}

export class Assignments {
  readonly #ofSite = new Map<string, Assignment>();
  readonly #dropped = new Map<string, DroppedBundle>();
  /** The names of the dropped bundles for which the browser had no room. */
  readonly #refused = new Set<string>();

  constructor(site: Site) {
    for (const { name, title, file } of site.assignments) {
      let known: Bytes | undefined;
      // A file's path holds its digest.
      this.#ofSite.set(name, { name, title, edition: file, bytes: async () => (known ??= await bundle(file)) });
    }
  }

  get cannotBeKept(): boolean {
    return this.#refused.size > 0;
  }

  /** Also learns of the bundles that were dropped in other tabs. */
  async load(): Promise<void> {
    const migrated = await migrateBundle(keyOf);
    if (migrated && !this.#dropped.has(migrated.name)) this.#dropped.set(migrated.name, migrated);
    for (const dropped of (await keptUnder<DroppedBundle>(keyOf(""))) ?? []) {
      if (!this.#refused.has(dropped.name)) this.#dropped.set(dropped.name, dropped);
    }
  }

  /** The name and the title of each. */
  list(): { name: string; title: string }[] {
    const names = new Set([...this.#ofSite.keys(), ...this.#dropped.keys()]);
    return [...names].flatMap((name) => this.#droppedInUse(name) ?? this.#ofSite.get(name) ?? []);
  }

  get(name: string): Assignment | undefined {
    const dropped = this.#droppedInUse(name);
    if (!dropped) return this.#ofSite.get(name);
    return { name, title: dropped.title, edition: contentId(dropped.zip), bytes: async () => dropped.zip };
  }

  /** Which copy is used, if the site has the assignment and it was dropped too. */
  copyInUse(name: string): "site" | "dropped" | undefined {
    if (!this.#ofSite.has(name) || !this.#dropped.has(name)) return undefined;
    return this.#droppedInUse(name) ? "dropped" : "site";
  }

  async add(name: string, title: string, zip: Bytes): Promise<void> {
    await this.#keep({ name, title, zip, usedInsteadOf: this.#ofSite.get(name)?.edition });
  }

  async useOtherCopy(name: string): Promise<void> {
    const dropped = this.#dropped.get(name);
    if (!dropped) return;
    if (this.#droppedInUse(name)) await this.#keep({ ...dropped, usedInsteadOf: undefined });
    else await this.add(name, dropped.title, dropped.zip);
  }

  #droppedInUse(name: string): DroppedBundle | undefined {
    const dropped = this.#dropped.get(name);
    const ofSite = this.#ofSite.get(name);
    return !ofSite || dropped?.usedInsteadOf === ofSite.edition ? dropped : undefined;
  }

  async #keep(dropped: DroppedBundle): Promise<void> {
    if (await keep(keyOf(dropped.name), dropped)) this.#refused.delete(dropped.name);
    else this.#refused.add(dropped.name);
    this.#dropped.set(dropped.name, dropped);
  }
}
