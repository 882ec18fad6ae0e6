// The calculator keeps the hand that was last tapped in each game, and offers it on a blank page.
import { answer, answers, form, on } from "../web/form.js";
import { askBeforeLeaving } from "../web/leaving.js";
import { isOnlyInMemory, read, write } from "../web/storage.js";

const LONGEST_KEPT = 12 * 60 * 60 * 1000;
const path = form.getAttribute("action");
const KEY = `unfinished:${path}`;

const isBegun = () => ["w", "e", "pay"].some(answer);

const kept = read(KEY);
if (kept && Date.now() - kept.at < LONGEST_KEPT && !isBegun()) {
  const offer = document.getElementById("unfinished");
  Object.assign(offer, { href: `${path}?${kept.query}`, hidden: false });
}

form.addEventListener("edited", () => {
  if (answer("example")) return;
  write(KEY, isBegun() ? { query: String(answers()), at: Date.now() } : null);
});
on("click", "[data-next-hand]", () => write(KEY, null));

// The address has the hand, so Back finds it, and so does any link that carries it.
const carriesTheHand = (link) => !link || /[?&](w|e|pay|back)=/.test(link.search);
askBeforeLeaving((link) => isOnlyInMemory(KEY) && !carriesTheHand(link));
