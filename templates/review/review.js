// Turns clicks, forms and keys into requests, one at a time and in order.

import * as marking from "./marking.js";
import * as memory from "./memory.js";
import * as mending from "./mending.js";
import * as server from "./server.js";
import { all, byId, say } from "./server.js";

/** @typedef {import("./server.js").Proposal} Proposal */

/** Keys that were pressed while the page waited for the server. @type {string[]} */
let keysAhead = [];
let isBusy = false;
/** Whether the page is being left for another of ours. */
let isFollowingLink = false;

const student = () => byId("page").dataset.student;
const field = () => document.activeElement?.closest("input, textarea, select");
const isAsking = () => all("dialog[open]").length > 0;

/** @param {() => Promise<void>} work */
async function run(work) {
  if (isBusy) return;
  isBusy = true;
  document.body.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    // They were meant for a page that did not come.
    keysAhead = [];
    say(/** @type {Error} */ (error).message, "failed");
  }
  isBusy = false;
  document.body.ariaBusy = "false";
  while (!isBusy && keysAhead.length > 0) press(keysAhead.shift() ?? "");
}

function bringBackDrafts() {
  memory.restore();
  marking.reopenComment();
  mending.begin();
  all("form[data-draft]").forEach(showResult);
}

function begin() {
  marking.begin();
  bringBackDrafts();
}

/** A form that sets or changes a line says what it would come to, before it is saved. @param {HTMLElement} form */
async function showResult(form) {
  const [output] = all("output", form);
  if (!output) return;
  const asked = JSON.stringify(filledIn(form));
  const isFilledIn = /** @type {HTMLFormElement} */ (form).matches(":valid");
  const result = isFilledIn ? await server.resultOf(JSON.parse(asked)).catch(() => "") : "";
  if (asked === JSON.stringify(filledIn(form))) output.textContent = result;
}

/** @param {string} address */
async function go(address) {
  const leavesDraft = memory.hasDraftHere();
  await server.show(address);
  history.pushState(null, "", address);
  scrollTo({ top: 0 });
  say(leavesDraft ? "What you typed on the last page is not saved yet. It is kept there." : "");
  begin();
}

async function refresh() {
  await server.refresh(() => {
    marking.restore();
    bringBackDrafts();
  });
}

/** @param {HTMLElement} control @param {Proposal[]} proposals */
async function propose(control, proposals) {
  if ("preview" in control.dataset) {
    const isConfirmed = await server.isConfirmed(proposals);
    keysAhead = [];
    if (!isConfirmed) return;
  }
  const { said } = await server.decide(proposals);
  if (control instanceof HTMLFormElement) memory.forgetDraft(control);
  await (control.dataset.then ? go(control.dataset.then) : refresh());
  if (control.closest(".item") || !marking.chosenItem()) marking.chooseNextOpen();
  say(said);
}

/** What is undone is brought into sight. @param {string | undefined} id */
async function undo(id) {
  const undone = await server.undo(id);
  const isElsewhere = student() && undone.student && undone.student !== student();
  await (isElsewhere ? go(`student?id=${encodeURIComponent(undone.student ?? "")}`) : refresh());
  if (!isElsewhere) marking.begin();
  say(undone.said);
}

/**
 * A field's name is the path to its place in the proposals. The fourth part may be a file's name, with dots in it.
 * @param {HTMLElement} form
 * @returns {Proposal[]}
 */
function filledIn(form) {
  const proposals = JSON.parse(form.dataset.proposals ?? "");
  for (const it of /** @type {HTMLInputElement[]} */ (all("[name]", form))) {
    const isFile = it.type === "textarea";
    const isGiven = isFile ? it.value !== it.defaultValue || "mended" in it.dataset : it.value.trim() !== "";
    if (it.type === "checkbox" ? !it.checked : !isGiven) continue;
    const parts = it.name.split(".");
    const path = parts.splice(0, Math.min(3, parts.length - 1));
    const holder = path.reduce((within, part) => within[part], proposals);
    holder[parts.join(".")] = it.type === "checkbox" ? null : isFile ? it.value : it.value.trim();
  }
  return proposals;
}

/** @param {string} key */
function press(key) {
  const typedInto = field();
  if (typedInto instanceof HTMLInputElement) {
    // A key ahead of these opened a form, so they are its text.
    if (key.length === 1) typedInto.value += key;
    typedInto.dispatchEvent(new Event("input", { bubbles: true }));
    return;
  }
  /** @type {Record<string, (() => void) | undefined>} */
  const moves = {
    j: () => marking.moveItem(1),
    k: () => marking.moveItem(-1),
    ArrowDown: () => marking.moveLine(1),
    ArrowUp: () => marking.moveLine(-1),
  };
  const controls = all("[data-key]").filter((it) => it.dataset.key === key);
  const control = controls.find((it) => [null, marking.chosenItem()].includes(it.closest(".item")));
  if (control) control.click();
  else if (student()) moves[key]?.();
}

addEventListener("keydown", (event) => {
  if (isAsking() || event.isComposing) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return field()?.closest("form")?.requestSubmit();
  if (event.key === "Escape") {
    if (!marking.closeComment() && !field()) marking.chooseLine(-1);
    return /** @type {HTMLElement | null} */ (field())?.blur();
  }
  // AltGr, which some keyboards need for a bracket, can come as Ctrl and Alt.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const isArrow = Boolean(student()) && ["ArrowDown", "ArrowUp"].includes(event.key);
  if (isShortcut || (field() && !isBusy) || (event.key.length > 1 && !isArrow) || (event.key === " " && !isBusy)) return;
  event.preventDefault();
  // Caps Lock must not turn `a` into a deduction's key, nor a key that is held decide many times.
  const key = isArrow || event.shiftKey ? event.key : event.key.toLowerCase();
  if (event.repeat && !isArrow && !"jk".includes(key)) return;
  if (isBusy) keysAhead.push(key);
  else press(key);
});

/** The table of students keeps its sort and its search in the address. @param {HTMLAnchorElement} link */
function prepareToFollow(link) {
  if (document.getElementById("students") && location.hash.includes("=")) memory.keep("class", location.hash);
  if (link.matches("nav a[href^=class]")) link.hash = memory.recall("class") ?? "";
  isFollowingLink = true;
  // A download, or a page that is swapped in, leaves this one loaded.
  setTimeout(() => (isFollowingLink = false), 1000);
}

addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const control = /** @type {HTMLElement | null} */ (target.closest("button, a"));
  const [item, line] = /** @type {(HTMLElement | null)[]} */ ([".item", "#source .line"].map((it) => target.closest(it)));
  if (item && !isBusy) marking.chooseItem(item);
  if (line) marking.chooseThisLine(line);
  if (control?.id === "add-comment" || (line && target.matches(".gutter"))) marking.comment();
  const details = target.closest("summary")?.parentElement;
  if (details instanceof HTMLDetailsElement && details.id && !control) memory.keepFold(details, !details.open);
  if (!control) return;
  if (control instanceof HTMLAnchorElement) prepareToFollow(control);
  const { proposals, deduction } = control.dataset;
  if (control instanceof HTMLButtonElement) control.closest("dialog")?.close(control.value);
  if (control.id === "show-keys") /** @type {HTMLDialogElement} */ (byId("keys")).showModal();
  if (proposals) run(() => propose(control, JSON.parse(proposals)));
  if (deduction) run(() => propose(control, marking.toggled(control)));
  if ("undo" in control.dataset) run(() => undo(control.dataset.undo || undefined));
  if (control instanceof HTMLAnchorElement && "swap" in control.dataset && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    run(() => go(control.href));
  }
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  run(() => propose(form, filledIn(form)));
});

addEventListener("input", (event) => {
  const form = /** @type {HTMLElement} */ (event.target).closest("form");
  if (!form) return;
  memory.keepDraft(form);
  showResult(form);
});
// The next `review` may have another address, at which the browser offers no draft of this one.
addEventListener("beforeunload", (event) => {
  if (memory.hasUnstoredDraft() || (memory.hasDraftHere() && !isFollowingLink)) event.preventDefault();
});
addEventListener("popstate", () => {
  if (location.hash) return;
  isFollowingLink = true;
  location.reload();
});
// Another tab may have decided something meanwhile.
document.addEventListener("visibilitychange", () => {
  // The table of students and the similar programs would lose their places, for no news.
  const isOnlyForReading = all("#students, .spread").length > 0;
  if (!document.hidden && !field() && !isAsking() && !isOnlyForReading) run(refresh);
});
begin();
