
// The operator table: its search, and the rows that open.

addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("form.lookup");
  if (!form) {
    return;
  }
  const FIRST_ROWS = 100;
  const { text, state, column, used } = form.elements;
  const table = document.querySelector("table.operators");
  const body = table.tBodies[0];
  const more = document.querySelector("button.more");
  const elsewhere = document.querySelector(".postscript a");
  const otherPage = elsewhere.getAttribute("href");
  const shortNames = form.dataset.shortNames.toLowerCase().split(" ").map((pair) => pair.split("="));
  let limit = FIRST_ROWS;
  let shown = [];
  let details = null;

  // Searching

  /** Makes every spelling the same: F.relu(x) and torch.nn.functional.relu, aten::add and torch.ops.aten.add. */
  function inFull(typed) {
    const name = typed.trim().toLowerCase().replace(/\(.*/, "").replaceAll("::", ".").replace(/^torch\.ops\./, "");
    const [short, long] = shortNames.find(([start]) => name.startsWith(start)) ?? ["", ""];
    return long + name.slice(short.length);
  }

  const namesIn = (list) => (list ? list.split(", ").map(inFull) : []);
  const lastPart = (name) => name.slice(name.lastIndexOf(".") + 1);
  const letters = (name) => name.replaceAll("_", "");

  const entries = Array.from(body.querySelectorAll(":scope > tr[id]"), (row) => {
    const link = row.querySelector("a");
    const operator = link.textContent.toLowerCase();
    const packet = operator.split(".").slice(0, 2).join(".");
    const names = [packet, ...namesIn(row.querySelector("small")?.textContent)];
    const about = row.nextElementSibling?.matches(".about") ? row.nextElementSibling : null;
    const models = about?.querySelector(".users").textContent.replace("Called by", "").toLowerCase() ?? "";
    const words = names.map(lastPart);
    return { row, link, about, operator, names, words, partOf: namesIn(row.dataset.partOf), models, open: false };
  });
  const byId = new Map(entries.map((entry) => [entry.row.id, entry]));

  /** From the best match to the worst. Whatever stands before a method, as in scores.softmax, may be anything. */
  function waysToMatch(query) {
    const word = lastPart(query);
    const loose = letters(word);
    const whole = query.split(/\s+/);
    return [
      (entry) => entry.names.includes(query),
      (entry) => entry.words.includes(word),
      (entry) => loose && entry.words.some((each) => letters(each) === loose),
      (entry) => entry.partOf.some((name) => name === query || lastPart(name) === query),
      (entry) => loose && entry.words.some((each) => letters(each).startsWith(loose)),
      (entry) => loose.length > 3 && entry.words.some((each) => letters(each).includes(loose)),
      (entry) => whole.every((part) => `${entry.operator} ${entry.names.join(" ")} ${entry.models}`.includes(part)),
    ];
  }

  function isWanted({ row, models }) {
    const cells = column.value ? [row.cells[column.value]] : Array.from(row.cells);
    return (!used?.checked || models) && (!state.value || cells.some((cell) => cell.classList.contains(state.value)));
  }

  function matches() {
    const query = inFull(text.value);
    const wanted = entries.filter(isWanted);
    if (!query) {
      return wanted;
    }
    const exact = wanted.filter(({ operator }) => operator === query || operator === `aten.${query}`);
    return exact.length > 0 ? exact : [...new Set(waysToMatch(query).flatMap((way) => wanted.filter(way)))];
  }

  function show(entry, visible) {
    entry.row.hidden = !visible;
    if (entry.about) {
      entry.about.hidden = !visible || !entry.open;
    }
  }

  /** A row that a link leads to is shown first, however far down it belongs. */
  function search(first) {
    const found = matches();
    shown.forEach((entry) => show(entry, false));
    shown = [...new Set([...(first ? [first] : []), ...found.slice(0, limit)])];
    shown.forEach((entry) => show(entry, true));
    body.prepend(...shown.flatMap(({ row, about }) => (about ? [row, about] : [row])));
    showOnlyColumn(table, column.value);
    const total = `${entries.length.toLocaleString("en")} operators`;
    form.querySelector("output").value = found.length === entries.length ? total : `${found.length.toLocaleString("en")} of ${total}`;
    more.hidden = found.length <= limit;
    more.textContent = `Show all ${found.length.toLocaleString("en")}`;
    elsewhere.href = text.value ? `${otherPage}?q=${encodeURIComponent(text.value)}` : otherPage;
  }

  // Opening a row

  function loadDetails() {
    details ??= new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: form.dataset.details, onerror: reject });
      script.onload = () => resolve(window.operatorDetails);
      document.head.append(script);
    });
    return details;
  }

  function setOpen(entry, open) {
    if (open && !entry.about) {
      entry.about = Object.assign(document.createElement("tr"), { className: "about" });
      const cell = Object.assign(entry.about.insertCell(), { colSpan: entry.row.cells.length, textContent: "Loading…" });
      entry.row.after(entry.about);
      loadDetails().then(
        ({ lines, rows }) => (cell.innerHTML = rows[entry.row.id].map((position) => lines[position]).join("\n")),
        () => (cell.textContent = `The details are in ${form.dataset.details}, which could not be loaded.`),
      );
    }
    entry.open = open;
    entry.link.setAttribute("aria-expanded", open);
    show(entry, true);
  }

  /** An operator that is not on this page is on the other. The query keeps that page from sending the reader back. */
  function openTarget() {
    const id = location.hash.slice(1);
    const entry = byId.get(id);
    if (entry) {
      if (!shown.includes(entry)) {
        form.reset();
        search(entry);
      }
      setOpen(entry, true);
      entry.row.scrollIntoView();
    } else if (id.includes(".") && !location.search) {
      location.replace(`${otherPage}?q=${encodeURIComponent(id)}#${id}`);
    }
  }

  body.addEventListener("click", (event) => {
    const entry = byId.get(event.target.closest("tr")?.id);
    if (entry && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      event.stopPropagation(); // The row is in sight already, so nothing should scroll to it.
      setOpen(entry, !entry.open);
      history.replaceState(null, "", entry.open ? `#${entry.row.id}` : location.pathname + location.search);
    }
  });
  form.addEventListener("input", () => {
    limit = FIRST_ROWS;
    search();
  });
  text.addEventListener("keydown", (event) => event.key === "Enter" && shown.length > 0 && setOpen(shown[0], true));
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    limit = Infinity;
    search();
  });
  addEventListener("hashchange", openTarget);
  // Going back restores the fields after the page has loaded.
  addEventListener("pageshow", () => (text.value || state.value || column.value || used?.checked) && search());

  entries.forEach((entry) => show(entry, false));
  table.classList.add("live");
  text.value = new URLSearchParams(location.search).get("q") ?? text.value;
  form.hidden = false;
  search();
  openTarget();
});
