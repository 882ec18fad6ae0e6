// The 南县麻将 page.

import { all, answer, json, on } from "../../web/form.js";
import { addPainter } from "../../web/live.js";
import { leader, placeBirds, winners } from "../birds.js";
import { handField } from "../hand.js";
import { readTiles } from "../tiles.js";
import startMahjong from "./mahjong.js";

const { originOnly, together } = json("captions");

function drawBirds() {
  const [origin, between] = [leader(), [...winners(), answer("by")]];
  const hitsAll = originOnly || answer("by") === "self";
  placeBirds(origin, (seat, bird) => {
    const hit = originOnly ? seat === origin : between.includes(String(seat));
    const { hitOne, hitAll } = bird.closest(".birds").dataset;
    return hit && (hitsAll ? hitAll : hitOne);
  });
}

/** Two chips are one row of the price table, and both show that row's price. */
function priceChips() {
  const chosen = all("[data-slots]:checked:enabled");
  for (const price of all("[data-alone].points")) price.textContent = price.dataset.alone;
  for (const chip of chosen) {
    const price = chip.parentElement.querySelector(".points");
    const row = chosen.filter(({ name }) => name === chip.name).map(({ value }) => value);
    price.dataset.alone = price.textContent;
    price.textContent = together[row.sort().join(" ")] ?? price.dataset.alone;
  }
}

function otherWinnersTiles() {
  const others = all("[name=t], [data-other-hand]").filter((field) => field !== handField());
  return others.flatMap((field) => (field.disabled ? [] : (readTiles(field.value) ?? [])));
}

// Folded away only for a page without JavaScript.
document.querySelector(".others").open = true;
addPainter(drawBirds);
addPainter(priceChips);
// The keypad turns to a further winner's hand, which must then be in sight.
on("change", "[name=whose]", () => document.dispatchEvent(new Event("keyed")));
startMahjong({ otherCopies: otherWinnersTiles });
