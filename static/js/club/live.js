// A club's live page. HTMX asks for news while it is in sight, and this says when none can be had.
import { all } from "../web/form.js";
import { go } from "../web/leaving.js";

const live = document.getElementById("live");
const stale = document.getElementById("stale");
const address = location.href;
const title = document.title;

let heardAt = new Date();
let misses = 0;

const waiting = () => document.getElementById("seen").dataset.waiting;

function tidy() {
  for (const part of all("[data-news]")) part.classList.toggle("is-empty", !part.children.length);
  document.title = Number(waiting()) ? `(${waiting()}) ${title}` : title;
}

// A referee's laptop has this in a tab behind others, whose title still shows who is waiting.
live.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && !waiting()) event.preventDefault();
});

live.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  const isAnswer = Boolean(xhr.getResponseHeader("Suanhu")) && xhr.status < 500;
  // The link was replaced, or the page hidden, and the page for that says so.
  if (isAnswer && xhr.status >= 400) go(address);
  if (isAnswer) heardAt = new Date();
  misses = isAnswer ? 0 : misses + 1;
  stale.hidden = misses < 2;
  stale.querySelector("span").textContent = heardAt.toTimeString().slice(0, 5);
  tidy();
  document.dispatchEvent(new Event("news"));
});

tidy();
