// Makes and finds elements. Strings are never read as HTML.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Makes an element: h("p.note", {role: "alert"}, "words")
 * @param {string} selector
 * @param {Record<string, unknown> | null} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ").trim();
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/** @param {HTMLElement} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  element.textContent = "";
  for (const child of children.flat()) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

/** @param {ParentNode} root @param {string} selector */
export const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @param {ParentNode} root @param {string} selector */
export const one = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
export const tapped = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

/** @param {number | string} points */
export const signed = (points) => String(points).replace("-", "−");

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
