// Refreshes an import's preview when a choice changes, and returns to the same place.
const form = /** @type {HTMLFormElement} */ (document.getElementById("preview"));

form.addEventListener("change", (event) => {
  const field = /** @type {HTMLElement} */ (event.target);
  if (!field.matches("select, [type=checkbox]")) return;
  const part = field.closest("section:not(#part-1)");
  if (part) form.action = `${form.action.split("#")[0]}#${part.id}`;
  form.querySelector("button")?.click();
});

// A column that is asked about may be off the side of a wide sheet.
const asked = /** @type {HTMLElement | null} */ (form.querySelector(".asked"));
const sheet = asked?.closest(".as-read");
if (asked && sheet) sheet.scrollLeft = asked.getBoundingClientRect().right - sheet.getBoundingClientRect().right;
