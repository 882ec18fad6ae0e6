// What the two mahjong games' pages share: each seat's kongs as chips in its column.

import { startEntry } from "../page.js";
import { drawChip } from "../chips.js";
import { events, kinds, setEvents, sources, winnersSets } from "../events.js";
import { all, answer, draw, on } from "../../web/form.js";
import { addPainter } from "../../web/live.js";
import { forgetChanges } from "../undo.js";

const HAND_SIZE = 13;

export function startMahjong(game = {}) {
  addPainter(drawChips);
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
  const listed = events().filter((event) => !event.name && !withHand(event));
  for (const column of all("[data-chips]")) {
    const own = listed.filter((event) => event.seat === column.dataset.chips);
    draw(column, own.map((event) => drawChip(event, column, sources[event.feeder])));
  }
}
