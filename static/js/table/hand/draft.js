// The entry as a draft of the table's next hand: its own id, and the table as this phone found it.
import { events } from "../../scoring/events.js";
import { answer, inputs } from "../../web/form.js";
import { newId } from "../../web/storage.js";
import { drawn, table } from "../news.js";
import { items } from "../outbox/record.js";

export const setup = answer("setup");

/** Under other seats or rules, this page's hand is one that the server will ask about. */
export const tableAsShown = () => (table().setup === setup ? table() : drawn);

export const lastWaitingHand = () =>
  items()
    .filter(({ isHand }) => isHand)
    .pop();
export const isUndoing = () => items().some(({ type }) => type === "undo");
/** Whether the table has yet to hear of a hand, or of the undoing of one. */
export const isBehind = () => Boolean(lastWaitingHand()) || isUndoing();

/** Whether this is the table's hand in play. The first that it `follows` is the last that stands. */
export function isCurrent() {
  const { follows, setup: now } = table();
  return now === setup && follows.includes(answer("after")) && answer("id") !== follows[0];
}

/** Whether the entry has nothing in it that the table does not have too. */
export const isIdle = () =>
  !answer("w") && events().every(({ id, fourth, fourthId }) => id && (!fourth || fourthId));

export const placeAt = ({ follows, version }) => ({
  after: follows[follows.length - 1],
  since: version,
});
export const turnAt = ({ dealer, streak, turn }) => ({ d: dealer, k: streak, turn, guessed: "" });
export const termsAt = ({ version, at_once, mode }) => ({ seen: version, at_once, m: mode });

export function keepsOfferedTurn() {
  const offered = answer("turn").split("-");
  return [answer("d"), answer("k") || "0"].slice(0, offered.length).join() === offered.join();
}

/** By seat, as they will be once the outbox is through. A saved hand never changes them. */
export function tableStakes() {
  const stakes = tableAsShown().stakes.split("-").filter(Boolean);
  for (const { args } of items().filter(({ type }) => type === "side_stake")) {
    const seat = answer("seating").indexOf(args.player);
    if (seat in stakes) stakes[seat] = args.stake || "0";
  }
  return stakes;
}

function stakeFields() {
  const figures = tableStakes().map((stake, seat) => [`s${seat}`, stake === "0" ? "" : stake]);
  return { stakes: tableStakes().join("-"), ...Object.fromEntries(figures) };
}

export const blankAt = (now) => ({
  id: newId(),
  ...placeAt(now),
  ...turnAt(now),
  ...termsAt(now),
  ...stakeFields(),
});

/**
 * The hand after one that the table has yet to settle. The winner stands in as its dealer only so
 * that the right questions are asked: the server works out the real dealer and streak.
 */
export function blankAfter({ id, since = "", w, d }) {
  const dealer = w === "none" ? d : w;
  return {
    id: newId(),
    guessed: 1,
    after: id,
    since,
    seen: tableAsShown().version,
    m: tableAsShown().mode,
    ...(d ? { d: dealer, k: 0, turn: inputs("k").length ? `${dealer}-0` : dealer } : {}),
    ...stakeFields(),
  };
}
