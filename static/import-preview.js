// Refreshes an import's preview when a choice changes, and returns to the same place.
const form = /** @type {HTMLFormElement} */ (document.getElementById("preview"));

form.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (!field.matches("select, [type=checkbox]")) return;
  const part = field.closest("section");
  if (part) form.action = `${form.action.split("#")[0]}#${new URLSearchParams({ part: part.id, field: field.name })}`;
  form.querySelector("button")?.click();
});

// The field that was changed comes back into view, unless there is now something to read at the top.
const place = new URLSearchParams(location.hash.slice(1));
const fields = document.getElementById(place.get("part") ?? "")?.querySelectorAll("input, select") ?? [];
const changed = [...fields].find((field) => field.getAttribute("name") === place.get("field"));
changed?.closest("details")?.setAttribute("open", "");
changed?.scrollIntoView({ block: "center", inline: "center" });
if (changed && form.querySelector(".question, [role=alert]")) scrollTo(0, 0);

// A column that is asked about may be off the side of a wide sheet.
const asked = /** @type {HTMLElement | null} */ (form.querySelector(".asked"));
const sheet = asked?.closest(".as-read");
if (asked && sheet) sheet.scrollLeft += asked.getBoundingClientRect().right - sheet.getBoundingClientRect().right;
