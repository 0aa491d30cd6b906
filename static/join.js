// Presses "Join" once the page is visible, so that preloading it joins nothing.
const form = /** @type {HTMLFormElement} */ (document.getElementById("join"));
let pressed = false;

function press() {
  if (pressed || document.hidden) return;
  pressed = true;
  form.submit();
}

document.addEventListener("visibilitychange", press);
press();
