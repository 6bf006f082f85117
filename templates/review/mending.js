// The editor in which a copy is mended.

import { all, byId } from "./server.js";

/** It grows with its text, so that the numbers beside it scroll with it. @param {HTMLTextAreaElement} area */
function number(area) {
  area.rows = area.value.split("\n").length + 1;
  const numbers = /** @type {HTMLElement} */ (area.previousElementSibling);
  numbers.textContent = Array.from({ length: area.rows - 1 }, (_, index) => index + 1).join("\n");
}

/** The first of its lines that a compiler's message or a traceback names, or 0. @param {HTMLTextAreaElement} area */
function lineAtFault(area) {
  const name = area.dataset.file?.split("/").at(-1) ?? "";
  const after = (byId("output").textContent ?? "").split(name).slice(1);
  return after.map((it) => Number(/^(?::|", line )(\d+)/.exec(it)?.[1])).find(Boolean) ?? 0;
}

export function begin() {
  const areas = /** @type {HTMLTextAreaElement[]} */ (all(".editor textarea"));
  for (const area of areas) {
    number(area);
    area.addEventListener("input", () => number(area));
  }
  const area = areas.find(lineAtFault) ?? areas.at(0);
  if (!area) return;
  const line = lineAtFault(area);
  const end = area.value.split("\n").slice(0, line).join("\n").length;
  area.focus({ preventScroll: true });
  area.setSelectionRange(end, end);
  const [pane, lineHeight] = [byId("source"), area.clientHeight / area.rows];
  const top = area.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  pane.scrollTo({ top: top + line * lineHeight - pane.clientHeight / 2 });
}
