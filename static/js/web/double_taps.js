// One tap does one thing. The second half of a double tap does nothing, whatever is under the finger
// by then, even on a page that the first half has opened. Only keys that are typed on may repeat.
const BOUNCE = 350;
const FINGERTIP = 24;
const REPEATS = "[data-key], [data-undo], input:not([type]), textarea";

let last;
let isBouncing = false;

function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** When the finger moved, and not when a busy page got round to it. */
const timeOf = ({ timeStamp }) => Date.now() - (performance.now() - timeStamp);
const repeats = ({ target }) => Boolean(target.closest?.(REPEATS));

function isBounce(event) {
  if (!last || (last.repeats && repeats(event))) return false;
  const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < FINGERTIP;
  return isNear && Math.abs(timeOf(event) - last.at) < BOUNCE;
}

function heed(event) {
  if (event.type === "pointerdown") isBouncing = isBounce(event);
  // A keyboard's click has no count, and a script's is not trusted.
  if (!event.isTrusted || (event.type === "click" && !event.detail)) return;
  if (isBouncing) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "pointerup") {
    last = { at: timeOf(event), x: event.clientX, y: event.clientY, repeats: repeats(event) };
  }
}

export function guardAgainstDoubleTaps() {
  const recall = () => {
    last = stored((storage) => JSON.parse(storage.getItem("last-tap")));
  };
  recall();
  addEventListener("pageshow", ({ persisted }) => persisted && recall());
  addEventListener("pagehide", () =>
    stored((storage) => storage.setItem("last-tap", JSON.stringify(last))),
  );
  for (const type of ["pointerdown", "mousedown", "pointerup", "click"]) {
    addEventListener(type, heed, true);
  }
}
