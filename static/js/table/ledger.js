// The ledger page. News comes at any moment, and must not spoil a tap that is on its way.
import { all, on } from "../web/form.js";
import "../web/share.js";
import { fetchInTime, isOurs } from "../web/leaving.js";
import { askAfresh, askAlsoFor } from "./news.js";
import { root } from "./outbox/record.js";
import "./page.js";

const PARTIAL = { headers: { "HX-Request": "true" } };
const folds = document.getElementById("folds");
const chart = document.getElementById("chart");

/** A button that is replaced under a finger loses its tap, so a part that is the same stays. */
function swapIn(html) {
  const news = document.createElement("template");
  news.innerHTML = html;
  for (const { id } of all("#book details[open]")) {
    news.content.getElementById(id)?.setAttribute("open", "");
  }
  for (const part of all("[data-news]", news.content)) {
    const old = document.getElementById(part.id);
    if (old && old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
}

/** A page that is shorter than its screen needs the room to scroll into. */
function scrollOn(distance) {
  document.documentElement.style.minHeight = `calc(100% + ${Math.max(scrollY + distance, 0)}px)`;
  scrollBy({ top: distance, behavior: "instant" });
}

/** New rows go in above the folds. While those are being read, they stay where they are. */
function showNews(html) {
  const place = () => folds.getBoundingClientRect().bottom;
  const before = place();
  const top = (selector) => document.querySelector(selector)?.getBoundingClientRect().top;
  const isBeingUsed = scrollY > 0 || top("#manage") < top(".dock");
  swapIn(html);
  if (isBeingUsed) scrollOn(place() - before);
  drawChart();
}

async function drawChart() {
  const response = chart.open && (await fetchInTime(`${root}chart/`, PARTIAL).catch(() => null));
  if (response?.ok && isOurs(response)) chart.lastElementChild.innerHTML = await response.text();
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
