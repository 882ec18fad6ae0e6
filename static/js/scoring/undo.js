// Taking back tiles and events, in the order in which they were entered.

import { dropEvent, events, setEvents, winnersSets } from "./events.js";
import { all, answer, inputs, on } from "../web/form.js";
import { edited } from "../web/live.js";
import { readTiles, writeTiles } from "./tiles.js";

const fields = [...inputs("x"), ...inputs("t"), ...all("[data-first-tile]")];
const earlier = [];

/** Makes a change that can be taken back. */
export function change(make) {
  earlier.push({ events: events(), values: fields.map((field) => field.value) });
  make();
  finish();
}

/** A table listens for "entered", to pass events on to the other phones. */
function finish() {
  document.dispatchEvent(new Event("entered"));
  edited();
}

/** After another phone's change, all that can be taken back is the last event on the table. */
export function rewindTo(list) {
  forgetChanges();
  if (list) earlier.push({ events: list, values: fields.map((field) => field.value) });
}

export const forgetChanges = () => (earlier.length = 0);

/** The events as they were before the last change, if that is known. */
export const earlierEvents = () => earlier[earlier.length - 1]?.events;

function undo() {
  const before = earlier.pop();
  if (before) {
    setEvents(before.events);
    fields.forEach((field, index) => (field.value = before.values[index]));
  } else {
    takeBackLast();
  }
  finish();
}

/** After a reload or typing, the order of entry is gone: the usual order stands in for it. */
function takeBackLast() {
  const [winning, hand, first] = fields.map((field) => (field.value && !field.disabled ? field : null));
  const last = (answer("w") ? winnersSets() : events()).pop();
  const field = winning ?? hand ?? (last ? null : first);
  if (field) field.value = writeTiles((readTiles(field.value) ?? []).slice(0, -1));
  else if (last) dropEvent(last.index);
}

on("click", "[data-undo]", undo);
on("input", ".typed input", forgetChanges);
