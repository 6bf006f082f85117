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

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const element = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  element.addEventListener("click", onClick);
  return element;
}

/** Has a screen reader say the text. */
export function announce(text: string): void {
  byId("said").textContent = text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
