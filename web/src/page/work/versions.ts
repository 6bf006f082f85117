// Which stored versions of a student's work still matter.
//
// A tab writes only to a version that it started, so no write can overwrite another tab's work. A
// version is deleted only when another was made from it. For example, tab A types and stores
// (A, step 5). Tab B opens that and types: (B, step 1, replaces A up to step 5), and A's version goes.
// If tab A has not heard of that and types on, it stores (A, step 6). Nothing replaces this, so both stay.

/** The last step of each version, by the version's id. */
export type Steps = Record<string, number>;

export interface Version<T> {
  id: string;
  /** Counts the changes that its tab has made to it. */
  step: number;
  /** The versions that it was made from. */
  replaces: Steps;
  /** In milliseconds since 1970, or 0 if that is not known. */
  savedAt: number;
  value: T;
}

/** A version's own step, and all that it replaces. */
export function stepsOf(version: Version<unknown>): Steps {
  return { ...version.replaces, [version.id]: version.step };
}

function isCoveredBy(steps: Steps, version: Version<unknown>): boolean {
  return (steps[version.id] ?? -1) >= version.step;
}

/** The versions that are neither replaced nor discarded, newest first. Of two equal copies, the first is used. */
export function surviving<T>(copies: Version<T>[], discarded: Steps): Version<T>[] {
  const latest = new Map<string, Version<T>>();
  for (const copy of copies) {
    if (copy.step > (latest.get(copy.id)?.step ?? -1)) latest.set(copy.id, copy);
  }
  const gone = [discarded, ...copies.map((copy) => copy.replaces)];
  return [...latest.values()]
    .filter((version) => !gone.some((steps) => isCoveredBy(steps, version)))
    .toSorted((first, second) => second.savedAt - first.savedAt);
}
