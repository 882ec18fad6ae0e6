// The hand in play. Until a winner is chosen, each event goes to the table as it is tapped, and
// other phones' events come in. An event with an id is shared; one without is this phone's own.
import { events, nameOf, names, readEvent, setEvents, writeEvent } from "../scoring/events.js";
import { startSteps, takeInEvents } from "../scoring/undo.js";
import { all, answer, on } from "../web/form.js";
import { edited } from "../web/live.js";
import { newId } from "../web/storage.js";
import { handsWaiting, isCurrent, isRedone, set, setup, table, turnAt } from "./draft.js";
import { changeItems, items, newItem, phone } from "./outbox.js";

const words = document.getElementById("slot").dataset;

const tapIn = (item) => Object.fromEntries(item.fields);
const isOfThisHand = (item) =>
  item.kind === "tap" && !answer("blind") && Number(tapIn(item).round) === Number(answer("round"));

/** This hand's items that the table has yet to acknowledge, oldest first. */
export const unsentTaps = () => items().filter(isOfThisHand);
const queued = () => unsentTaps().map(tapIn);

/** Behind a hand that is waiting, events stay in the entry, and are shared once it has gone. */
const isShared = () => isCurrent() && !answer("blind") && !isRedone() && !handsWaiting().length;

function itemFor(tap, label) {
  const fields = { ...tap, phone, setup, round: Number(answer("round")), seen: table().version };
  return newItem({ kind: "tap", path: "play/", fields: Object.entries(fields), label });
}

const send = (taps) => taps.length && changeItems((list) => [...list, ...taps]);

/** The shared events as rows: a set, and then the 跑 or 提 that names it. */
const rowsOf = (list) =>
  list.flatMap(({ id, fourth, fourthId, ...set }) => [
    ...(id ? [{ id, token: writeEvent(set), on: "" }] : []),
    ...(id && fourth && fourthId ? [{ id: fourthId, token: fourth, on: id }] : []),
  ]);

/** The table's rows, as they will be once the queue is through. */
function expectedRows() {
  const [queue, known] = [queued(), table().rows];
  const isNew = (tap) => tap.token && !tap.names && !known.some(({ id }) => id === tap.id);
  const named = (row) => queue.filter(({ id, names }) => names && id === row.id).pop() ?? row;
  const rows = [...known, ...queue.filter(isNew)].map((row) => ({
    ...row,
    token: named(row).token,
  }));
  const gone = (id) => [...rows, ...queue].some((row) => row.id === id && (row.undone || row.undo));
  return rows.filter((row) => !gone(row.id) && !gone(row.on));
}

function labelOf(row, rows) {
  const event = readEvent(row.on ? rows.find(({ id }) => id === row.on).token : row.token);
  return `${names[event.seat]} ${nameOf({ ...event, fourth: row.on ? row.token : undefined })}`;
}

/** Turns what was just done to the events into taps for the table. */
export function passOn() {
  if (!isShared()) return;
  const expected = expectedRows();
  const find = (id, rows) => rows.find((row) => row.id === id);
  // An event that was taken back and restored is a new one.
  const idFor = (id) => {
    if (find(id, expected)) return id;
    return answer("w") ? undefined : newId();
  };
  setEvents(
    events().map((each) => ({ ...each, id: idFor(each.id), fourthId: idFor(each.fourthId) })),
  );
  const rows = rowsOf(events());
  const removed = expected.filter(({ id }) => !find(id, rows));
  const added = rows.filter(({ id }) => !find(id, expected));
  const isNamed = (row) => !answer("w") && find(row.id, expected)?.token !== row.token;
  const named = rows.filter((row) => !added.includes(row) && isNamed(row));
  send([
    ...removed.map((row) =>
      itemFor({ id: row.id, undo: 1 }, words.removed + labelOf(row, expected)),
    ),
    ...added.map((row) => itemFor(row, labelOf(row, rows))),
    ...named.map((row) => itemFor({ ...row, names: 1 }, labelOf(row, rows))),
  ]);
}

/** Lays the table's events into the entry, keeping the faces named here and this phone's own. */
function eventsFrom(rows, mine) {
  // A saved hand that is being put right can hold events whose own taps never left.
  const wasNeverSent = (id) => answer("w") && !table().rows.some((row) => row.id === id);
  const isOwn = (id) => !id || (wasNeverSent(id) && !rows.some((row) => row.id === id));
  const shared = rows
    .filter((row) => !row.on)
    .map(({ id, token }) => {
      const here = mine.find((event) => event.id === id);
      const four = rows.find((row) => row.on === id);
      const own = here && isOwn(here.fourthId) ? here.fourth : undefined;
      const set = answer("w") && here?.tiles.length ? here : readEvent(token);
      return { ...set, id, fourth: four?.token ?? own, fourthId: four?.id };
    });
  return [...shared, ...mine.filter((event) => isOwn(event.id))];
}

/** For an entry that has just been filled in: the table knows the order of its taps. */
export function replayEvents() {
  if (!isShared() || answer("w") || events().some(({ id }) => !id)) return;
  const [rows, mine] = [expectedRows(), events()];
  setEvents([]);
  startSteps();
  for (let count = 1; count <= rows.length; count++) {
    takeInEvents(eventsFrom(rows.slice(0, count), mine));
  }
}

export function takeInRows() {
  const written = (list) => list.map(writeEvent).sort().join();
  const merged = eventsFrom(expectedRows(), events());
  if (written(merged) !== written(events())) takeInEvents(merged);
}

/** Once a winner is chosen these are left alone, and the save asks about them. */
export function takeInStakesAndDealer() {
  const now = table();
  if (answer("w")) return;
  if (!queued().some((tap) => tap.dealer)) set(turnAt(now));
  if (answer("stakes") === now.stakes || queued().some((tap) => tap.staker)) return;
  const told = answer("stakes").split("-");
  now.stakes.split("-").forEach((stake, seat) => {
    if (stake !== told[seat]) set({ [`s${seat}`]: stake === "0" ? "" : stake });
  });
  set({ stakes: now.stakes });
}

export function passOnDealer() {
  if (!isShared() || answer("w")) return;
  const tap = { id: newId(), dealer: answer("d"), streak: answer("k") };
  send([itemFor(tap, words.newDealer + names[tap.dealer])]);
}

document.addEventListener("entered", passOn);
document.addEventListener("dealt", passOnDealer);

function passOnStake(input) {
  if (!isShared() || !answer("stakes")) return;
  const tap = { id: newId(), staker: input.dataset.staker, stake: input.value };
  send([itemFor(tap, `${input.getAttribute("aria-label")} ${input.value || 0}`)]);
}

/** Those that were changed here while nothing could be shared. */
export function passOnStakes() {
  const told = answer("stakes").split("-");
  const isChanged = ({ value, dataset }) => (value || "0") !== told[dataset.staker];
  all("[data-staker]").filter(isChanged).forEach(passOnStake);
}

on("change", "[data-staker]", passOnStake);

// An event that the table will not have must not stay in this phone's figures.
document.addEventListener("discarding", ({ detail: { item } }) => {
  const { id, undo, names } = item.kind === "tap" ? tapIn(item) : {};
  if (!id || undo || names) return;
  const three = (event) => ({ ...event, fourth: undefined, fourthId: undefined });
  const left = events().filter((event) => event.id !== id);
  takeInEvents(left.map((event) => (event.fourthId === id ? three(event) : event)));
  edited();
});
