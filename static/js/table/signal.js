// Whether the table can be reached, and asking it for news while the page is in sight.
// The body's data-signal is "none" while it cannot.
import { all } from "../web/form.js";

const PAUSE = 1500;
const { drawnAt } = document.getElementById("outbox").dataset;

/** When this page's figures were last known to be the table's. A kept page may be hours old. */
let heardAt = new Date(drawnAt);
let misses = 0;

export const hasSignal = () => document.body.dataset.signal !== "none";

function setSignal(isThere) {
  if (isThere) heardAt = new Date();
  if (isThere === hasSignal()) return;
  const isToday = heardAt.toDateString() === new Date().toDateString();
  const time = heardAt.toLocaleString(document.documentElement.lang, {
    ...(isToday ? {} : { month: "numeric", day: "numeric" }),
    hour: "2-digit",
    minute: "2-digit",
  });
  for (const place of all("[data-heard-at]")) place.textContent = time;
  document.body.dataset.signal = isThere ? "some" : "none";
  document.dispatchEvent(new Event("signal"));
}

/** One lost poll is nothing to show, unless the page has yet to hear anything. */
export function heard(isAnswer) {
  misses = isAnswer ? 0 : misses + 1;
  const isOld = Date.now() - heardAt > 2 * PAUSE;
  if (isAnswer || misses > 1 || isOld) setSignal(isAnswer);
}

export const lostSignal = () => setSignal(false);

export function poll(ask) {
  let isAsking = false;
  const visibly = async () => {
    if (document.hidden || isAsking) return;
    isAsking = true;
    await ask().finally(() => {
      isAsking = false;
    });
  };
  setInterval(visibly, PAUSE);
  document.addEventListener("visibilitychange", visibly);
  // A page that the service worker kept must say at once that it is old.
  if (navigator.serviceWorker?.controller) visibly();
}

addEventListener("offline", lostSignal);
