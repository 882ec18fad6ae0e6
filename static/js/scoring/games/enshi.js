// The 恩施一痞二癞 page.

import { dropEvent, events, winnersSets } from "../events.js";
import { all, draw, element, inputs, on } from "../../web/form.js";
import { addPainter, redraw } from "../../web/live.js";
import startMahjong, { runFrom } from "./mahjong.js";
import { addFacts } from "../../web/reveal.js";
import { keyOf, picture, readTiles } from "../tiles.js";
import { change } from "../undo.js";

const [piziField] = inputs("p");
const piziCard = document.getElementById("pizi");

/** The faces of the 痞子 and the 癞子, once a tile has been turned. */
function faces() {
  const pizi = readTiles(piziField.value)?.[0];
  return { pizi, wild: pizi && (pizi[0] % 9) + 1 + pizi[1] };
}

const laidAlone = (kind) => events().filter((event) => event.type === `${kind}_kong`);

function markKeys() {
  for (const key of all("[data-key]")) {
    key.classList.remove("pizi", "wild");
    key.querySelector("i")?.remove();
  }
  for (const [kind, tile] of Object.entries(faces())) {
    keyOf(tile)?.classList.add(kind);
    keyOf(tile)?.append(element("i", "", piziCard.dataset[kind]));
    draw(piziCard.querySelector(`[data-shows=${kind}]`), tile ? [picture(tile)] : []);
  }
}

const grid = document.getElementById("kongs");
/** While this is on, a tap on the grid takes a kong away. */
let removing = false;

function kongsIn({ dataset }) {
  const types = dataset.types.split(" ");
  return events().filter(({ seat, type }) => seat === dataset.seat && types.includes(type));
}

/** Shows each cell's number, and each seat's fan under its column. */
function count() {
  grid.classList.toggle("removing", removing);
  for (const cell of all(".counter", grid)) {
    const made = kongsIn(cell).length;
    cell.classList.toggle("some", made > 0);
    cell.querySelector("b").textContent = made ? grid.dataset.count.replace("#", made) : "";
  }
  for (const total of all("[data-fan-of]", grid)) {
    const cells = all(`.counter[data-seat="${total.dataset.fanOf}"]`, grid);
    total.textContent = cells.reduce((sum, cell) => sum + cell.dataset.fan * kongsIn(cell).length, 0);
  }
}

function removeKong(tap) {
  const cell = tap.target.closest(".counter");
  if (!removing || !cell) return;
  tap.stopPropagation();
  const kong = kongsIn(cell).pop();
  removing = false;
  change(() => kong && dropEvent(kong.index));
}

grid.addEventListener("click", removeKong);
on("click", "[data-removing]", () => {
  removing = !removing;
  redraw();
});

addFacts(() => ({
  removing,
  opened: winnersSets().some((set) => set.type !== "concealed_kong"),
  pizi_kong: laidAlone("pizi").length,
  wild_kong: laidAlone("wild").length,
}));
addPainter(markKeys);
addPainter(count);
on("click", "#pizi", () => piziField.value && change(() => (piziField.value = ""), true));
startMahjong({
  runFrom: (tile) => (runFrom(tile)?.includes(faces().pizi) ? null : runFrom(tile)),
  firstField: () => (piziField.value ? null : piziField),
  otherCopies: () => Object.entries(faces()).flatMap(([kind, tile]) => laidAlone(kind).map(() => tile)),
});
