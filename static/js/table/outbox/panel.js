// What the player sees of the outbox: how many items wait, what they are, and the server's question.
import { all, draw, element, on } from "../../web/form.js";
import { go } from "../../web/leaving.js";
import { swapInto } from "../../web/swapping.js";
import { argsOf, fieldsOf } from "./disk.js";
import {
  change,
  isOnDisk,
  isDiskBlocked,
  items,
  loaded,
  record,
  words,
  wouldBeLost,
} from "./record.js";
import { amend, discard, mayHaveArrived } from "./sending.js";

// A question can appear under a thumb that is on its way to something else.
const TIME_TO_NOTICE = 500;

const list = document.getElementById("waiting");
const sheet = document.getElementById("question");
const gone = document.getElementById("gone");

const editors = [];
/** The item whose question has been closed, or that is being put right on this page. */
let setAside;
let shownReply;
let shownAt = 0;
let listed;

/** `edit` is given an item, and whether it is only being closed. It says if this page took it. */
export function addEditor(edit) {
  editors.push(edit);
  loaded.then(() => {
    const [item] = items();
    if (item?.wantsEditing && edit(item)) putAside(item);
  });
}

function putAside(item) {
  setAside = item.id;
  amend(item.id, { wantsEditing: false });
}

export function askAgain() {
  setAside = undefined;
  drawAll();
}

function countText(waiting) {
  const hands = waiting.filter(({ isHand }) => isHand).length;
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
  const reply = item?.id === setAside ? undefined : item?.reply;
  const key = reply && JSON.stringify([item.id, reply]);
  sheet.hidden = !reply;
  if (key === shownReply) return;
  shownReply = key;
  if (!reply) return;
  shownAt = performance.now();
  const body = sheet.querySelector("[data-reply]");
  swapInto(body, reply.html ?? document.getElementById("refusal").innerHTML);
  if (!reply.html) body.querySelector(".objection").textContent = reply.text;
  sheet.querySelector("[data-about]").textContent = item.label;
  for (const button of all("[data-edit]", body)) {
    button.hidden = !item.page || Boolean(reply.isPastMending);
  }
  sheet.firstElementChild.scrollTop = 0;
}

function drawGone(hands) {
  gone.hidden = hands.length === 0;
  draw(
    gone.querySelector("ul"),
    hands.map(({ label }) => element("li", "", label)),
  );
  gone.querySelector("[data-send-again]").hidden = !words.scores || !hands.some(({ sent }) => sent);
}

function drawAll() {
  const waiting = items();
  if (!waiting[0]?.reply) setAside = undefined;
  drawQuestion(waiting[0]);
  drawGone(record().gone);
  // The page says that an item is kept only once it is.
  const { classList } = document.body;
  if (classList.toggle("keeping", waiting.length > 0 && !isOnDisk() && !isDiskBlocked())) return;
  classList.toggle("waiting", waiting.length > 0);
  classList.toggle("unkept", wouldBeLost());
  classList.toggle("unanswered", Boolean(waiting[0]?.reply));
  const last = waiting[waiting.length - 1];
  for (const count of all("[data-waiting]")) count.textContent = countText(waiting);
  document.querySelector("#outbox [data-last]").textContent = last?.figures ?? last?.label ?? "";
  if (listed !== JSON.stringify(waiting))
    list.querySelector("ul").replaceChildren(...waiting.map(drawItem));
  listed = JSON.stringify(waiting);
  if (!waiting.length) list.hidden = true;
}

function onAnswer(selector, handle) {
  on("click", `#question ${selector}`, (button) => {
    if (performance.now() - shownAt < TIME_TO_NOTICE) return;
    handle(items()[0], button);
  });
}

/** Each answer that has been given stays. What is typed replaces its namesake. */
onAnswer("[data-accept]", (item, { name, value }) => {
  const typed = all("[data-reply] input", sheet).map((input) => [input.name, input.value]);
  const kept = fieldsOf(item.args).filter(([old]) => !typed.some(([field]) => field === old));
  const args = argsOf([...kept, ...typed, ...(name ? [[name, value]] : [])]);
  amend(item.id, { args, reply: undefined });
});

// Closing a question never loses what was entered: it goes back to its form, or goes on waiting.
onAnswer("[data-decline]", (item) => {
  if (!item.page && !item.args.seating) return discard(item);
  editors.some((edit) => edit(item, true));
  putAside(item);
});

onAnswer("[data-edit]", (item) => {
  if (editors.some((edit) => edit(item))) return putAside(item);
  amend(item.id, { wantsEditing: true });
  // The browser asks before it lets go of an outbox that is only in memory.
  if (wouldBeLost()) location.assign(item.page);
  else go(item.page);
});

/** A question that was closed is always worth showing the list for. */
export function showWaiting(isWanted = true) {
  list.hidden = !items().length || !(isWanted || items()[0].reply);
}

on("click", "[data-show-waiting]", () => showWaiting());
on("click", "#waiting [data-hide-waiting], #waiting [data-ask-again]", ({ dataset }) => {
  list.hidden = true;
  if ("askAgain" in dataset) askAgain();
});
// What is thrown away cannot be brought back, so it takes two taps.
on("click", "#waiting [data-discard]", (button) => {
  const item = items().find(({ id }) => id === button.dataset.discard);
  if (!item) return;
  const mayStay = !item.isHand && mayHaveArrived(item);
  if (button.textContent !== words.discard) discard(item);
  else button.textContent = mayStay ? words.discardTried : words.discardSure;
});

on("click", "#gone button", ({ dataset }) => {
  // What they had seen of the table is no longer so.
  const again = ({ sent = [] }) =>
    sent.map((item) => ({ ...item, args: { ...item.args, since: 0, answer: [] } }));
  change((old) => {
    const resent = "sendAgain" in dataset ? old.gone.flatMap(again) : [];
    return { ...old, gone: [], items: [...resent, ...old.items] };
  });
});

document.addEventListener("outbox", drawAll);
