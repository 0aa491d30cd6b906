// Plain http has no clipboard API, but selecting the text and copying it still works there.
const button = /** @type {HTMLButtonElement} */ (document.getElementById("copy"));
const text = /** @type {HTMLTextAreaElement} */ (document.getElementById("text"));
const said = /** @type {HTMLElement} */ (document.getElementById("text-said"));

button.hidden = false;
button.addEventListener("click", () => {
  text.focus();
  text.setSelectionRange(0, text.value.length);
  const copied = document.execCommand("copy");
  said.textContent = copied ? "Copied. Paste it into a message." : "Press and hold the text to copy it.";
  if (copied) button.focus();
});
