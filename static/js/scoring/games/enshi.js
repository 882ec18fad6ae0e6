// The 恩施一痞二癞 page.

import { events, winnersSets } from "../events.js";
import { all, draw, element, inputs, on } from "../../web/form.js";
import { addPainter } from "../../web/live.js";
import { runFrom, startMahjong } from "./mahjong.js";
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

/** Shows each counter's number, and each seat's fan on its own button. */
function count() {
  const made = (adder) => events().filter(({ seat, type }) => `${seat}.${type}` === adder.dataset.add).length;
  for (const counter of all(".counter")) {
    counter.classList.toggle("some", made(counter) > 0);
    counter.querySelector("b").textContent = made(counter) ? `×${made(counter)}` : "";
  }
  all(".kongs .add").forEach((button, seat) => {
    const adders = all(`[data-fan][data-add^="${seat}."]`);
    const fan = adders.reduce((sum, adder) => sum + adder.dataset.fan * made(adder), 0);
    button.classList.toggle("some", fan > 0);
    button.querySelector("b").textContent = fan;
  });
}

addFacts(() => ({
  opened: winnersSets().some((set) => set.type !== "concealed_kong"),
  pizi_kong: laidAlone("pizi").length,
  wild_kong: laidAlone("wild").length,
}));
addPainter(markKeys);
addPainter(count);
on("click", "#pizi", () => piziField.value && change(() => (piziField.value = "")));
startMahjong({
  runFrom: (tile) => (runFrom(tile)?.includes(faces().pizi) ? null : runFrom(tile)),
  firstField: () => (piziField.value ? null : piziField),
  otherCopies: () => Object.entries(faces()).flatMap(([kind, tile]) => laidAlone(kind).map(() => tile)),
});
