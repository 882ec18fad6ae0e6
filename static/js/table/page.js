// What every page of a table has.
import { go } from "../web/leaving.js";
import { keep } from "../web/keeping.js";
import "./outbox/forms.js";
import { items, root, wouldBeLost } from "./outbox/record.js";

const KEEPING_PAUSE = 2000;
let timer;

/** Loads a page of the table afresh, unless an outbox that is only in memory would go with this. */
export const reload = (address = location.href) => wouldBeLost() || go(address);

/** A kept entry page catches up from this phone's copy of the table. A kept ledger cannot. */
function keepTheLedger() {
  clearTimeout(timer);
  timer = setTimeout(() => keep([root]), KEEPING_PAUSE);
}

document.addEventListener("news", ({ detail: { status, isChange } }) => {
  // The link was replaced or the table deleted, and the page for that says so.
  if (status === 404 && !items().length) reload();
  if (isChange) keepTheLedger();
});
