// A finger that bounces taps twice, and the second tap lands on whatever the first has left there.
const BOUNCE = 400;
const FINGERTIP = 16;

/** Whether a tap is the bounce of an earlier one. */
export const isBounceOf = (earlier, { timeStamp, x, y }) =>
  Boolean(earlier) &&
  timeStamp - earlier.timeStamp < BOUNCE &&
  Math.hypot(x - earlier.x, y - earlier.y) < FINGERTIP;

let guarded;

/** For a tap that takes its own button away. */
export function ignoreBounceOf(tap) {
  guarded = tap;
}

addEventListener(
  "click",
  (tap) => {
    if (!tap.detail || !isBounceOf(guarded, tap)) return;
    tap.preventDefault();
    tap.stopPropagation();
  },
  true,
);
