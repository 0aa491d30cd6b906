// Presses "Join" for a person. A page that is only being loaded ahead of time, unseen, joins nothing.
const form = /** @type {HTMLFormElement} */ (document.getElementById("join"));
let pressed = false;

function press() {
  if (pressed || document.hidden) return;
  pressed = true;
  form.submit();
}

document.addEventListener("visibilitychange", press);
press();
