// The calculator keeps the phone's own hand in a cookie, so that the server can draw it again and
// tell it from a link: see calculator/scoring/hand/own_hand.py. A visit changes nothing.
import { answer, answers, form, on } from "../web/form.js";
import { addPainter, edited } from "../web/live.js";
import { fill } from "./refill.js";

const KEPT_FOR = 12 * 60 * 60;
const LASTING = /^(s\d|d|k|about)$/;

const isAVisit = ["visit", "example", "about"].some(answer);
const cleared = document.getElementById("cleared");
let kept = String(answers());
let beforeClearing;

function keep(name, query) {
  if (isAVisit) return;
  // Packed house rules have a cookie of their own, and would make this one too long to keep.
  const hand = new URLSearchParams(query);
  hand.delete("z");
  const scope = `path=${form.getAttribute("action")}; max-age=${KEPT_FOR}; samesite=lax`;
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest phones have no Cookie Store.
  document.cookie = `${name}=${hand}; ${scope}`;
}

addPainter(() => {
  if (["w", "e", "pay"].some(answer)) cleared.hidden = true;
  if (kept === String(answers())) return;
  kept = String(answers());
  keep("hand", kept);
});
// A thumb may have got ahead of this script.
if (document.body.dataset.status === "pending") keep("hand", kept);

on("click", "[data-next-hand]", (link) => {
  keep("last-hand", answers());
  keep("hand", link.search.slice(1));
});

on("click", "[data-clears]", (link, tap) => {
  tap.preventDefault();
  link.closest("details").open = false;
  beforeClearing = answers();
  fill([...beforeClearing].filter(([name]) => LASTING.test(name)));
  edited();
  cleared.hidden = false;
});

on("click", "#cleared button", () => {
  cleared.hidden = true;
  fill(beforeClearing);
  edited();
});
