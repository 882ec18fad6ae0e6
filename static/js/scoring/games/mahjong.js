// What the mahjong games' pages share: each seat's kongs as chips in its column.

import { startEntry } from "../page.js";
import { drawChip } from "../chips.js";
import { captionOf, events, keyedSeat, kinds, setEvents, winnersSets } from "../events.js";
import { all, answer, draw, on } from "../../web/form.js";
import { addPainter } from "../../web/live.js";
import { startSteps } from "../undo.js";

const HAND_SIZE = 13;

export default function startMahjong(game = {}) {
  addPainter(drawChips);
  on("change", "[name=w]", moveSetsWithHand);
  startEntry({ due: () => HAND_SIZE - 3 * winnersSets().length, runFrom, ...game });
}

const isByTiles = () => answer("m") === "tiles";

let winner = answer("w");
document.addEventListener("refilled", () => (winner = answer("w")));

/** By tiles, the laid sets are part of the hand, and follow it when its owner is corrected. */
function moveSetsWithHand({ value }) {
  if (value === "none") return;
  const moves = (event) => isByTiles() && event.seat === winner && event.tiles.length && !event.id;
  if (events().some(moves)) {
    setEvents(events().map((event) => (moves(event) ? { ...event, seat: value } : event)));
    startSteps();
  }
  winner = value;
}

/** One key lays a chow: its lowest tile. */
export function runFrom([rank, suit]) {
  return rank <= 7 ? [0, 1, 2].map((step) => Number(rank) + step + suit) : null;
}

function drawChips() {
  // By tiles, the winner's sets are drawn with the hand, and a game may count some in a grid.
  const withHand = ({ seat, type }) =>
    isByTiles() && answer("by") && seat === keyedSeat() && kinds[type].isSet;
  const isCounted = ({ type }) => document.querySelector(`[data-types~="${type}"]`);
  const listed = events().filter((event) => !event.name && !withHand(event) && !isCounted(event));
  for (const column of all("[data-chips]")) {
    const own = listed.filter((event) => event.seat === column.dataset.chips);
    draw(
      column,
      own.map((event) => drawChip(event, column, captionOf(event))),
    );
  }
}
