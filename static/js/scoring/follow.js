// Keeps what comes next in sight, so that a small screen needs no scrolling by hand.

import { all, answer, form, on } from "../web/form.js";
import { card, unnamedSet } from "./hand.js";
import { addPainter } from "../web/live.js";
import { bringIntoSight } from "./sight.js";

/** Whether the keypad was the last thing tapped. */
let keying = false;

const shown = (part) => part.offsetHeight > 0;

function openQuestionAfter(part, selector) {
  const after = (other) => part.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_FOLLOWING;
  const open = (question) => !question.querySelector(".choice :checked:enabled");
  return all(selector).find((question) => shown(question) && after(question) && open(question));
}

/** The hand with its waits, and then whatever is asked once it is complete. */
function showTiles() {
  if (!keying || !shown(card)) return;
  bringIntoSight(card.parentElement);
  if (!answer("x") || unnamedSet()) return;
  // A dispute opens with the keypad, so how the hand was won may still be unanswered.
  bringIntoSight(
    openQuestionAfter(answer("by") ? card : form.firstElementChild, ".question:not(.kongs)"),
  );
}

function leaveRoomForDock() {
  const height = document.querySelector(".dock").offsetHeight;
  const pinned = Math.max(0, ...all(".pinned-row").map((row) => row.offsetHeight));
  const { style } = document.documentElement;
  style.scrollPaddingBottom = `${height + 4}px`;
  style.scrollPaddingTop = `${pinned + 4}px`;
}

export function follow() {
  addPainter(leaveRoomForDock);
  leaveRoomForDock();
  if (answer("about") === "win" && shown(card)) bringIntoSight(card.parentElement);
  form.addEventListener("answered", leaveRoomForDock);
  on("change", "input[type]", (input) => bringIntoSight(openQuestionAfter(input, ".question")));
  on(
    "click",
    ".entry",
    (_, { target }) => (keying = keying && Boolean(target.closest("[data-wait]"))),
  );
  document.addEventListener("keyed", () => {
    keying = true;
    requestAnimationFrame(showTiles);
  });
  form.addEventListener("answered", () => {
    showTiles();
    if (document.activeElement.type !== "text")
      bringIntoSight(all(".entry .objection").find(shown));
  });
}
