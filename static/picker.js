// A choice shows at once. htmx does it in place if it has loaded, and otherwise the form is sent.
addEventListener("change", ({ target }) => {
  if (!("htmx" in window)) /** @type {Element} */ (target).closest(/** @type {"form"} */ ("form.picker"))?.submit();
});
