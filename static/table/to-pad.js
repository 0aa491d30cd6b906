// Redirects from the plain form to the pad, if this browser can run it.
// Keep the `?.` and `??`: a browser too old for the pad must fail to parse this, and stay.
const pad = document.querySelector("script[data-pad]")?.getAttribute("data-pad") ?? "";
if (pad) location.replace(pad);
