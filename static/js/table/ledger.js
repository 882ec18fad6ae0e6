// The ledger page. News comes at any moment, and must not spoil a tap that is on its way.
import { all, on } from "../web/form.js";
import "../web/share.js";
import { swapNews } from "../web/swapping.js";
import { askAfresh, askAlsoFor } from "./news.js";
import "./page.js";

/** The ending, a call or a dispute matters more than whatever was being read. */
const URGENT = "#ending, #called, #book > .onward";

const folds = document.getElementById("folds");
const chart = document.getElementById("chart");

/** A page that is shorter than its screen needs room to scroll into, and that goes above its dock. */
function scrollOn(distance) {
  const room = Math.max(scrollY + distance, 0);
  document.querySelector(".page").style.minHeight = room ? `calc(100vh + ${room}px)` : "";
  scrollBy({ top: distance, behavior: "instant" });
}

/** New rows go in above the folds. While those are being read, they stay where they are. */
function showNews(html) {
  const place = () => folds.getBoundingClientRect().bottom;
  const before = place();
  const top = (selector) => document.querySelector(selector)?.getBoundingClientRect().top;
  const isBeingUsed = scrollY > 0 || top("#manage") < top(".dock");
  const urgent = all(URGENT, document).length;
  swapNews(html);
  if (all(URGENT, document).length > urgent) scrollOn(-scrollY);
  else if (isBeingUsed) scrollOn(place() - before);
  drawChart();
}

function drawChart() {
  if (chart.open) htmx.trigger(chart.lastElementChild, "wanted");
}

function unfold(hash) {
  const fold = all("details", folds).find(({ id }) => `#${id}` === hash);
  if (!fold) return;
  fold.open = true;
  fold.scrollIntoView({ block: "start" });
}

chart.addEventListener("toggle", drawChart);
on("click", "a[href^='#']", (link) => {
  link.closest("details")?.removeAttribute("open");
  unfold(link.hash);
});
unfold(location.hash);
askAlsoFor(() => ({ ledger: document.querySelector("#folded[open]") ? "all" : "latest" }));
// The request that is waiting, and any news so far, has left the folded rows out.
on("click", "#folded:not([open]) > summary", () => setTimeout(askAfresh));
document.addEventListener("news", ({ detail: { news } }) => news && showNews(news.ledger));
