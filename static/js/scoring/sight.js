// Scrolls as little as brings a part into sight, clear of the dock and of any pinned row.

/** Safari before 14.5 scrolls with no regard for scroll-padding. It has no scroll-margin either. */
const HEEDS_PADDING = CSS.supports("scroll-margin-top", "0");

let prepare = () => {};

/** `measure` sets the page's scroll padding. */
export function beforeScrolling(measure) {
  prepare = measure;
}

export function bringIntoSight(part) {
  if (!part) return;
  prepare();
  if (HEEDS_PADDING) part.scrollIntoView({ block: "nearest" });
  else if (part.offsetHeight) scrollBy(0, distanceTo(part));
}

export function bringToTheTop(part) {
  prepare();
  const pinned = Number.parseFloat(document.documentElement.style.scrollPaddingTop);
  scrollBy(0, part.getBoundingClientRect().top - pinned);
}

function distanceTo(part) {
  const { top, bottom } = part.getBoundingClientRect();
  const { scrollPaddingTop, scrollPaddingBottom } = document.documentElement.style;
  const toTop = top - (Number.parseFloat(scrollPaddingTop) || 0);
  const toBottom = bottom + (Number.parseFloat(scrollPaddingBottom) || 0) - innerHeight;
  // Between these two distances the part is wholly in sight, or else fills the screen.
  return Math.max(Math.min(toTop, toBottom), Math.min(0, Math.max(toTop, toBottom)));
}
