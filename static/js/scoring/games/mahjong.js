// What the two mahjong games' pages share: each seat's kongs as chips in its column.

import { startEntry } from "../page.js";
import { dropEvent, events, kinds, nameOf, setEvents, sources, winnersSets } from "../events.js";
import { all, answer, draw, element, on } from "../../web/form.js";
import { addPainter } from "../../web/live.js";
import { change, forgetChanges } from "../undo.js";

const HAND_SIZE = 13;

export function startMahjong(game = {}) {
  addPainter(drawChips);
  on("click", ".chip", ({ dataset }) => change(() => dropEvent(Number(dataset.event))));
  on("change", "[name=w]", moveSetsWithHand);
  startEntry({ due: () => HAND_SIZE - 3 * winnersSets().length, runFrom, ...game });
}

let winner = answer("w");

/** By tiles, the laid sets are part of the hand, and follow it when its owner is corrected. */
function moveSetsWithHand({ value }) {
  if (value === "none") return;
  const moves = (event) => answer("m") && event.seat === winner && event.tiles.length && !event.id;
  setEvents(events().map((event) => (moves(event) ? { ...event, seat: value } : event)));
  forgetChanges();
  winner = value;
}

/** One key lays a chow: its lowest tile. */
export function runFrom([rank, suit]) {
  return rank <= 7 ? [0, 1, 2].map((step) => Number(rank) + step + suit) : null;
}

function drawChips() {
  // By tiles, the winner's sets are drawn with the hand.
  const withHand = ({ seat, type }) => answer("m") && answer("by") && seat === answer("w") && kinds[type].isSet;
  const listed = events().filter((event) => !withHand(event));
  for (const column of all("[data-chips]")) {
    const own = listed.filter((event) => event.seat === column.dataset.chips);
    draw(column, own.map((event) => drawChip(event, column.parentElement.dataset.remove)));
  }
}

function drawChip(event, remove) {
  const name = element("span", "removable", nameOf(event));
  const chip = element("button", "button chip", element("span", "unseen", remove), name);
  if (event.feeder) chip.append(element("small", "", sources[event.feeder]));
  chip.dataset.event = event.index;
  return chip;
}
