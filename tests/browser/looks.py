"""What every screen must pass."""

from axe_playwright_python.sync_playwright import Axe

# Dark mode changes only colours, so no other rule could find anything new there.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# axe leaves this rule off unless asked.
LABELS = {"label-content-name-mismatch": {"enabled": True}}
VIOLATIONS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
  .filter((control) => !control.closest("[inert]") && control.checkVisibility({ visibilityProperty: true }))
  .filter((control) => getComputedStyle(control).display !== "inline")  // a link within a sentence
  .map((control) => [control, (control.closest("label") || control).getBoundingClientRect()])
  .filter(([, box]) => box.width > 1 && (box.width < 43.5 || box.height < 43.5))
  .map(([control, box]) => `${control.outerHTML.slice(0, 80)} is ${box.width}x${box.height}`)"""
OVERFLOW = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"


def assert_sound(page):
    """axe-core finds nothing in light or dark, targets are 44 px, and 200% text fits 320 px."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for scheme, options in (("dark", {"runOnly": COLOUR_RULES}), ("light", {"rules": LABELS})):
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate(VIOLATIONS, options)
        assert violations == [], (scheme, violations)
    assert page.evaluate(SMALL_TARGETS) == []
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": size["height"]})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate(OVERFLOW) <= 0, page.url
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(size)
