// Keeps the address and the outputs in step with the form, and is honest when they are not.
// The body's data-status is "current", "pending" or "failed".

import { all, answers, form, json, on } from "./form.js";
import { reveal } from "./reveal.js";
import { swapInto } from "./swapping.js";

const TYPING_PAUSE = 300;
const RETRY_PAUSES = [1000, 2000, 4000, 8000];

/** What the server said of the entry, beside its outputs. */
export const facts = json("facts");

/** What is kept with this entry in the browser's history, and so outlasts a reload. */
export const remembered = history.state ?? {};

const painters = [];
let isHeld = () => false;
let sent;
/** The entry that the outputs on the page are for. */
let shown;
let mirrored = location.search;
let timer;
let failures = 0;

/** `paint` redraws something from the inputs, after every change. */
export const addPainter = (paint) => painters.push(paint);

/** No request leaves while `condition` holds. Whoever ends that calls `refresh`. */
export function holdRequestsWhile(condition) {
  isHeld = condition;
}

function paintAll() {
  for (const paint of painters) paint();
}

export function redraw() {
  reveal();
  paintAll();
}

/** The request leaves before anything is drawn, so that the drawing costs the player no time. */
export function edited(pause = 0) {
  reveal();
  const query = String(answers());
  if (query !== sent) {
    sent = query;
    setStatus(failures ? "failed" : "pending");
    requestAfter(pause);
    mirror(query);
  }
  paintAll();
}

function mirror(query) {
  for (const link of all("a[data-carries]")) link.search = query;
  history.replaceState(remembered, "", `${form.getAttribute("action")}?${query}${location.hash}`);
  mirrored = location.search;
}

/** Asks again for the same entry, when something that its outputs show has changed. */
export const refresh = () => requestAfter(0);

function requestAfter(pause) {
  clearTimeout(timer);
  const request = () => isHeld() || htmx.trigger(form, "edited");
  if (pause) timer = setTimeout(request, pause);
  else request();
}

/** Outputs that are for this very entry stay, whatever has become of a later request. */
function setStatus(status) {
  document.body.dataset.status = sent === shown ? "current" : status;
}

function answered(event) {
  failures = 0;
  shown = sent;
  const before = JSON.stringify(facts);
  Object.assign(facts, event.detail.facts);
  setStatus("current");
  reveal();
  if (JSON.stringify(facts) !== before) paintAll();
}

function failed() {
  setStatus("failed");
  requestAfter(RETRY_PAUSES[Math.min(failures++, RETRY_PAUSES.length - 1)]);
}

const touched = (input) =>
  input.checked !== input.defaultChecked ||
  (input.type === "text" && input.value !== input.defaultValue);

function listenToInputs() {
  const ours = (handle) => (input) => input.form === form && handle();
  on(
    "change",
    "input",
    ours(() => edited()),
  );
  on(
    "input",
    "input:not([type])",
    ours(() => edited(TYPING_PAUSE)),
  );
}

/** An error page, or a Wi-Fi portal's, is no answer. */
export const isAnAnswer = (xhr) => Boolean(xhr.getResponseHeader("HX-Trigger-After-Swap"));

function listenToServer() {
  // One request is on its way at a time. If the entry has moved on, its answer is dropped.
  let asked;
  form.addEventListener("htmx:beforeRequest", () => (asked = String(answers())));
  form.addEventListener("htmx:beforeOnLoad", (event) => asked === sent || event.preventDefault());
  form.addEventListener("answered", answered);
  form.addEventListener("htmx:sendError", failed);
  form.addEventListener("htmx:timeout", failed);
  form.addEventListener("htmx:afterOnLoad", ({ detail }) => {
    if (!isAnAnswer(detail.xhr)) failed();
  });
  on("click", "[data-retry]", () => requestAfter(0));
  addEventListener("online", () => failures && requestAfter(0));
}

/** The strip is what a player waits for, so a long output marked data-later comes a frame after. */
function drawFiguresFirst() {
  on("htmx:oobBeforeSwap", "[data-later]", (output, { detail }) => {
    detail.shouldSwap = false;
    output.classList.add("stale");
    const swap = () => {
      swapInto(output, detail.fragment.innerHTML);
      output.classList.remove("stale");
    };
    requestAnimationFrame(() => setTimeout(swap));
  });
}

function guardNavigation() {
  // What is out of date cannot be tapped, nor pressed from a keyboard.
  const stopIfStale = (event) => {
    const output = event.target.closest?.(".output");
    if (!output || (sent === shown && !output.matches(".stale"))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", stopIfStale, true);
  // Back or Forward can land on an address that was mirrored before later edits.
  addEventListener("popstate", () => location.search !== mirrored && location.reload());
}

export function goLive() {
  listenToInputs();
  listenToServer();
  drawFiguresFirst();
  guardNavigation();
  htmx.process(form);
  setStatus("current");
  redraw();
  shown = null;
  // On a weak signal, a quick thumb gets ahead of this script.
  if ([...form.elements].some(touched)) return edited();
  sent = String(answers());
  shown = sent;
}
