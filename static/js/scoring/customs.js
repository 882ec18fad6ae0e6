// What a house adds to a hand: side stakes under the names, and its payments as chips.

import { all, draw, inputs, on } from "../web/form.js";
import { addPainter, redraw } from "../web/live.js";
import { addFacts } from "../web/reveal.js";
import { drawChip } from "./chips.js";
import { events } from "./events.js";
import { bringIntoSight } from "./sight.js";

const panel = document.getElementById("side-stakes");
let restaking = false;

function drawStakes() {
  for (const input of all("[data-staker]")) {
    const typed = input.value.trim();
    const stake = Number(typed) === 0 ? "" : typed;
    const text = stake ? panel.dataset.some.split("#").join(stake) : panel.dataset.none;
    for (const place of all(`[data-stake-of="${input.dataset.staker}"]`)) place.textContent = text;
    for (const button of all("[data-stake]", input.parentElement)) {
      button.setAttribute("aria-pressed", button.dataset.stake === stake);
    }
  }
}

function drawPayments() {
  const columns = all("[data-payment-chips]");
  for (const column of columns) {
    const own = events().filter(({ name, seat }) => name && seat === column.dataset.paymentChips);
    draw(
      column,
      own.map((payment) => drawChip(payment, column, columns[payment.feeder]?.dataset.alone)),
    );
  }
}

function setRestaking(value) {
  restaking = value;
  redraw();
  if (restaking) bringIntoSight(panel);
}

on("click", "[data-restake]", () => setRestaking(!restaking));
on("change", "[name=w]", () => restaking && setRestaking(false));
on("click", "[data-stake]", (button) => {
  const input = button.parentElement.querySelector("input");
  input.value = button.dataset.stake;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});
on("click", "[data-nobody-won]", () =>
  inputs("w")
    .find(({ value }) => value === "none")
    .click(),
);

addFacts(() => ({ restaking }));
addPainter(drawStakes);
addPainter(drawPayments);
