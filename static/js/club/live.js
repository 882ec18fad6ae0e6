// A club's live page. It asks for news while it is in sight, and says so when it cannot get any.
import { all } from "../web/form.js";
import { fetchInTime, go, isOurs } from "../web/leaving.js";

const live = document.getElementById("live");
const PAUSE = Number(live.dataset.pause ?? 1500);
const stale = document.getElementById("stale");
const address = location.href;
const title = document.title;

let heardAt = new Date();
let isAsking = false;

/** A link that is replaced under a finger loses its tap, so a part that is the same stays. */
function swapIn(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const news = template.content.getElementById("live");
  for (const part of all("[data-news]", news)) {
    const old = document.getElementById(part.id);
    if (old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
  Object.assign(live.dataset, news.dataset);
  tidy();
  document.dispatchEvent(new Event("news"));
}

function tidy() {
  for (const part of all("[data-news]")) part.classList.toggle("is-empty", !part.children.length);
  document.title = Number(live.dataset.waiting) ? `(${live.dataset.waiting}) ${title}` : title;
}

function heard(isAnswer) {
  if (isAnswer) heardAt = new Date();
  stale.hidden = Date.now() - heardAt < 2 * PAUSE;
  stale.querySelector("span").textContent = heardAt.toTimeString().slice(0, 5);
}

async function ask() {
  const url = new URL(address);
  url.searchParams.set("seen", live.dataset.seen);
  const response = await fetchInTime(url, { headers: { "HX-Request": "true" } });
  const isAnswer = isOurs(response) && response.status < 500;
  if (isAnswer && response.status === 200) swapIn(await response.text());
  // The link was replaced, or the page hidden, and the page for that says so.
  if (isAnswer && response.status >= 400) go(address);
  return isAnswer;
}

async function poll() {
  // A referee's laptop has this in a tab behind others, whose title still shows who is waiting.
  if ((document.hidden && !live.dataset.waiting) || isAsking) return;
  isAsking = true;
  heard(await ask().catch(() => false));
  isAsking = false;
}

tidy();
setInterval(poll, PAUSE);
