// Reads the files and folders that a student drops, chooses or pastes.

import type { Uploads } from "../protocol";
import { byId } from "./dom";

const MOST_FILES = 2000;
const MOST_BYTES = 128 << 20;
/** They can hold many thousands of files, and the judge would leave them out. */
const TOOL_FOLDER = /(^|\/)(\.[^/]+|venv|node_modules|site-packages|target|cmake-build-[^/]*)\//;

export type Named = [string, File][];

export function chosen(files: FileList | null): Named {
  return [...(files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]);
}

/** It has to be called while the event is being handled. */
async function dropped(transfer: DataTransfer): Promise<Named> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const files: Named = entries.length ? [] : chosen(transfer.files);
  for (let entry = entries.pop(); entry && files.length <= MOST_FILES; entry = entries.pop()) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) {
      files.push([path, await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]);
    } else if (!TOOL_FOLDER.test(`${inside(path)}/`)) {
      entries.push(...(await entriesOf(entry as FileSystemDirectoryEntry)));
    }
  }
  return files;
}

/** A reader gives them a hundred or so at a time. */
async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, all] = [folder.createReader(), [] as FileSystemEntry[]];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!more.length) return all;
    all.push(...more);
  }
}

/** Without the folder that was dropped, which may have any name. */
function inside(path: string): string {
  return path.split("/").slice(1).join("/");
}

export async function read(all: Named): Promise<Uploads> {
  const files = all.filter(([path]) => !TOOL_FOLDER.test(inside(path)));
  if (files.length > MOST_FILES || files.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error(`That is more than ${MOST_FILES} files or ${MOST_BYTES >> 20} MiB. Give only your program's own files.`);
  }
  return new Map(await Promise.all(files.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())] as const)));
}

/** For code that was pasted, and has no file's name to tell its language. */
export function extensionFor(code: string): string | undefined {
  const signs = [
    ["cpp", /#\s*include\s*<(\w+|bits.*)>|\bstd::|using namespace/],
    ["c", /^\s*#\s*include\b/m],
    ["java", /\bpublic\s+(class|static)\b|System\.out/],
    ["py", /^\s*(def|import|print|from)\b|\binput\(/m],
  ] as const;
  return signs.find(([, sign]) => sign.test(code))?.[0];
}

/** Passes on the files that are chosen, or dropped anywhere on the page. */
export function listenForFiles(take: (files: Promise<Named>) => Promise<void>): void {
  for (const input of document.querySelectorAll<HTMLInputElement>("input[type=file]")) {
    const takeChosen = async () => {
      if (!input.files?.length) return;
      await take(Promise.resolve(chosen(input.files)));
      // Otherwise choosing the same file again would be no change.
      input.value = "";
    };
    input.addEventListener("change", takeChosen);
    // A file may have been chosen while the page was starting.
    void takeChosen();
  }
  for (const opener of document.querySelectorAll<HTMLElement>("[data-opens]")) {
    opener.addEventListener("click", () => byId(opener.dataset.opens ?? "").click());
  }
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dragging", event.type === "dragover");
    if (event.type === "drop") void take(dropped(event.dataTransfer));
  };
  // In the capturing phase, or the editor would take a dropped file for text to insert.
  for (const kind of ["dragover", "dragleave", "drop"] as const) addEventListener(kind, onDrag, true);
}
