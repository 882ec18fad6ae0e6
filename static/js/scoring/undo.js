// What was entered, in the order of the taps, so that it can be taken back. It outlasts a reload.
//
// A step has an event as it `was` and is `now` (either may be missing), or the earlier `values` of
// some inputs. One that was made on the keypad has the seat whose hand it was `keyed` into.
import { all, inputs, on, setAnswer } from "../web/form.js";
import { edited, remembered } from "../web/live.js";
import { events, keyedSeat, setEvents, writeEvent } from "./events.js";
import { readTiles, writeTiles } from "./tiles.js";

const tileFields = all(".hand-card .typed input, [data-other-hand]");
const keyOf = (event) => writeEvent({ ...event, id: undefined, fourthId: undefined });
const placeOf = (event, list) => list.map(keyOf).lastIndexOf(keyOf(event));
const isSameSet = (one, other) =>
  ["name", "seat", "type", "feeder", "birds"].every((part) => one[part] === other[part]);

/** Whether the order of the taps came with the page, and did not have to be guessed. */
export const knowsTheOrder = Boolean(remembered.steps);
remembered.steps = remembered.steps ?? stepsBetween([], events());

export const steps = () => remembered.steps;
/** The step that 撤销 has just taken back, which can be put back. */
export const undoneStep = () => remembered.undone;

function without(list, others) {
  const left = [...others];
  return list.filter((event) => placeOf(event, left) < 0 || !left.splice(placeOf(event, left), 1));
}

function stepsBetween(before, after) {
  const gone = without(before, after);
  const came = without(after, before).flatMap((now) => {
    const changed = gone.findIndex((was) => isSameSet(was, now));
    if (changed >= 0) return [{ was: gone.splice(changed, 1)[0], now }];
    const three = { ...now, fourth: undefined };
    return now.fourth ? [{ now: three }, { was: three, now }] : [{ now }];
  });
  return [...gone.map((was) => ({ was })), ...came];
}

export function addSteps(...more) {
  steps().push(...more);
  remembered.undone = undefined;
}

/** Makes a change that can be taken back. */
export function change(make, isKeyed = false) {
  const [before, typed] = [events(), tileFields.map(({ name, value }) => [name, value])];
  make();
  const values = typed.filter(([, value], place) => value !== tileFields[place].value);
  const made = [...stepsBetween(before, events()), ...(values.length ? [{ values }] : [])];
  addSteps(...made.map((step) => (isKeyed ? { ...step, keyed: keyedSeat() } : step)));
  finish();
}

/** For events as another phone has left them. */
export function takeInEvents(list) {
  const made = stepsBetween(events(), list);
  if (made.length) addSteps(...made);
  setEvents(list);
}

/** For an entry that has been filled in at once. The events' own order stands in for the taps'. */
export function startSteps() {
  Object.assign(remembered, { steps: stepsBetween([], events()), undone: undefined });
}

/** A table listens for "entered", to pass events on to the other phones. */
function finish() {
  document.dispatchEvent(new Event("entered"));
  edited();
}

const stillHolds = ({ now }) => !now || placeOf(now, events()) >= 0;
const isDealerStep = ({ values }) => values?.[0][0] === "d";
const onlyNames = ({ was, now }) => was && now && was.fourth === now.fourth;

/** What 撤销 would take back: an event or a change of dealer, and never a tile. */
export const lastStep = () =>
  steps()
    .filter((step) => (step.values ? isDealerStep(step) : !onlyNames(step) && stillHolds(step)))
    .pop();

function revertEvent({ was, now }) {
  const list = events();
  if (!now) list.splice(was.index, 0, { ...was, id: undefined, fourthId: undefined });
  else if (!was) list.splice(placeOf(now, list), 1);
  else {
    const event = list[placeOf(now, list)];
    if (was.fourth !== event.fourth) event.fourthId = undefined;
    Object.assign(event, { tiles: was.tiles, fourth: was.fourth });
  }
  setEvents(list);
}

/** Takes a step back, and gives the one that would make it again. */
function revert(step) {
  remembered.steps = steps().filter((other) => other !== step);
  if (!step.values) {
    revertEvent(step);
    return { was: step.now, now: step.was };
  }
  const present = new FormData(inputs(step.values[0][0])[0].form);
  for (const [name, value] of step.values) setAnswer(inputs(name), value ? [value] : []);
  if (isDealerStep(step)) document.dispatchEvent(new Event("dealt"));
  return { values: step.values.map(([name]) => [name, present.get(name)]) };
}

/** The tiles' steps are gone after typing, or in a link: the usual order then stands in. */
function takeBackLastTile(handField) {
  const candidates = [...inputs("x"), handField, ...all("[data-first-tile]")];
  const isOwn = (field) => field.name !== "x" || handField.name === "t";
  const field = candidates.find((each) => each.value && !each.disabled && isOwn(each));
  if (field) field.value = writeTiles((readTiles(field.value) ?? []).slice(0, -1));
}

/** ⌫ takes back only what was keyed into the hand that is in sight. */
export function backspace(handField) {
  const isOfThisHand = ({ keyed, values }) =>
    values
      ? values.some(([name]) => name === handField.name || !/^t\d?$/.test(name))
      : keyed === keyedSeat();
  const step = steps()
    .filter((each) => each.keyed !== undefined && isOfThisHand(each) && stillHolds(each))
    .pop();
  if (step) revert(step);
  else takeBackLastTile(handField);
  finish();
}

on("click", "[data-undo-step]", () => {
  const step = lastStep();
  if (!step) return;
  remembered.undone = { step, inverse: revert(step) };
  finish();
});

on("click", "[data-redo-step]", () => {
  const { step, inverse } = undoneStep();
  if (stillHolds(inverse)) revert(inverse);
  addSteps(step);
  finish();
});

on("input", ".typed input", () => {
  remembered.steps = steps().filter((step) => !step.values || isDealerStep(step));
});
