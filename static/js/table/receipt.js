// The receipt for the last hand. One that is still in the outbox has only its 撤销.
import { redraw } from "../web/live.js";
import { handsWaiting, table } from "./draft.js";

const receipt = document.getElementById("receipt");
const undoWaiting = document.getElementById("undo-waiting");
let drawn;

export function drawReceipt() {
  const last = handsWaiting().pop();
  // What is saved may no longer be the last hand, so it cannot be undone meanwhile.
  receipt.classList.toggle("overtaken", Boolean(last));
  undoWaiting.hidden = last?.kind !== "hand";
  if (drawn === table().receipt) return;
  drawn = table().receipt;
  receipt.innerHTML = drawn;
  redraw();
}
