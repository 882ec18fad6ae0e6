// The 南县麻将 page.

import { all, answer, answers, json, on } from "../../web/form.js";
import { addPainter } from "../../web/live.js";
import { handField } from "../hand.js";
import { readTiles } from "../tiles.js";
import startMahjong from "./mahjong.js";

const { landings, originOnly, together } = json("captions");

/** Moves each bird's button into the column of the seat that it lands on. */
function placeBirds() {
  const winners = [answer("w"), ...answers().getAll("also")];
  const origin = Number(winners.length > 1 ? answer("by") : answer("w")) || 0;
  const hitsAll = originOnly || answer("by") === "self";
  for (const bird of all(".birds input")) {
    const seat = (origin + Number(bird.value) - 1) % landings.length;
    const hit = originOnly ? seat === origin : [...winners, answer("by")].includes(String(seat));
    const { hitOne, hitAll } = bird.closest(".birds").dataset;
    bird.parentElement.style.order = seat;
    const caption = hit ? (hitsAll ? hitAll : hitOne) : landings[seat];
    const place = bird.parentElement.querySelector("small");
    if (place.textContent !== caption) place.textContent = caption;
  }
}

/** Two chips are one row of the price table, and both show that row's price. */
function priceChips() {
  for (const chip of all("[data-slots]")) {
    const price = chip.parentElement.querySelector(".points");
    const row = answers().getAll(chip.name).sort().join(" ");
    price.dataset.alone = price.dataset.alone ?? price.textContent;
    price.textContent = (chip.checked && together[row]) || price.dataset.alone;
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
