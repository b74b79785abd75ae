
// A model's findings: showing one backend's, and opening what a link leads to.
(() => {
  const URGENCY = ["blocked", "uncertain", "warning", "fallback"];
  const VERDICT = "#on-";
  const chooser = () => document.querySelector("#findings select[name=backend]");
  const holdsFor = (part, backend) => !part.dataset.on || part.dataset.on.split(" ").includes(backend);
  let causes = null;

  /** The key of the backend that an anchor is about: onnx for on-onnx, and for onnx.no-converter.aten.cummax.default. */
  const backendIn = (id) => (id.includes(".") ? id.split(".")[0] : id.replace(/^on-/, ""));

  /** A card of a user's template may not say which backends its parts hold for, but it has their anchors. */
  const isAbout = (cause, backend) =>
    cause.querySelector(`[id^="${backend}."], .effects > :not([data-on])`) !== null;

  function urgencyOn(cause, backend) {
    const effect = Array.from(cause.querySelectorAll(".effects > *")).find((each) => holdsFor(each, backend));
    return URGENCY.findIndex((severity) => effect?.querySelector(`.${severity}`));
  }

  /** Opens the backend's reasons and its picture; with no backend, the first of each. */
  function unfold(cause, backend) {
    for (const selector of [".reasons details", ".lowering"]) {
      cause.querySelectorAll(selector).forEach((fold, at) => {
        fold.open = backend ? holdsFor(fold.closest("[data-on]") ?? fold, backend) : at === 0;
      });
    }
  }

  /** Leaves the cards, and the parts of them, that hold for the chosen backend, with its worst first. */
  function narrow() {
    const list = document.querySelector("#findings .causes");
    const backend = chooser()?.value.slice(VERDICT.length) ?? "";
    if (!list || backend === (list.dataset.backend ?? "")) {
      return;
    }
    list.dataset.backend = backend;
    causes ??= Array.from(list.children);
    for (const cause of causes) {
      cause.classList.toggle("elsewhere", backend !== "" && !isAbout(cause, backend));
      for (const part of cause.querySelectorAll("[data-on]")) {
        part.classList.toggle("elsewhere", backend !== "" && !holdsFor(part, backend));
      }
      unfold(cause, backend);
    }
    const ranked = causes.map((cause) => [backend ? urgencyOn(cause, backend) : 0, cause]);
    list.replaceChildren(...ranked.sort(([a], [b]) => a - b).map(([, cause]) => cause));
  }

  /** A verdict's link chooses its backend, and clears the search. A finding's link only undoes what would hide it. */
  function arrive({ target }) {
    const cause = target.closest(".cause");
    if (!cause) {
      return;
    }
    const backend = backendIn(target.id);
    const select = chooser();
    const isVerdict = `#${target.id}`.startsWith(VERDICT) && !target.id.includes(".");
    if (select && (isVerdict || cause.hidden || (select.value && select.value !== VERDICT + backend))) {
      select.form.reset();
      select.value = isVerdict ? VERDICT + backend : "";
      select.dispatchEvent(new Event("input", { bubbles: true }));
    }
    document.querySelectorAll(".sought").forEach((part) => part.classList.remove("sought"));
    if (!isVerdict) {
      cause.classList.add("sought");
      cause.querySelectorAll(`.reasons > [data-on~="${backend}"]`).forEach((part) => part.classList.add("sought"));
    }
    unfold(cause, backend);
    cause.querySelector("details.finding")?.setAttribute("open", "");
  }

  // This must run before the filter counts the cards, so it listens on the way down.
  addEventListener("input", ({ target }) => target.closest("#findings") && narrow(), { capture: true });
  addEventListener("pageshow", narrow); // Going back restores the fields.
  addEventListener("targeted", arrive);
  addEventListener("beforeprint", () => {
    const folded = document.querySelectorAll("details.finding:not([open]), .reasons details:not([open])");
    folded.forEach((details) => (details.open = true));
    addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
  });
})();
