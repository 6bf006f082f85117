// Sorts and searches the table of students.
const table = /** @type {HTMLTableElement} */ (document.getElementById("students"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const rows = [...table.tBodies[0].rows];
const headings = [...table.querySelectorAll("th")];

/** So that "zoe" finds "Zoë". @param {string} text */
function plain(text) {
  return text.normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();
}

search.addEventListener("input", () => {
  const wanted = plain(search.value.trim());
  for (const row of rows) {
    row.hidden = ![...row.cells].some((cell) => plain(cell.textContent ?? "").includes(wanted));
  }
});

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const direction = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of headings) {
      other.ariaSort = null;
    }
    heading.ariaSort = direction === 1 ? "ascending" : "descending";
    /** @param {HTMLTableRowElement} row */
    const text = (row) => row.cells[column].textContent ?? "";
    /** An empty grade sorts below zero. @param {HTMLTableRowElement} row */
    const points = (row) => Number(text(row) || -1);
    const isNumeric = heading.classList.contains("number");
    rows.sort((a, b) => direction * (isNumeric ? points(a) - points(b) : text(a).localeCompare(text(b))));
    table.tBodies[0].append(...rows);
  });
});
