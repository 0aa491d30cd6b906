// The plain form is for phones with no scripts, or too old for the pad's. This one can run them, so it gets the pad.
// Keep the `?.` and the `??`: a browser that can't read the pad's scripts must fail to read this one, and stay here.
const pad = document.querySelector("script[data-pad]")?.getAttribute("data-pad") ?? "";
if (pad) location.replace(pad);
