// Sorts and searches the table of students. Both are kept in the address, so Back keeps them.
{
  const table = /** @type {HTMLTableElement} */ (document.getElementById("students"));
  const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  const rows = [...table.tBodies[0].rows];
  const headings = [...table.querySelectorAll("th")];

  /** Letters that are not an ASCII letter with a mark added. @type {Record<string, string>} */
  const spelled = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
  /** So that "zoe" finds "Zoë", and "lukasz" finds "Łukasz". @param {string} text */
  const plain = (text) =>
    text.toLowerCase().normalize("NFKD").replace(/\p{Mark}/gu, "").replace(/\P{ASCII}/gu, (it) => spelled[it] ?? it);
  const names = new Map(rows.map((row) => [row, plain(`${row.cells[0].textContent} ${row.cells[2].textContent}`)]));

  const asked = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");

  /** @param {string} text */
  const filter = (text) => {
    const words = plain(text).split(/[\s,]+/);
    for (const row of rows) {
      const isMember = row.dataset.groups?.split(" ").includes(text.trim());
      row.hidden = !isMember && !words.every((word) => names.get(row)?.includes(word));
    }
  };

  /** Columns count from 1, and a negative one is sorted downwards. @param {number} order */
  const sort = (order) => {
    const column = Math.abs(order) - 1;
    if (!headings[column]) return;
    headings.forEach((it, index) => (it.ariaSort = index !== column ? null : order > 0 ? "ascending" : "descending"));
    /** @param {HTMLTableRowElement} row */
    const text = (row) => row.cells[column].textContent?.trim() ?? "";
    /** No grade sorts below zero. @param {HTMLTableRowElement} row */
    const points = (row) => (/^\d/.test(text(row)) ? Number(text(row)) : -1);
    const isNumeric = headings[column].classList.contains("number");
    const byText = new Intl.Collator(undefined, { numeric: true }).compare;
    rows.sort((a, b) => Math.sign(order) * (isNumeric ? points(a) - points(b) : byText(text(a), text(b))));
    table.tBodies[0].append(...rows);
  };

  /** @param {string} key @param {string} value */
  const remember = (key, value) => {
    const state = asked();
    state.set(key, value);
    history.replaceState(null, "", `#${state}`);
  };

  const restore = () => {
    search.value = asked().get("search") ?? "";
    filter(search.value);
    sort(Number(asked().get("sort")));
  };

  search.addEventListener("input", () => {
    remember("search", search.value);
    filter(search.value);
  });
  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      const order = heading.ariaSort === "ascending" ? -column - 1 : column + 1;
      remember("sort", String(order));
      sort(order);
    });
  });
  addEventListener("hashchange", () => {
    if (!asked().has("search")) return;
    restore();
    search.scrollIntoView();
  });
  // A browser puts back what was in the field only after scripts have run.
  addEventListener("pageshow", restore);
  restore();
}
