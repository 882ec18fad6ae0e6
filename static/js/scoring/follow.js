// Keeps what comes next in sight, so that a small screen needs no scrolling by hand.

import { all, answer, form, on } from "../web/form.js";
import { card, unnamedSet } from "./hand.js";
import { addPainter } from "../web/live.js";
import { beforeScrolling, bringIntoSight, bringToTheTop } from "./sight.js";

/** Whether the keypad was the last thing tapped. */
let keying = false;

const ANSWERED = "[type=radio]:checked:enabled, .choice :checked:enabled";

/** It reads no layout, which in the middle of a tap would cost a slow phone a frame. */
const shown = (part) => !part.closest("[data-when]:not(.on), .without-js");
export const isOpen = (question) => shown(question) && !question.querySelector(ANSWERED);

function openQuestionAfter(part, selector) {
  const after = (other) => part.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_FOLLOWING;
  return all(selector).find((question) => after(question) && isOpen(question));
}

function markOpenQuestions() {
  for (const question of all("[data-needed]")) question.classList.toggle("open", isOpen(question));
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

/** A kong changes the waits above its grid, which must stay under the thumb for the next one. */
function holdKongsStill() {
  let held;
  const topOf = (part) => part.getBoundingClientRect().top;
  on("click", ".entry", (_, { target }) => {
    const grid = target.closest("#kongs");
    held = grid && { grid, top: topOf(grid) };
  });
  form.addEventListener("answered", () => {
    if (held) scrollBy({ top: topOf(held.grid) - held.top, behavior: "instant" });
    held = undefined;
  });
}

export function follow() {
  holdKongsStill();
  addPainter(markOpenQuestions);
  markOpenQuestions();
  beforeScrolling(leaveRoomForDock);
  if (answer("about") === "win" && card && shown(card)) bringIntoSight(card.parentElement);
  on("change", "input[type]", (input) =>
    bringIntoSight(openQuestionAfter(input, ".question:not(.kongs):not(.others)")),
  );
  on("click", "[data-brings]", ({ dataset }) =>
    bringToTheTop(document.getElementById(dataset.brings)),
  );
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
    markOpenQuestions();
    showTiles();
    if (document.activeElement.type !== "text")
      bringIntoSight(all(".entry .objection").find(shown));
  });
}
