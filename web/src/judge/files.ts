// The files of a WASI program, which exist only in memory.

import { Directory, File, type Inode, OpenDirectory, OpenFile, wasi } from "@bjorn3/browser_wasi_shim";
import type { Bytes } from "../protocol";
import type { Tree } from "./job";

// The library copies a whole file at each write past its end.
const write = OpenFile.prototype.fd_write;
OpenFile.prototype.fd_write = function (this: OpenFile, bytes: Uint8Array) {
  this.file.data = lengthened(this.file.data as Bytes, Number(this.file_pos) + bytes.length);
  return write.call(this, bytes);
};

// The library has no links, and `realpath` needs to be told so as POSIX would tell it.
OpenDirectory.prototype.path_readlink = function (this: OpenDirectory, path: string) {
  return { ret: this.path_filestat_get(0, path).ret || wasi.ERRNO_INVAL, data: null };
};

/** The same bytes, followed by zeros up to `length`. Growing by small steps is cheap. */
export function lengthened(bytes: Bytes, length: number): Bytes {
  if (length <= bytes.length) return bytes;
  if (length <= bytes.buffer.byteLength) return new Uint8Array(bytes.buffer, 0, length);
  const larger = new Uint8Array(Math.max(length, 2 * bytes.length));
  larger.set(bytes);
  return larger.subarray(0, length);
}

export function find(root: Directory, path: string): Inode | undefined {
  const step = (at: Inode | undefined, name: string) => (at instanceof Directory ? at.contents.get(name) : undefined);
  return path.split("/").filter(Boolean).reduce(step, root);
}

export function read(root: Directory, path: string): Bytes {
  const found = find(root, path);
  return found instanceof File ? (found.data as Bytes) : new Uint8Array();
}

/** Makes the folders on the way. */
export function put(root: Directory, path: string, contents: Bytes | Directory | null): void {
  const names = path.split("/").filter(Boolean);
  const last = names.pop() ?? "";
  let folder = root;
  for (const name of names) {
    const found = folder.contents.get(name);
    const next = found instanceof Directory ? found : new Directory([]);
    folder.contents.set(name, next);
    folder = next;
  }
  folder.contents.set(last, contents instanceof Uint8Array ? new File(contents) : (contents ?? new Directory([])));
}

export function treeOf(root: Directory, paths: Iterable<string>): Tree {
  const tree: Tree = new Map();
  const add = (path: string, found: Inode | undefined) => {
    if (found instanceof File) tree.set(path, found.data as Bytes);
    if (!(found instanceof Directory)) return;
    tree.set(path, null);
    found.contents.forEach((inner, name) => add(`${path}/${name}`, inner));
  };
  for (const path of paths) add(path, find(root, path));
  return tree;
}

/** The folders that hold all the rest. */
export function topsOf(tree: Tree): string[] {
  return [...tree.keys()].filter((path) => !tree.has(path.slice(0, path.lastIndexOf("/"))));
}
