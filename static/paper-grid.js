// While a paper game is typed: Enter goes to the next cell, and each column's sum shows, to check against the paper.
const form = /** @type {HTMLFormElement} */ (document.getElementById("paper"));
const cells = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name^=cell-]")]);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const foot = form.querySelector("tfoot");

form.addEventListener("keydown", (event) => {
  const at = cells.indexOf(/** @type {HTMLInputElement} */ (event.target));
  if (event.key !== "Enter" || at < 0) return;
  event.preventDefault();
  (cells[at + 1] || field("date")).focus();
});

function addUp() {
  const sums = [...form.querySelectorAll("tfoot td")];
  sums.forEach((sum, seat) => {
    const typed = cells
      .filter((_, at) => at % sums.length === seat)
      .map((cell) => cell.value.trim().replace("−", "-"))
      .filter((text) => /\d/.test(text));
    const total = field("running").checked ? Number(typed.pop() || 0) : typed.reduce((a, b) => a + Number(b), 0);
    sum.textContent = Number.isInteger(total) ? String(total).replace("-", "−") : "?";
  });
}

if (foot) {
  foot.hidden = false;
  form.addEventListener("input", addUp);
  addUp();
}
