// Asks the table for news while the page is in sight, and says when it cannot.

const PAUSE = 1500;
let misses = 0;

export function poll(ask) {
  const visibly = () => document.hidden || ask();
  setInterval(visibly, PAUSE);
  document.addEventListener("visibilitychange", visibly);
}

/** `status` is 0 where no answer came. One lost request is nothing to show. */
export function heard(status) {
  // The link was replaced or the table deleted, and the page for that says so.
  if (status === 404) location.reload();
  misses = status === 200 || status === 204 ? 0 : misses + 1;
  document.getElementById("offline").hidden = misses < 2;
}
