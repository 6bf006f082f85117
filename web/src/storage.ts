// What the browser keeps for the next visit. A private window may keep nothing, which is no error.

import { createStore, get, set } from "idb-keyval";

const store = createStore("difftester", "kept");

export async function kept<T>(key: string): Promise<T | undefined> {
  try {
    return await get<T>(key, store);
  } catch {
    return undefined;
  }
}

/** Gives whether it could be kept. */
export async function keep(key: string, value: unknown): Promise<boolean> {
  try {
    await set(key, value, store);
    return true;
  } catch {
    return false;
  }
}
