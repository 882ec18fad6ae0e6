// The evening so far: the totals on the players' cards, and the receipt for the last hand.
import { all, answer } from "../../web/form.js";
import { redraw } from "../../web/live.js";
import { swapInto } from "../../web/swapping.js";
import { drawn, table } from "../news.js";
import { isBehind, lastWaitingHand } from "./draft.js";

const receipt = document.getElementById("receipt");
const undoWaiting = document.getElementById("undo-waiting");
let shown = drawn.receipt;

export function drawTotals() {
  for (const place of all("[data-total-of]")) {
    const [text, look] = table().totals[answer("seating")[place.dataset.totalOf]] ?? ["–", "even"];
    // A hand that is waiting is in no total.
    place.className = `total ${look}${isBehind() ? " stale" : ""}`;
    if (place.textContent !== text) place.textContent = text;
  }
}

/** A hand that is still in the outbox has only its 撤销. */
export function drawReceipt() {
  // What is saved may no longer be the last hand, so it cannot be undone meanwhile.
  receipt.hidden = isBehind();
  undoWaiting.hidden = !lastWaitingHand();
  if (shown === table().receipt) return;
  shown = table().receipt;
  swapInto(receipt, shown);
  redraw();
  const due = receipt.querySelector(".due-now")?.textContent;
  if (due) document.dispatchEvent(new CustomEvent("due", { detail: due }));
}
