// The entry's events. calculator/scoring/hand/events.py has their format. One of the house's
// payments is kept among them, as an event that has a `name`: see payments.py beside it.

import { all, answer, json } from "../web/form.js";
import { addFacts } from "../web/reveal.js";
import { readTiles, writeTiles } from "./tiles.js";

const MOST_SETS = 4;

export const { kinds, names, sources, landings, waysWithoutTile } = json("vocabulary");

const holder = document.getElementById("events");

export function readEvent(token) {
  const [, name, seat, type, feeder, tiles, birds, id, fourth, fourthId] = token.match(
    /^(?:(.+):)?(\d)\.(\w+)(?:\.(\d))?(?:\.(\w+))?(?:@(\d+))?(?:~(\w+))?(?:-([\w.]+)(?:~(\w+))?)?$/,
  );
  return { name, seat, type, feeder, tiles: readTiles(tiles ?? ""), birds, id, fourth, fourthId };
}

export function writeEvent({ name, seat, type, feeder, tiles, birds, id, fourth, fourthId }) {
  const marked = (token, mark) => (mark ? `${token}~${mark}` : token);
  const laid = [seat, type, feeder, writeTiles(tiles)].filter(Boolean).join(".");
  const set = marked(birds ? `${laid}@${birds}` : laid, id);
  if (name) return `${name}:${set}`;
  return fourth ? `${set}-${marked(fourth, fourthId)}` : set;
}

export const events = () =>
  all("input", holder).map((input, index) => ({ ...readEvent(input.value), index }));

export function setEvents(list) {
  const input = (event) => {
    const field = { type: "hidden", name: event.name ? "pay" : "e", value: writeEvent(event) };
    return Object.assign(document.createElement("input"), field);
  };
  holder.replaceChildren(...list.map(input));
}

export const changeEvent = (index, change) =>
  setEvents(events().map((event) => (event.index === index ? { ...event, ...change } : event)));

export const dropEvent = (index) => setEvents(events().filter((event) => event.index !== index));

export const setsOf = (seat) =>
  events().filter((event) => event.seat === seat && kinds[event.type].isSet);

/** Of several winners, the one whose hand the keypad is entering. */
export const keyedSeat = () => answer("whose") || answer("w");
export const winnersSets = () => setsOf(keyedSeat());

export const isNamed = ({ type, tiles }) => tiles.length >= (kinds[type].alike ? 1 : 3);

/** Each of its tiles, undefined where the face is not known. */
export function tilesOf({ type, tiles, fourth }) {
  const { size, alike } = kinds[type];
  return Array.from({ length: fourth ? 4 : size }, (_, place) => tiles[alike ? 0 : place]);
}

export const nameOf = ({ name, type, fourth }) => name ?? kinds[fourth?.split(".")[0] ?? type].name;

/** Who gave up its tile, or where its birds landed. */
export const captionOf = ({ feeder, birds }) =>
  birds ? [...birds].map((seat) => landings[seat]).join(" ") : sources[feeder];

addFacts(() => ({
  keyed: keyedSeat() || false,
  laid: winnersSets().length > 0,
  full: winnersSets().length >= MOST_SETS,
  ...Object.fromEntries(
    sources.map((_, seat) => [`full${seat}`, setsOf(String(seat)).length >= MOST_SETS]),
  ),
}));
