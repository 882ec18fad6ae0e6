// Away from a table: the tables whose hands are still waiting on this phone.
import { element } from "../../web/form.js";
import { everyRecord, update } from "./disk.js";
import { forgetReleasedItems, releasedTables, withReleasedItems } from "./released.js";

const KEPT_FOR = 30 * 24 * 60 * 60 * 1000;
const place = document.getElementById("waiting-hands");

function linkTo({ items, title = "" }) {
  const hands = items.filter(({ isHand }) => isHand).length;
  const count = (hands ? place.dataset.hands : place.dataset.others).replace(
    "#",
    hands || items.length,
  );
  const link = element(
    "a",
    "offer-line look",
    element("b", "", count),
    element("small", "", title),
  );
  link.href = items[items.length - 1].root;
  return link;
}

async function showWaiting() {
  for (const id of releasedTables()) {
    await update(id, withReleasedItems(id));
    forgetReleasedItems(id);
  }
  const records = await everyRecord(({ items, at }) => !items.length && Date.now() - at > KEPT_FOR);
  place.replaceChildren(...records.filter(({ items }) => items.length).map(linkTo));
}

// Where storage is blocked, nothing has been kept.
addEventListener("pageshow", () => showWaiting().catch(() => {}));
