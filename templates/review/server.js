// Asks the server, and shows what it answers.

/** @typedef {{ subject: { about: Record<string, unknown> }, ruling: Record<string, unknown> | null }} Proposal */
/** @typedef {{ said: string, student: string | null }} Saved */

/** @param {string} selector @param {ParentNode} within */
export const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let fading = 0;

/** A failure stays until something else is said. @param {string} text @param {"passing" | "lasting" | "failed"} kind */
export function say(text, kind = "passing") {
  Object.assign(byId("said"), { textContent: text, className: kind });
  clearTimeout(fading);
  if (kind === "passing") fading = setTimeout(() => (byId("said").textContent = ""), 4000);
}

/** @param {string} address @param {RequestInit} [request] */
const ask = (address, request) =>
  fetch(address, request).catch(() => {
    throw new Error("difftester review does not answer. Start it again, open the address that it prints, and see what was saved.");
  });

/** @param {string} route @param {object} body */
async function post(route, body) {
  const response = await ask(route, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`Not saved: ${(await response.text()).replaceAll("`", "")}`);
  return response;
}

/** With what the page shows, so that nothing is decided about code or rulings that nobody saw. @param {Proposal[]} proposals */
function asSeen(proposals) {
  const { seen, source } = byId("page").dataset;
  return { proposals, seen: Number(seen), source };
}

/** @param {Proposal[]} proposals @returns {Promise<Saved>} */
export const decide = async (proposals) => (await post("decide", asSeen(proposals))).json();
/** @param {string | undefined} id @returns {Promise<Saved>} */
export const undo = async (id) => (await post("undo", { id })).json();

/** What a line would come to, or why it cannot be so. @param {Proposal[]} proposals @returns {Promise<string>} */
export async function resultOf(proposals) {
  const response = await ask("result", { method: "POST", body: JSON.stringify(asSeen(proposals)) });
  return response.ok ? response.json() : (await response.text()).replaceAll("`", "");
}

/** Shows what would change, and gives the person's answer. @param {Proposal[]} proposals */
export async function isConfirmed(proposals) {
  say("Working it out…", "lasting");
  byId("previewed").innerHTML = await (await post("preview", asSeen(proposals))).text();
  say("");
  const dialog = /** @type {HTMLDialogElement} */ (byId("preview"));
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "apply";
}

/** Without loading it as a new page, which would lose keys that are pressed meanwhile. @param {string} address */
export async function show(address) {
  const fresh = new DOMParser().parseFromString(await (await ask(address)).text(), "text/html");
  const page = fresh.getElementById("page");
  if (!page) return location.assign(address);
  document.title = fresh.title;
  byId("page").replaceWith(page);
}

/** The same page, as it is now, scrolled as it was. @param {() => void} whenShown */
export async function refresh(whenShown) {
  // The table of students has a script of its own, which runs only as a page loads.
  if (document.getElementById("students")) return location.reload();
  const scrolled = all(".pane").map((it) => /** @type {const} */ ([it.id, it.scrollTop]));
  await show(location.href);
  whenShown();
  for (const [id, top] of scrolled) document.getElementById(id)?.scrollTo({ top });
}
