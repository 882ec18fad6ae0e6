"""What a page must not have, for people who see or tap less well."""

from axe_playwright_python.sync_playwright import Axe

# A sheet's preview scrolls sideways within its own box.
STICKING_OUT = """[...document.querySelectorAll("body *")]
  .filter((x) => !x.closest("svg, .cells > table") && x.checkVisibility())
  .filter((x) => x.getBoundingClientRect().right > document.documentElement.clientWidth + 0.5)
  .map((x) => x.outerHTML.slice(0, 80))"""
FLEX_GAPS = """[...document.querySelectorAll("body *")]
  .filter((x) => {
    const {display, rowGap, columnGap} = getComputedStyle(x);
    return display.includes("flex") && (parseFloat(rowGap) || parseFloat(columnGap));
  })
  .map((x) => x.outerHTML.slice(0, 80))"""
TOO_SMALL = """[...document.querySelectorAll("a, button, summary, input, select, label.link")]
  .filter((x) => x.checkVisibility({visibilityProperty: true}))
  .map((x) => x.closest("label.check") ?? x)
  .filter((x) => {
    const {width, height} = x.getBoundingClientRect();
    return height < 43.5 || width < (x.matches(".keys *") ? 39.5 : 43.5);
  })
  .map((x) => x.outerHTML.slice(0, 80))"""


def axe_report(phone):
    results = Axe().run(phone.page)
    return results.generate_report() if results.violations_count else ""
