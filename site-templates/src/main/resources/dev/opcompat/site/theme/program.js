// A model's page: its findings and badges.

addEventListener("targeted", ({ target }) => {
  const first = target.querySelector(":scope > .finding");
  if (first) {
    first.open = true;
  }
});

addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details.finding:not([open])");
  folded.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});
