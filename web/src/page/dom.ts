// Small things that every part of the page needs.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function download(name: string, contents: BlobPart): void {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Keeps the first option, which is the page's own. */
export function setOptions(select: HTMLSelectElement, names: string[]): void {
  select.length = 1;
  select.append(...names.map((name) => new Option(name)));
}
