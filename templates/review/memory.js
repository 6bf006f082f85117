// What a person has typed or unfolded outlasts the page: a decision, another page, and a reload.

import { all, byId } from "./server.js";

/**
 * What differs from a form's defaults, by each field's type and name.
 * @typedef {{ values: Record<string, string | boolean>, place?: string }} Draft
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field
 */

const DRAFT = "draft ";

/** What the browser had no room for, such as a large mend. @type {Map<string, string>} */
const unstored = new Map();

/** A draft outlasts its tab. Folds and sorting do not. @param {string} key */
const storageFor = (key) => (key.startsWith(DRAFT) ? localStorage : sessionStorage);

/** @param {string} key @param {unknown} value Nothing is kept for `undefined`. */
export function keep(key, value) {
  unstored.delete(key);
  storageFor(key).removeItem(key);
  if (value === undefined) return;
  try {
    storageFor(key).setItem(key, JSON.stringify(value));
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}

/** @param {string} key */
export const recall = (key) => JSON.parse(unstored.get(key) ?? storageFor(key).getItem(key) ?? "null") ?? undefined;

/** It leaves out the address's secret. With the code's digest, a draft is not offered beside new code. */
function page() {
  const { assignment, source } = byId("page").dataset;
  return JSON.stringify([assignment, location.pathname.split("/").at(-1), new URLSearchParams(location.search).get("id"), source]);
}

/** @param {string | undefined} form */
const draftKey = (form) => `${DRAFT}${page()} ${form}`;
/** @param {HTMLElement} form */
const fields = (form) => /** @type {Field[]} */ (all("[name]", form));
/** @param {Field} field */
const fieldKey = (field) => `${field.type} ${field.name}`;
/** @param {Field} field @returns {field is HTMLInputElement & { type: "checkbox" }} */
const isCheckbox = (field) => field.type === "checkbox";

/** @param {Field} field */
function isChanged(field) {
  if (field instanceof HTMLSelectElement) {
    return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  }
  return isCheckbox(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

/** @param {string} form @returns {Draft | undefined} */
export const draftOf = (form) => recall(draftKey(form));

/** @param {HTMLElement} form */
export function keepDraft(form) {
  const changed = fields(form).filter(isChanged);
  const values = Object.fromEntries(changed.map((field) => [fieldKey(field), isCheckbox(field) ? field.checked : field.value]));
  keep(draftKey(form.dataset.draft), changed.length > 0 ? { values, place: form.dataset.place } : undefined);
}

/** @param {HTMLElement} form */
export const forgetDraft = (form) => keep(draftKey(form.dataset.draft), undefined);

/** @param {HTMLElement} form */
export function fillIn(form) {
  const draft = draftOf(form.dataset.draft ?? "");
  if (!draft) return;
  for (const field of fields(form)) {
    const value = draft.values[fieldKey(field)];
    if (value === undefined) continue;
    if (isCheckbox(field)) field.checked = Boolean(value);
    else field.value = String(value);
  }
  form.closest("details")?.setAttribute("open", "");
}

export const hasDraftHere = () => [...unstored.keys(), ...Object.keys(localStorage)].some((key) => key.startsWith(draftKey("")));
export const hasUnstoredDraft = () => [...unstored.keys()].some((key) => key.startsWith(DRAFT));

/** @param {HTMLDetailsElement} details @param {boolean} isOpen */
export const keepFold = (details, isOpen) => keep(`fold ${page()} ${details.id}`, isOpen);

/** For a page that has just been shown. */
export function restore() {
  for (const details of all("details[id]")) {
    const isOpen = recall(`fold ${page()} ${details.id}`);
    if (isOpen !== undefined) details.toggleAttribute("open", isOpen);
  }
  all("form[data-draft]").forEach(fillIn);
}
