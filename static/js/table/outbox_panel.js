// What the player sees of the outbox: how many items wait, what they are, and the server's question.
import { ignoreBounceOf } from "../web/bounce.js";
import { all, element, on } from "../web/form.js";
import { go } from "../web/leaving.js";
import { amend, discard, items, mayHaveArrived, wouldBeLost } from "./outbox.js";

// A question can appear under a thumb that is on its way to something else.
const TIME_TO_NOTICE = 500;

const banner = document.getElementById("outbox");
const list = document.getElementById("waiting");
const sheet = document.getElementById("question");
const words = banner.dataset;

const editors = [];
/** The item that is being put right on this page, whose question is out of the way meanwhile. */
let editing;
let shownReply;
let shownAt = 0;

/** `edit` is given an item, and says whether this page has taken it to be put right. */
export function addEditor(edit) {
  editors.push(edit);
  const [item] = items();
  if (item?.wantsEditing && edit(item)) startEditing(item);
}

function startEditing(item) {
  editing = item.id;
  amend(item.id, { wantsEditing: false });
}

function countText(waiting) {
  const hands = waiting.filter(({ kind }) => kind === "hand").length;
  const parts = [
    [words.hands, hands],
    [words.others, waiting.length - hands],
  ];
  const counted = parts.filter(([, count]) => count);
  return counted.map(([text, count]) => text.replace("#", count)).join(" · ");
}

function drawItem(item) {
  const remove = element("button", "link", words.discard);
  remove.dataset.discard = item.id;
  const text = element("span", "", item.label, element("small", "caption", item.figures ?? ""));
  return element("li", "", text, remove);
}

function drawQuestion(item) {
  const reply = item?.id === editing ? undefined : item?.reply;
  const key = reply && JSON.stringify([item.id, reply]);
  sheet.hidden = !reply;
  if (key === shownReply) return;
  shownReply = key;
  if (!reply) return;
  shownAt = performance.now();
  const body = sheet.querySelector("[data-reply]");
  body.innerHTML = reply.html ?? document.getElementById("refusal").innerHTML;
  if (!reply.html) body.querySelector(".objection").textContent = reply.text;
  sheet.querySelector("[data-about]").textContent = item.label;
  for (const button of all("[data-edit]", body))
    button.hidden = !item.page || Boolean(reply.isPastMending);
  sheet.firstElementChild.scrollTop = 0;
}

function draw() {
  const waiting = items();
  if (!waiting[0]?.reply) editing = undefined;
  const last = waiting[waiting.length - 1];
  document.body.classList.toggle("waiting", waiting.length > 0);
  for (const count of all("[data-waiting]")) count.textContent = countText(waiting);
  banner.querySelector("[data-last]").textContent = last ? (last.figures ?? last.label) : "";
  list.querySelector("ul").replaceChildren(...waiting.map(drawItem));
  if (!waiting.length) list.hidden = true;
  drawQuestion(waiting[0]);
}

function onAnswer(selector, handle) {
  on("click", `#question ${selector}`, (button, tap) => {
    if (performance.now() - shownAt < TIME_TO_NOTICE) return;
    ignoreBounceOf(tap);
    handle(items()[0], button);
  });
}

/** Each confirmation that has been given stays. Any other field replaces its namesake. */
onAnswer("[data-accept]", (item, { name, value }) => {
  const typed = all("[data-reply] input", sheet).map((input) => [input.name, input.value]);
  const given = name ? [...typed, [name, value]] : typed;
  const isReplaced = ([old]) => old !== "confirmed" && given.some(([field]) => field === old);
  const fields = [...item.fields.filter((field) => !isReplaced(field)), ...given];
  amend(item.id, { fields, reply: undefined });
});
onAnswer("[data-decline]", (item, { dataset }) => discard(item, dataset.decline));
onAnswer("[data-edit]", (item) => {
  if (editors.some((edit) => edit(item))) return startEditing(item);
  amend(item.id, { wantsEditing: true });
  // The browser asks before it lets go of an outbox that is only in memory.
  if (wouldBeLost()) location.assign(item.page);
  else go(item.page);
});

export function showWaiting() {
  list.hidden = items().length === 0;
}

on("click", "[data-show-waiting]", showWaiting);
on("click", "[data-hide-waiting]", () => {
  list.hidden = true;
});
// What is thrown away cannot be brought back, so it takes two taps.
on("click", "#waiting [data-discard]", (button, tap) => {
  ignoreBounceOf(tap);
  const item = items().find(({ id }) => id === button.dataset.discard);
  if (!item) return;
  const mayStay = item.kind !== "hand" && mayHaveArrived(item);
  if (button.textContent !== words.discard) discard(item);
  else button.textContent = mayStay ? words.discardTried : words.discardSure;
});

document.addEventListener("outbox", draw);
draw();
