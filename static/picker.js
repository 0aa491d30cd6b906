// Submits a picker when it changes, unless htmx has loaded and will do so.
addEventListener("change", ({ target }) => {
  if (!("htmx" in window)) /** @type {Element} */ (target).closest(/** @type {"form"} */ ("form.picker"))?.submit();
});
