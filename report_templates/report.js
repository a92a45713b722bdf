"use strict";
// The address, sorting and filtering. Without scripts the controls work, and the tables are whole.

const FILTER_FROM_ROWS = 7;
const collator = new Intl.Collator("en", { numeric: true });

// A click sorts up, the next down, and the third restores the report's order.
function makeSortable(table, rows) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.textContent = heading.textContent;
    heading.replaceChildren(button);
    heading.addEventListener("click", () => {
      const order = { null: "ascending", ascending: "descending" }[heading.getAttribute("aria-sort")];
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      if (order) heading.setAttribute("aria-sort", order);
      const numeric = heading.classList.contains("number");
      const body = table.tBodies[0];
      body.replaceChildren();
      for (const row of order ? sorted(rows, column, numeric, order) : rows) body.append(row);
    });
  });
}

// Rows with no number go last in either direction.
function sorted(rows, column, numeric, order) {
  const sign = order === "ascending" ? 1 : -1;
  const keyed = rows.map((row) => {
    const cell = row.cells[column];
    return [numeric ? Number(cell.dataset.value) : cell.textContent, row];
  });
  keyed.sort(([a], [b]) =>
    numeric ? Number.isNaN(a) - Number.isNaN(b) || sign * (a - b) || 0 : sign * collator.compare(a, b));
  return keyed.map(([, row]) => row);
}

// A row stays if it holds every word typed.
function makeFilterable(heading, rows) {
  const input = Object.assign(document.createElement("input"), { type: "search", placeholder: "Filter" });
  const count = document.createElement("output");
  input.setAttribute("aria-label", `Filter ${heading.textContent}`);
  count.value = `${rows.length} rows`;
  heading.append(count, input);
  let texts;
  input.addEventListener("input", () => {
    texts ??= rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
    const words = input.value.toLowerCase().split(/\s+/);
    rows.forEach((row, index) => {
      row.hidden = !words.every((word) => texts[index].includes(word));
    });
    count.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
  });
}

for (const block of document.querySelectorAll(".table")) {
  const table = block.querySelector("table");
  const rows = [...table.tBodies[0].rows];
  makeSortable(table, rows);
  if (rows.length >= FILTER_FROM_ROWS) makeFilterable(block.querySelector(".heading"), rows);
}

// The choice is kept in the query, which leaves the fragment to the page's own links.
const controls = [...document.querySelectorAll("header select")];
for (const control of controls) {
  const wanted = new URLSearchParams(location.search).get(control.name);
  if ([...control.options].some((option) => option.value === wanted)) control.value = wanted;
  control.addEventListener("change", () => {
    const query = new URLSearchParams(controls.map((each) => [each.name, each.value]));
    history.replaceState(null, "", `?${query}${location.hash}`);
  });
}

// A link opens the section that it leads into, and may filter the table there.
function reveal(hash, filter) {
  const target = document.getElementById(hash.slice(1));
  const section = target?.closest("details");
  if (section) section.open = true;
  const input = filter && target?.querySelector("input");
  if (input) Object.assign(input, { value: filter }).dispatchEvent(new Event("input"));
}
reveal(location.hash);
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  if (link) reveal(link.hash, link.dataset.filter);
});
document.addEventListener("mouseover", ({ target }) => {
  if (target.matches("a[href^='#note-']")) target.title = document.querySelector(target.hash).textContent;
});
