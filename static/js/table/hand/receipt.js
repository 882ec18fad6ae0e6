// The receipt for the last hand. One that is still in the outbox has only its 撤销.
import { redraw } from "../../web/live.js";
import { table } from "../news.js";
import { isBehind, lastWaitingHand } from "./draft.js";

const receipt = document.getElementById("receipt");
const undoWaiting = document.getElementById("undo-waiting");
let drawn;

export function drawReceipt() {
  // What is saved may no longer be the last hand, so it cannot be undone meanwhile.
  receipt.classList.toggle("overtaken", isBehind());
  undoWaiting.hidden = !lastWaitingHand();
  if (drawn === table().receipt) return;
  drawn = table().receipt;
  receipt.innerHTML = drawn;
  redraw();
}
