// Sorting, filtering and unfolding. Every page is whole without this script.
"use strict";

// Until the filters take over, this keeps the browser from laying out thousands of rows that they will hide.
document.documentElement.classList.add("starting");

/** Of a table of backends, shows only the one in this column; or all, if the position is empty. */
function showOnlyColumn(table, position) {
  if (position || table.classList.contains("single")) {
    table.classList.toggle("single", Boolean(position));
    for (const row of table.querySelectorAll("tr:not(.about, .destinations)")) {
      for (const cell of row.cells) {
        cell.hidden = Boolean(position) && !cell.matches(":first-child, .wide") && cell !== row.cells[position];
      }
    }
  }
}

addEventListener("DOMContentLoaded", () => {
  const FILTER_FROM_ROWS = 13;
  const UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
  const collator = new Intl.Collator("en", { numeric: true });
  const filters = [];

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // Filtering

  /** Makes every spelling of an operator the same: torch.ops.aten.add, aten::add. */
  const normalized = (text) => text.toLowerCase().replaceAll("::", ".").replaceAll("torch.ops.", "");

  /**
   * A form's data attributes say what it filters: `items` selects them within the form's parent, and `text` selects
   * the parts of an item to search.
   */
  function attachFilter(form) {
    const scope = form.parentElement;
    const { items, noun, text: searched } = form.dataset;
    const { text, state, column } = form.elements;
    const texts = new Map();

    function textOf(item) {
      if (!texts.has(item)) {
        const parts = searched ? item.querySelectorAll(searched) : (item.cells ?? [item]);
        texts.set(item, normalized(Array.from(parts, (part) => part.textContent).join(" ")));
      }
      return texts.get(item);
    }

    function hasState(item) {
      const cells = column.value ? [item.cells[column.value]] : Array.from(item.cells);
      return cells.some((cell) => (state.value ? cell.classList.contains(state.value) : !cell.matches(".unjudged")));
    }

    function apply() {
      const words = normalized(text.value).split(/\s+/).filter(Boolean);
      const all = scope.querySelectorAll(items);
      let found = 0;
      for (const item of all) {
        item.hidden = !words.every((word) => textOf(item).includes(word)) || (column !== undefined && !hasState(item));
        found += item.hidden ? 0 : 1;
      }
      if (column) {
        showOnlyColumn(scope.querySelector("table"), column.value);
      }
      const total = `${all.length.toLocaleString("en")} ${noun}${all.length === 1 ? "" : "s"}`;
      form.querySelector("output").value = found === all.length ? total : `${found.toLocaleString("en")} of ${total}`;
    }

    /** Shows an item that a link leads to, even if it is filtered out. */
    function reveal(target) {
      const item = target.closest(items);
      if (scope.contains(target) && (item?.hidden || target.querySelector(`${items}[hidden]`))) {
        form.reset();
        apply();
      }
    }

    form.addEventListener("input", apply);
    form.addEventListener("submit", (event) => event.preventDefault());
    addEventListener("pageshow", apply); // Going back restores the fields.
    form.hidden = false;
    filters.push(reveal);
    apply();
  }

  function addFilterTo(table) {
    const input = element("input", { type: "search", name: "text", placeholder: "Filter rows" });
    input.setAttribute("aria-label", "Filter rows");
    const form = element("form", { className: "filters" }, input, element("output"));
    Object.assign(form.dataset, { items: "tbody tr", noun: "row" });
    const frame = table.parentElement;
    const scope = element("div");
    frame.replaceWith(scope);
    scope.append(form, frame);
  }

  // Sorting

  function sortKey(cell) {
    const text = cell.dataset.sort ?? cell.textContent.trim();
    const number = /^[<>+]?(-?[\d,]*\.?\d+) ?(%|[KMGTPE]iB|B|verdicts?)?$/.exec(text || "0");
    return number ? Number(number[1].replaceAll(",", "")) * 1024 ** Math.max(0, UNITS.indexOf(number[2])) : text;
  }

  const compare = (a, b) => (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b));

  function sortBy(table, heading) {
    const was = heading.getAttribute("aria-sort");
    const largestFirst = heading.matches(".number, .matrix .backend");
    const descending = was ? was === "ascending" : largestFirst;
    const body = table.tBodies[0];
    const keyed = Array.from(body.rows, (row) => [sortKey(row.cells[heading.cellIndex]), row]);
    keyed.sort(([a], [b]) => (descending ? compare(b, a) : compare(a, b)));
    body.replaceChildren(...keyed.map(([, row]) => row));
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  }

  function makeSortable(table) {
    for (const heading of table.tHead.lastElementChild.cells) {
      const button = element("button", { type: "button" }, ...heading.childNodes);
      button.addEventListener("click", () => sortBy(table, heading));
      heading.append(button);
    }
  }

  // Narrow screens

  /** On a phone, a table that would scroll sideways becomes a list, in which each value has its column's title. */
  function stackIfTooWide(frame) {
    const table = frame.firstElementChild;
    table.classList.remove("stacked");
    if (matchMedia("screen and (max-width: 40rem)").matches && frame.scrollWidth > frame.clientWidth) {
      const titles = Array.from(table.tHead.rows[0].cells, (cell) => cell.textContent);
      table.querySelectorAll("td").forEach((cell) => (cell.dataset.title = titles[cell.cellIndex]));
      table.classList.add("stacked");
    }
  }

  const fitTables = (within) => within.querySelectorAll(".scrolls:has(> table:not(.sets))").forEach(stackIfTooWide);

  // Unfolding

  function showTarget() {
    const target = document.getElementById(location.hash.slice(1));
    if (!target) {
      return;
    }
    filters.forEach((reveal) => reveal(target));
    const folded = target.closest("details");
    if (folded) {
      folded.open = true;
    }
    target.dispatchEvent(new Event("targeted", { bubbles: true }));
    target.scrollIntoView();
  }

  /** A link to the place that the address names already causes no "hashchange", though a filter may hide it by now. */
  function showTargetAgain(event) {
    if (event.target.closest("a")?.href === location.href) {
      showTarget();
    }
  }

  /** The slash key goes to the search box, as on most sites for programmers. */
  function focusSearch(event) {
    const search = document.querySelector("form.filters input[type=search]");
    if (search && event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.matches("input, select")) {
      event.preventDefault();
      search.focus();
      search.select();
    }
  }

  for (const table of document.querySelectorAll(".scrolls > table:not(.sets), table.matrix")) {
    const rows = table.tBodies[0].rows.length;
    if (rows > 2) {
      makeSortable(table);
    }
    if (rows >= FILTER_FROM_ROWS && table.parentElement.matches(".scrolls")) {
      addFilterTo(table);
    }
  }
  // What scrolls sideways must be reachable by keyboard.
  document.querySelectorAll(".notes table").forEach((table) => (table.tabIndex = 0));
  document.querySelectorAll("form.filters[data-items]").forEach(attachFilter);
  addEventListener("hashchange", showTarget);
  addEventListener("click", showTargetAgain);
  addEventListener("keydown", focusSearch);
  addEventListener("toggle", ({ target }) => target.open && fitTables(target), true);
  matchMedia("(max-width: 40rem)").addEventListener("change", () => fitTables(document));
  fitTables(document);
  document.documentElement.classList.remove("starting");
  showTarget();
});
