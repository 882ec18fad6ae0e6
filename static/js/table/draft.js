// The entry as a draft of the table's next hand: its own id, and the table as this phone found it.
import { events, readEvent, setEvents } from "../scoring/events.js";
import { startSteps } from "../scoring/undo.js";
import { answer, form, inputs, json, setAnswer } from "../web/form.js";
import { newId } from "../web/storage.js";
import { items, latestNews } from "./outbox.js";

/** The table as it was when this page was drawn, whose seats and names it shows. */
export const drawnFor = json("play");
export const setup = answer("setup");

export function table() {
  const news = latestNews();
  return news && news.version >= drawnFor.version ? news : drawnFor;
}

export function set(answers) {
  for (const [name, value] of Object.entries(answers)) {
    setAnswer(inputs(name), value === "" ? [] : [String(value)]);
  }
}

/** Puts a whole entry into the form. The game, its rules and the seats are the page's own. */
export function fill(fields) {
  const given = new URLSearchParams(fields);
  const isEntered = (input) => input.type !== "hidden" || "draft" in input.dataset;
  const names = [...form.elements].filter(isEntered).map(({ name }) => name);
  for (const name of new Set(names)) {
    if (name && name !== "e" && name !== "pay") setAnswer(inputs(name), given.getAll(name));
  }
  setEvents([...given.getAll("e"), ...given.getAll("pay")].map(readEvent));
  startSteps();
  document.dispatchEvent(new Event("refilled"));
}

/** Hands, and the undoing of them, that the table has yet to hear of. */
export const handsWaiting = () => items().filter(({ kind }) => kind === "hand" || kind === "undo");

/** Whether this is the table's hand in play. A `blind` draft knows only which hand it followed. */
export function isCurrent() {
  const now = table();
  if (now.setup !== setup) return false;
  return answer("blind") ? answer("after") === now.after : Number(answer("round")) === now.round;
}

/** Whether this is the table's last hand, undone. What others tap meanwhile is not part of it. */
export const isRedone = () => Boolean(answer("redoes")) && answer("redoes") === answer("after");

/** Whether the entry has nothing in it that the table does not have too. */
export const isIdle = () =>
  !answer("w") && events().every(({ id, fourth, fourthId }) => id && (!fourth || fourthId));

export const placeAt = ({ round, after, version }) => ({ round, after, since: version, blind: "" });
export const turnAt = ({ dealer, streak, turn }) => ({ d: dealer, k: streak, turn });

export function keepsOfferedTurn() {
  const offered = answer("turn").split("-");
  return [answer("d"), answer("k") || "0"].slice(0, offered.length).join() === offered.join();
}

function stakeFields(stakes) {
  const figures = stakes.split("-").map((stake, seat) => [`s${seat}`, stake === "0" ? "" : stake]);
  return { stakes, ...Object.fromEntries(figures) };
}

export const blankAt = (now) => ({
  id: newId(),
  ...placeAt(now),
  ...turnAt(now),
  ...stakeFields(now.stakes),
});

/**
 * The hand after one that the table has yet to settle. The winner stands in as its dealer only so
 * that the right questions are asked: the server works out the real dealer and streak.
 */
export function blankAfter(fields) {
  const saved = (name) => new URLSearchParams(fields).get(name) ?? "";
  const dealer = saved("w") === "none" ? saved("d") : saved("w");
  const told = saved("stakes").split("-").filter(Boolean);
  return {
    id: newId(),
    blind: 1,
    after: saved("id"),
    since: saved("since"),
    ...(saved("d") ? { d: dealer, k: 0, turn: inputs("k").length ? `${dealer}-0` : dealer } : {}),
    ...stakeFields(told.map((_, seat) => saved(`s${seat}`) || "0").join("-")),
  };
}
