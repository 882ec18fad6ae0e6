// What every game's calculator does with taps that are not tiles or events.

import "./claim.js";
import "./customs.js";
import { follow, isOpen } from "./follow.js";
import { all, inputs, on } from "../web/form.js";
import { card } from "./hand.js";
import { startKeypad } from "./keypad.js";
import { showLastStep } from "./last_step.js";
import { addPainter, edited, facts, goLive, isAnAnswer, redraw } from "../web/live.js";
import "./pickers.js";
import "./result.js";
import { addFacts } from "../web/reveal.js";
import "../web/share.js";
import { bringIntoSight } from "./sight.js";

export function startEntry(game) {
  addFacts(() => ({ won: facts.won }));
  if (card) startKeypad({ firstField: () => null, otherCopies: () => [], ...game });
  showLastStep(game.labelOf);
  on("change", "[data-slots]", dropRivals);
  foldWhatIsAnswered();
  allowTakingBack();
  leaveNoTrail();
  closeMenus();
  clearOldObjections();
  // These two come last, as they act on a change once everything above has.
  goLive();
  follow();
}

function dropRivals(chip) {
  const slots = chip.dataset.slots.split(" ");
  for (const other of inputs(chip.name)) {
    const rival = other.dataset.slots.split(" ").some((slot) => slots.includes(slot));
    if (other !== chip && (other.disabled || (rival && chip.checked))) other.checked = false;
  }
}

/** Who won and how fold into one line, until that is tapped. */
function foldWhatIsAnswered() {
  let unfolded = false;
  const unfold = (value) => {
    if (unfolded === value) return;
    unfolded = value;
    redraw();
  };
  addFacts(() => ({ unfolded }));
  for (const type of ["refilled", "keyed"]) document.addEventListener(type, () => unfold(false));
  // The answer that it already had closes it too.
  on("click", "[name=by]", () => setTimeout(() => unfold(false)));
  on("click", "[data-unfold]", () => unfold(true));
}

/** A second tap takes back an answer that need not be given. */
function allowTakingBack() {
  let checked = [];
  addPainter(() => (checked = all("[data-optional]:checked")));
  on("click", "[data-optional]", (radio) => {
    if (!checked.includes(radio)) return;
    radio.checked = false;
    edited();
  });
}

/** Leaving the settlement takes it off the history, or Back would reopen it without later edits. */
function leaveNoTrail() {
  let cameFromEntry = false;
  on("click", "a[href='#result']", () => (cameFromEntry = true));
  on("click", "[data-back]", (_, event) => {
    event.preventDefault();
    if (cameFromEntry) history.back();
    else location.replace("#");
  });
  on("click", "[data-still-open]", (link, event) => {
    event.preventDefault();
    if (location.hash) document.querySelector("[data-back]").click();
    bringIntoSight(all("[data-needed]").find(isOpen) ?? document.querySelector(link.hash));
  });
}

/** An answer brings only the objections that it has. */
function clearOldObjections() {
  on("htmx:beforeSwap", "#entry", (_, { detail }) => {
    if (!isAnAnswer(detail.xhr)) return;
    for (const place of all(".objections:not(:empty)")) place.replaceChildren();
  });
}

function closeMenus() {
  document.addEventListener("click", ({ target }) => {
    for (const menu of all("details.menu[open]")) {
      menu.open = menu.contains(target) && !target.matches("[aria-current]");
    }
  });
}
