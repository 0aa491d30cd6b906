// A Print button needs a script, so it stays hidden without one.
function showButtons() {
  for (const button of document.querySelectorAll("[data-print]")) button.removeAttribute("hidden");
}
showButtons();
addEventListener("htmx:load", showButtons);
addEventListener("click", ({ target }) => /** @type {Element} */ (target).closest("[data-print]") && window.print());
