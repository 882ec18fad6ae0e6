// The 南县麻将 page.

import { all, answer, answers, json } from "./form.js";
import { addPainter } from "./live.js";
import { startMahjong } from "./mahjong.js";

const landings = json("landings");

/** Moves each bird's button into the column of the seat that it lands on. */
function placeBirds() {
  const winners = [answer("w"), ...answers().getAll("also")];
  const origin = Number(winners.length > 1 ? answer("by") : answer("w")) || 0;
  const everyonePays = answer("by") === "self";
  for (const bird of all(".birds [data-optional]")) {
    const seat = (origin + Number(bird.value) - 1) % landings.length;
    const hit = !everyonePays && [...winners, answer("by")].includes(String(seat));
    bird.parentElement.style.order = seat;
    const caption = hit ? bird.closest(".birds").dataset.hit : landings[seat];
    bird.parentElement.querySelector("small").textContent = caption;
  }
}

// Folded away only for a page without JavaScript.
document.querySelector(".others").open = true;
addPainter(placeBirds);
startMahjong();
