// The result alone, at #result. A tap's answer has only a place for the claim box and the share
// card, which are fetched here once the result is opened.

import { on } from "../web/form.js";

const RETRY_PAUSE = 3000;
const WAITING = "#result-cards[hx-get]";

const waitingPlace = () => document.querySelector(WAITING);

/** The button that was tapped to share the hand before its text had come. */
let sharer;

function fetchCards() {
  if (location.hash === "#result" && waitingPlace()) htmx.trigger(waitingPlace(), "opened");
}

addEventListener("hashchange", () => {
  sharer = undefined;
  fetchCards();
});

on("htmx:load", "#result-cards", () => {
  if (waitingPlace()) return fetchCards();
  sharer?.click();
  sharer = undefined;
});

// A place that is still on the page after its request has not been filled.
on("htmx:afterRequest", WAITING, (place) => {
  place.querySelector("[role=alert]").hidden = false;
  setTimeout(fetchCards, RETRY_PAUSE);
});

on("click", "[data-copy=share-text]", (button) => {
  if (!waitingPlace()) return;
  sharer = button;
  document.getElementById("settlement").scrollIntoView({ block: "end" });
});
