// What every game's calculator does: chips, folding, and keeping the next question in view.

import { unnamedSet } from "./hand.js";
import { all, answer, form, inputs, on } from "./form.js";
import { startKeypad } from "./keypad.js";
import { addPainter, edited, facts, goLive, redraw } from "./live.js";
import "./pickers.js";
import { addFacts } from "./reveal.js";
import "./share.js";

const KEYPAD_DEFAULTS = { firstField: () => null, otherCopies: () => [] };

// Once tiles are being tapped, who won and how fold into one button.
let folded = Boolean(inputs("t")[0].value);

export function startEntry(game) {
  addFacts(() => ({ won: facts.won, folded: folded && Boolean(answer("m") && answer("by")) }));
  addPainter(leaveRoomForDock);
  startKeypad({ ...KEYPAD_DEFAULTS, ...game });
  on("change", "[data-slots]", dropRivals);
  goLive();
  on("change", "input", showNextQuestion);
  form.addEventListener("answered", () => {
    showTiles();
    if (document.activeElement.type !== "text") all(".entry .objection").find(shown)?.scrollIntoView({ block: "nearest" });
  });
}

function dropRivals(chip) {
  const slots = chip.dataset.slots.split(" ");
  for (const other of inputs(chip.name)) {
    const rival = other.dataset.slots.split(" ").some((slot) => slots.includes(slot));
    if (other !== chip && (other.disabled || (rival && chip.checked))) other.checked = false;
  }
}

function leaveRoomForDock() {
  const height = document.querySelector(".dock").offsetHeight;
  document.documentElement.style.scrollPaddingBottom = `${height + 4}px`;
}

const shown = (part) => part.offsetHeight > 0;

const isOpen = (question) => !question.querySelector(".choice :checked:enabled");

function showNextQuestion(from) {
  if (from.type === "text") return;
  const after = (part) => from.compareDocumentPosition(part) === Node.DOCUMENT_POSITION_FOLLOWING;
  const next = all(".question").find((part) => shown(part) && after(part) && isOpen(part));
  next?.scrollIntoView({ block: "nearest" });
}

/** After a key: the hand, and then its waits or whatever is asked once it is complete. */
let following = false;

function showTiles() {
  if (!following) return;
  const question = document.getElementById("hand-card").parentElement;
  question.scrollIntoView({ block: "nearest" });
  const asked = all(".question:not(.kongs)").find((part) => shown(part) && part.offsetTop > question.offsetTop && isOpen(part));
  if (answer("x") && !unnamedSet()) asked?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("keyed", () => {
  const folding = !folded;
  folded = following = true;
  if (folding) redraw();
  requestAnimationFrame(showTiles);
});
on("click", ".entry", (_, { target }) => (following &&= Boolean(target.closest("[data-wait]"))));

on("click", ".keypad .button", () => document.dispatchEvent(new Event("keyed")));

on("click", "[data-unfold]", () => {
  folded = false;
  redraw();
});

// Leaving the settlement takes it off the history, or Back would reopen it without later edits.
let cameFromEntry = false;
on("click", "a[href='#result']", () => (cameFromEntry = true));
on("click", "[data-back]", (_, event) => {
  event.preventDefault();
  if (cameFromEntry) history.back();
  else location.replace("#");
});

// A second tap takes back an answer that need not be given.
const wasChecked = new WeakSet();
addPainter(() => {
  for (const radio of all("[data-optional]")) wasChecked[radio.checked ? "add" : "delete"](radio);
});
on("click", "[data-optional]", (radio) => {
  if (!wasChecked.has(radio)) return;
  radio.checked = false;
  edited();
});

document.addEventListener("click", ({ target }) => {
  for (const menu of all("details.menu[open]")) menu.open = menu.contains(target);
});
