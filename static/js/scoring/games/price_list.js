// The page of any game that is a price list.

import { all, answer, on } from "../../web/form.js";
import { addPainter, redraw } from "../../web/live.js";
import { addFacts } from "../../web/reveal.js";
import { leader, placeBirds } from "../birds.js";
import { bringIntoSight } from "../sight.js";
import startMahjong from "./mahjong.js";

/** The chip that must be ticked with this one: its `with`, or the same hand one time fewer. */
function neededBy(chip, chips) {
  const { needs: name, times } = chip.dataset;
  const isTheHand = (other) => other.value === name && !other.dataset.times;
  const isOneFewer = ({ dataset }) => dataset.needs === name && dataset.times === `${times - 1}`;
  return chips.find(times > 2 ? isOneFewer : isTheHand);
}

function tick(chip, isTicked, chips) {
  chip.checked = isTicked;
  const follows = (other) =>
    isTicked ? neededBy(chip, chips) === other : neededBy(other, chips) === chip;
  for (const other of chips.filter(follows)) {
    if (other.checked !== isTicked) tick(other, isTicked, chips);
  }
}

on("change", "[data-hands] input", (chip) => {
  const chips = all("input", chip.closest("[data-hands]"));
  const isPlain = (each) => "plain" in each.dataset;
  for (const other of chips) {
    if (chip.checked && isPlain(chip) !== isPlain(other)) other.checked = false;
  }
  tick(chip, chip.checked, chips);
});

/** A hand's second time is offered once it has a first. */
function offerRepeats() {
  for (const chip of all("[data-times]")) {
    const chips = all("input", chip.closest("[data-hands]"));
    chip.parentElement.hidden = !chip.checked && !neededBy(chip, chips).checked;
  }
}

function drawBirds() {
  const isFromTheDealer = document.querySelector("[data-from=seats_from_dealer]");
  placeBirds(isFromTheDealer ? Number(answer("d")) : leader());
}

function askForOpeningWins(picker) {
  const button = picker.querySelector("[data-add]");
  on("change", "#opening input", () => {
    const [seat] = all("[name=opener]:checked", picker).map(({ value }) => value);
    const dice = all("[name^=die]:checked", picker).map(({ value }) => value);
    button.disabled = !seat;
    button.dataset.add = `${seat}.opening_win${dice.length ? `@${dice.sort().join("")}` : ""}`;
  });
  on("click", "[data-asks=opening]", () => {
    for (const radio of all("input", picker)) radio.checked = false;
    button.disabled = true;
  });
}

function offerAnotherDealer() {
  let redealing = false;
  const offer = (value) => {
    redealing = value;
    redraw();
  };
  addFacts(() => ({ redealing }));
  on("click", "[data-redeal]", () => {
    offer(!redealing);
    bringIntoSight(document.getElementById("ask-d").closest(".question"));
  });
  on("click", "[name=d]", () => setTimeout(() => offer(false)));
}

// Folded away only for a page without JavaScript.
document.querySelector(".others")?.setAttribute("open", "");
for (const picker of all("#opening[data-stays-open]")) askForOpeningWins(picker);
offerAnotherDealer();
addPainter(offerRepeats);
addPainter(drawBirds);
startMahjong();
