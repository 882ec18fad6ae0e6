// The hand in play. Until a winner is chosen, each event goes to the table as it is tapped, and
// other phones' events come in. An event with an id is shared; one without is this phone's own.
import { events, nameOf, names, readEvent, setEvents, writeEvent } from "../../scoring/events.js";
import { set } from "../../scoring/refill.js";
import { startSteps, takeInEvents } from "../../scoring/undo.js";
import { answer, on } from "../../web/form.js";
import { edited } from "../../web/live.js";
import { newId } from "../../web/storage.js";
import { table } from "../news.js";
import { items } from "../outbox/record.js";
import { newItem, post } from "../outbox/sending.js";
import {
  isBehind,
  isCurrent,
  isUndoing,
  lastWaitingHand,
  setup,
  tableStakes,
  termsAt,
  turnAt,
} from "./draft.js";

const words = document.getElementById("slot").dataset;

/** This hand's commands that the table has yet to acknowledge, oldest first. */
export const unsent = (...types) =>
  items().filter(({ type, args }) => types.includes(type) && args.hand === answer("id"));

/** What others tap while an undone hand is being entered again is no part of it. */
function isShared() {
  if (isUndoing() || answer("redoes")) return false;
  return isBehind() ? answer("after") === lastWaitingHand().args.id : isCurrent();
}

function itemFor(type, args, label) {
  const place = { hand: answer("id"), after: answer("after"), setup, seen: table().version };
  return newItem(type, { ...args, ...place }, { label });
}

/** The shared events as taps: a set, and then the 跑 or 提 that names it. */
const tapsOf = (list) =>
  list.flatMap(({ id, fourth, fourthId, ...set }) => [
    ...(id ? [{ id, token: writeEvent(set), on: "" }] : []),
    ...(id && fourth && fourthId ? [{ id: fourthId, token: fourth, on: id }] : []),
  ]);

/** Whether this hand follows one that is waiting, so that the table's taps are not its own. */
const isAhead = () => items().some(({ isHand, args }) => isHand && args.id === answer("after"));

const find = (id, taps) => taps.find((tap) => tap.id === id);

/** The table's taps, as they will be once the outbox is through. */
function expectedTaps() {
  const queued = (type) => unsent(type).map(({ args }) => args);
  const { taps, untapped } = isAhead() ? { taps: [], untapped: [] } : table();
  const isGone = (id) => untapped.includes(id) || find(id, queued("untap"));
  return [...taps, ...queued("tap").filter(({ id }) => !find(id, taps))]
    .filter((tap) => !isGone(tap.id) && !isGone(tap.on))
    .map((tap) => find(tap.id, queued("name_tap").reverse()) ?? tap);
}

function labelOf(tap, taps) {
  const event = readEvent(tap.on ? find(tap.on, taps).token : tap.token);
  return `${names[event.seat]} ${nameOf({ ...event, fourth: tap.on ? tap.token : undefined })}`;
}

/** `idFor` is given each event's id, and gives the one that it is to have. */
export function changeIds(idFor) {
  const fourthOf = ({ fourth, fourthId }) => fourth && idFor(fourthId);
  setEvents(events().map((each) => ({ ...each, id: idFor(each.id), fourthId: fourthOf(each) })));
}

/** For a hand that has come back into the entry: those of its taps that never left are its own. */
export function ownWhatTheTableLacks() {
  const { taps, untapped } = table();
  changeIds((id) => (find(id, taps) || untapped.includes(id) ? id : undefined));
}

/** Turns what was just done to the events into taps for the table. */
export function passOn() {
  if (!isShared()) return;
  const expected = expectedTaps();
  // An event that was taken back and restored is a new one.
  changeIds((id) => (find(id, expected) ? id : !answer("w") && newId()));
  const taps = tapsOf(events());
  const removed = expected.filter(({ id }) => !find(id, taps));
  const added = taps.filter(({ id }) => !find(id, expected));
  const isNamed = (tap) => !answer("w") && find(tap.id, expected)?.token !== tap.token;
  const named = taps.filter((tap) => !added.includes(tap) && isNamed(tap));
  const made = [
    ...removed.map((tap) =>
      itemFor("untap", { id: tap.id }, words.removed + labelOf(tap, expected)),
    ),
    ...added.map((tap) => itemFor("tap", tap, labelOf(tap, taps))),
    ...named.map((tap) => itemFor("name_tap", tap, labelOf(tap, taps))),
  ];
  if (made.length) post(...made);
}

/** Lays the table's events into the entry, keeping the faces named here and this phone's own. */
function eventsFrom(taps, mine) {
  const shared = taps
    .filter((tap) => !tap.on)
    .map(({ id, token }) => {
      const [here, four] = [find(id, mine), taps.find((tap) => tap.on === id)];
      const own = here && !here.fourthId ? here.fourth : undefined;
      const set = answer("w") && here?.tiles.length ? here : readEvent(token);
      return { ...set, id, fourth: four?.token ?? own, fourthId: four?.id };
    });
  return [...shared, ...mine.filter(({ id }) => !id)];
}

/** For an entry that has just been filled in: the table knows the order of its taps. */
export function replayEvents() {
  if (!isShared() || answer("w") || events().some(({ id }) => !id)) return;
  const [taps, mine] = [expectedTaps(), events()];
  setEvents([]);
  startSteps();
  for (let count = 1; count <= taps.length; count++) {
    takeInEvents(eventsFrom(taps.slice(0, count), mine));
  }
}

export function takeInTaps() {
  const written = (list) => list.map(writeEvent).sort().join();
  const merged = eventsFrom(expectedTaps(), events());
  if (written(merged) !== written(events())) takeInEvents(merged);
}

/** Once a winner is chosen these are left alone, and the save asks about any that then change. */
export function takeInTerms() {
  if (answer("w")) return;
  const [told, stakes] = [answer("stakes").split("-"), tableStakes()];
  stakes.forEach((stake, seat) => {
    if (stake !== told[seat]) set({ [`s${seat}`]: stake === "0" ? "" : stake });
  });
  const turn = unsent("dealer").length ? {} : turnAt(table());
  set({ ...turn, ...termsAt(table()), stakes: stakes.join("-") });
}

export function passOnDealer() {
  if (!isShared() || answer("w")) return;
  const turn = { seat: answer("d"), streak: answer("k") };
  post(itemFor("dealer", turn, words.newDealer + names[turn.seat]));
}

document.addEventListener("entered", passOn);
document.addEventListener("dealt", passOnDealer);

// A side stake belongs to a person and to no hand, so it goes to the table whatever is waiting.
on("change", "[data-staker]", (input) => {
  const args = { player: answer("seating")[input.dataset.staker], stake: input.value };
  const label = `${input.getAttribute("aria-label")} ${input.value || 0}`;
  if (answer("stakes")) post(newItem("side_stake", args, { label }));
});

// An event that the table will not have must not stay in this phone's figures.
document.addEventListener("discarding", ({ detail: { item } }) => {
  if (item.type !== "tap") return;
  const three = (event) => ({ ...event, fourth: undefined, fourthId: undefined });
  const left = events().filter((event) => event.id !== item.args.id);
  takeInEvents(left.map((event) => (event.fourthId === item.args.id ? three(event) : event)));
  edited();
});
