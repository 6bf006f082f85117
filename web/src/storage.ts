// What the browser keeps for the next visit. A private window may keep nothing, which is no error.

import { createStore, promisifyRequest } from "idb-keyval";

/** Starts the key of each runtime file. These can be fetched again, so they give way when the store is full. */
export const RUNTIME_PREFIX = "runtime ";

const useStore = createStore("difftester", "kept");

type Change = (store: IDBObjectStore) => unknown;

export function startingWith(prefix: string): IDBKeyRange {
  return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}

async function read<T>(request: (store: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> {
  try {
    return await useStore("readonly", (store) => promisifyRequest(request(store)));
  } catch {
    return undefined;
  }
}

export function kept<T>(key: string): Promise<T | undefined> {
  return read<T>((store) => store.get(key));
}

/** Gives `undefined` if the store cannot be read. */
export function keptUnder<T>(prefix: string): Promise<T[] | undefined> {
  return read<T[]>((store) => store.getAll(startingWith(prefix)));
}

/** Gives `undefined` if the store cannot be read. */
export async function keysUnder(prefix: string): Promise<string[] | undefined> {
  return (await read((store) => store.getAllKeys(startingWith(prefix))))?.map(String);
}

function transact(change: Change): Promise<void> {
  return useStore("readwrite", async (store) => {
    await Promise.all([promisifyRequest(store.transaction), (async () => change(store))()]);
  });
}

function succeeds(attempt: Promise<unknown>): Promise<boolean> {
  return attempt.then(() => true).catch(() => false);
}

/** Makes a change in one transaction, and gives whether it was stored. `change` may be called twice. */
export async function update(change: Change): Promise<boolean> {
  try {
    await transact(change);
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "QuotaExceededError") {
      await succeeds(transact((store) => store.delete(startingWith(RUNTIME_PREFIX))));
    }
    // A second try also opens a connection that the browser has closed.
    return succeeds(transact(change));
  }
}

/** Gives whether it could be kept. */
export function keep(key: string, value: unknown): Promise<boolean> {
  return update((store) => store.put(value, key));
}

/** For what can be fetched or worked out again. */
export async function keepIfThereIsRoom(key: string, value: unknown): Promise<void> {
  await succeeds(transact((store) => store.put(value, key)));
}

export async function forget(key: string): Promise<void> {
  await update((store) => store.delete(key));
}
