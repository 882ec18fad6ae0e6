// The 比牌 check: the first key is the card on offer, and the rest are the hand.
import { form, on } from "../web/form.js";
import { edited, goLive } from "../web/live.js";

const { x: card, t: hand } = form.elements;

on("click", "[data-key]", (key) => {
  (card.value ? hand : card).value += key.dataset.key;
  edited();
});
on("click", "[data-undo]", () => {
  const field = hand.value ? hand : card;
  field.value = field.value.slice(0, -1);
  edited();
});
goLive();
