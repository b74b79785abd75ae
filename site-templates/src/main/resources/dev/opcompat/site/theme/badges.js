
// A model's badges: Markdown with the site's whole address in it, and a button that copies it.
addEventListener("DOMContentLoaded", () => {
  const address = document.querySelector("#badges .address input");
  if (!address) {
    return;
  }
  const rows = document.querySelectorAll("#badges li");

  /** The site's folder, from its address or that of its first page. A bracket or a space would end a Markdown link. */
  function folder() {
    const given = address.value.trim().replace(/[?#].*/, "").replace(/index\.html$/, "");
    return given.replace(/[^/]$/, "$&/").replace(/[() ]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  }

  function fillIn() {
    for (const row of rows) {
      const markdown = row.querySelector("input");
      markdown.value = markdown.defaultValue.replaceAll("](", () => `](${folder()}`);
      row.querySelector("button").textContent = "Copy";
    }
  }

  /** A page that is served over plain HTTP has no navigator.clipboard. */
  async function copy(row) {
    const markdown = row.querySelector("input");
    markdown.select();
    const written = navigator.clipboard?.writeText(markdown.value).then(() => true, () => false);
    const copied = (await written) || document.execCommand("copy");
    fillIn();
    row.querySelector("button").textContent = copied ? "Copied" : "Not copied";
  }

  if (location.protocol.startsWith("http")) {
    address.value = new URL(address.dataset.root, location.href).href;
  }
  address.closest("p").hidden = false;
  address.addEventListener("input", fillIn);
  for (const row of rows) {
    const button = row.querySelector("button");
    button.hidden = false;
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", () => copy(row));
  }
  fillIn();
});
