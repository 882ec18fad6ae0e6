// The 南县麻将 page.

import { all, answer, json, on } from "../../web/form.js";
import { addPainter } from "../../web/live.js";
import { handField } from "../hand.js";
import { readTiles } from "../tiles.js";
import startMahjong from "./mahjong.js";

const { landings, originOnly, together } = json("captions");

/** Moves each bird's button into the column of the seat that it lands on. */
function placeBirds() {
  const [by, others] = [answer("by"), all("[name=also]:checked:enabled")];
  const winners = [answer("w"), ...others.map(({ value }) => value)];
  const origin = Number(others.length ? by : winners[0]) || 0;
  const hitsAll = originOnly || by === "self";
  for (const bird of all(".birds input")) {
    const seat = (origin + Number(bird.value) - 1) % landings.length;
    const hit = originOnly ? seat === origin : [...winners, by].includes(String(seat));
    const { hitOne, hitAll } = bird.closest(".birds").dataset;
    bird.parentElement.style.order = seat;
    const caption = hit ? (hitsAll ? hitAll : hitOne) : landings[seat];
    const place = bird.parentElement.querySelector("small");
    if (place.textContent !== caption) place.textContent = caption;
  }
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
addPainter(placeBirds);
addPainter(priceChips);
// The keypad turns to a further winner's hand, which must then be in sight.
on("change", "[name=whose]", () => document.dispatchEvent(new Event("keyed")));
startMahjong({ otherCopies: otherWinnersTiles });
