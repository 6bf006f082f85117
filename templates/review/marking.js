// A student's page: the thing and the source line that are chosen, and comments on that line.

import * as memory from "./memory.js";
import { all, byId } from "./server.js";

/** @typedef {import("./server.js").Proposal} Proposal */

/** The id of the thing that `a` and `d` are about. */
let itemId = "";
/** The place of the chosen line among those of all files, or -1. */
let lineIndex = -1;

/** Lines for a person come last, since findings and comments change them. */
const items = () => [...all(".task:not(.last)"), ...all(".remark.item"), ...all(".task.last")];
const lines = () => all("#source .line");
/** @returns {HTMLElement | undefined} */
const chosenLine = () => lines()[lineIndex];
export const chosenItem = () => document.getElementById(itemId);

/** @param {HTMLElement | null | undefined} item */
export function chooseItem(item) {
  itemId = item?.id ?? "";
  for (const it of items()) it.classList.toggle("current", it === item);
}

/** @param {number} index */
export function chooseLine(index) {
  chosenLine()?.classList.remove("current");
  lineIndex = index;
  chosenLine()?.classList.add("current");
}

/** @param {HTMLElement} line */
export const chooseThisLine = (line) => chooseLine(lines().indexOf(line));

/** A remark comes with the code on both sides of it. */
const showItem = () => chosenItem()?.scrollIntoView({ block: chosenItem()?.matches(".remark") ? "center" : "nearest" });

/** The first open thing from the chosen one on, going round. */
export function chooseNextOpen() {
  const every = items();
  const from = Math.max(0, every.findIndex((it) => it.id === itemId));
  chooseItem([...every.slice(from), ...every].find((it) => it.classList.contains("open")));
  showItem();
}

/** For a new student. */
export function begin() {
  [itemId, lineIndex] = ["", -1];
  chooseNextOpen();
}

/** After the page was shown anew. */
export function restore() {
  chooseItem(chosenItem());
  chooseLine(lineIndex);
}

/** @param {1 | -1} step */
export function moveItem(step) {
  const every = items();
  const from = every.findIndex((it) => it.id === itemId);
  chooseItem(from < 0 ? every.at(Math.min(step, 0)) : (every[from + step] ?? every[from]));
  showItem();
}

/** It starts at the first line in sight. @param {1 | -1} step */
export function moveLine(step) {
  const every = lines();
  const top = Math.max(0, byId("source").getBoundingClientRect().top);
  const inSight = every.findIndex((it) => it.getBoundingClientRect().top >= top);
  chooseLine(lineIndex < 0 ? inSight : Math.min(Math.max(lineIndex + step, 0), every.length - 1));
  chosenLine()?.scrollIntoView({ block: "nearest" });
}

/** Puts a comment on the line, if there is one. @param {Proposal} use @param {HTMLElement | undefined} line */
function placed(use, line) {
  if (!line) return use;
  Object.assign(use.subject.about, { file: line.parentElement?.dataset.file, line: Number(line.dataset.number) });
  return { ...use, ruling: { ...use.ruling, quote: line.dataset.quote } };
}

/** @param {Element} remark */
function lineAbove(remark) {
  let above = remark.previousElementSibling;
  while (above && !above.matches(".line")) above = above.previousElementSibling;
  return above;
}

/**
 * Takes a deduction off the chosen line, or with none chosen off the program, or else puts it there.
 * @param {HTMLElement} button
 * @returns {Proposal[]}
 */
export function toggled(button) {
  const line = chosenLine();
  const uses = all(".remark").filter((it) => it.dataset.uses === button.dataset.deduction && (!line || lineAbove(it) === line));
  const removals = uses.flatMap((it) => JSON.parse(all("button", it)[0].dataset.proposals ?? "[]"));
  return removals.length > 0 ? removals : [placed(JSON.parse(button.dataset.use ?? ""), line)];
}

/** @param {HTMLElement | undefined} line */
const placeOf = (line) => (line ? `${line.parentElement?.dataset.file}:${line.dataset.number}` : "");

/** Under the line, or above the source. One that is open moves there, with its text. @param {HTMLElement | undefined} line */
function showCommentForm(line) {
  const template = /** @type {HTMLTemplateElement} */ (byId("comment"));
  const [blank] = all("form", template.content);
  const form = all(".comment-form")[0] ?? blank.cloneNode(true);
  const [deduction, use] = JSON.parse(blank.dataset.proposals ?? "");
  form.dataset.proposals = JSON.stringify([deduction, placed(use, line)]);
  form.dataset.place = placeOf(line);
  if (line) line.after(form);
  else byId("source").prepend(form);
  memory.fillIn(form);
  memory.keepDraft(form);
  return form;
}

export function comment() {
  const form = showCommentForm(chosenLine());
  all("input", form)[0].focus();
  form.scrollIntoView({ block: "nearest" });
}

/** Its text is kept for the next time that the form is opened. Gives whether it was open. */
export function closeComment() {
  const [form] = all(".comment-form");
  if (!form) return false;
  delete form.dataset.place;
  memory.keepDraft(form);
  form.remove();
  return true;
}

/** A comment that was being written is open again where it was. */
export function reopenComment() {
  const place = memory.draftOf("comment")?.place;
  if (place !== undefined) showCommentForm(lines().find((line) => placeOf(line) === place));
}
