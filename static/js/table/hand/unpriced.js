// The strip when the server cannot price the hand: it can be saved all the same.
// 直接填分 is here too, as its figures need no server.
import { events, names } from "../../scoring/events.js";
import { isOpen } from "../../scoring/follow.js";
import { heldTiles, isDealt, unnamedSet } from "../../scoring/hand.js";
import { all, answer, inputs, on, setAnswer } from "../../web/form.js";
import { addPainter, edited } from "../../web/live.js";

const UNITS = 10000;
const strip = document.getElementById("unpriced");
const direct = document.getElementById("direct");

const figureIn = (text) => Math.round(Math.abs(Number(text.normalize("NFKC"))) * UNITS);
const paid = () => names.map((_, seat) => figureIn(answer(`pays${seat}`)));

/** Whether every question has its answer. Only the server can say whether they make a win. */
function isComplete() {
  if (answer("w") === "none") return true;
  if (!answer("w") || !answer("by") || all("[data-needed]").some(isOpen)) return false;
  if (answer("more") && !answer("also")) return false;
  if (answer("m") === "points") return paid().some(Boolean) && !paid().some(Number.isNaN);
  if (answer("m") !== "tiles") return Boolean(answer("h"));
  return isDealt() ? heldTiles().length > 0 : Boolean(answer("x")) && !unnamedSet();
}

const signed = (units) => (units > 0 ? "+" : units ? "−" : "") + Math.abs(units) / UNITS;

/** By seat, for a hand whose figures were typed and that has nothing else to price. */
export function typedFigures() {
  if (answer("m") !== "points" || !isComplete() || events().length) return null;
  const won = paid().reduce((sum, units) => sum + units);
  return paid().map((units, seat) => signed(String(seat) === answer("w") ? won : -units));
}

function drawStrip() {
  const [figures, isReady] = [typedFigures(), isComplete()];
  all("dd", strip).forEach((place, seat) => {
    const figure = figures?.[seat];
    place.textContent = figure ?? (isReady || events().length ? strip.dataset.unpriced : "–");
    const colour = { "+": "gain", "−": "loss" }[figure?.[0]] ?? "even";
    place.className = `${colour} length-${Math.min(figure?.length ?? 6, 10)}`;
  });
  strip.querySelector("[data-saves]").hidden = !isReady;
  strip.querySelector(".prompt").hidden = isReady;
}

/** One number fills the figure of each seat that pays. */
function fillPayers() {
  const figure = answer("other") || answer("each");
  const isFromOne = /^\d$/.test(answer("by")) && !("everyonePays" in direct.dataset);
  names.forEach((_, seat) => {
    const pays = isFromOne ? String(seat) === answer("by") : String(seat) !== answer("w");
    setAnswer(inputs(`pays${seat}`), pays && figure ? [figure] : []);
  });
  edited();
}

on("change", "[name=each]", () => {
  setAnswer(inputs("other"), []);
  fillPayers();
});
on("input", "[name=other]", () => {
  setAnswer(inputs("each"), []);
  fillPayers();
});
// Figures that were for other payers must not stay.
on("change", "[name=w], [name=by]", () => answer("m") === "points" && fillPayers());

addPainter(drawStrip);
drawStrip();
