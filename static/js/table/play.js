// The hand in play. Until a winner is chosen, each event goes to the table as it is tapped, and
// other phones' events come in. An event with an id is shared; one without is this phone's own.

import { events, readEvent, setEvents, writeEvent } from "../scoring/events.js";
import { answer, form, inputs, json, on } from "../web/form.js";
import { edited, refresh } from "../web/live.js";
import { heard, poll } from "./poll.js";
import { rewindTo } from "../scoring/undo.js";

const RETRY_PAUSE = 1500;
const TIMEOUT = 8000;
const { url } = document.getElementById("play-notes").dataset;
const note = (id) => document.getElementById(id);

// crypto.randomUUID needs HTTPS.
const newId = () => crypto.getRandomValues(new Uint32Array(2)).reduce((id, x) => id + x.toString(36), "");

const phone = localStorage.phone || (localStorage.phone = newId());
let table = json("play");
/** Taps that the table has yet to acknowledge, oldest first. They outlast the page. */
const queue = JSON.parse(localStorage.getItem(url) ?? "[]");
const keepQueue = () => (queue.length ? localStorage.setItem(url, JSON.stringify(queue)) : localStorage.removeItem(url));
let sending = false;
let saving = false;

/** The shared events as rows: a set, and then the 跑 or 提 that names it. */
const rowsOf = (list) =>
  list.flatMap(({ id, fourth, fourthId, ...set }) => [
    ...(id ? [{ id, token: writeEvent(set), on: "" }] : []),
    ...(id && fourth && fourthId ? [{ id: fourthId, token: fourth, on: id }] : []),
  ]);

/** The table's rows, as they will be once the queue is through. */
function expectedRows() {
  const isNew = (tap) => tap.token && !tap.names && !table.rows.some(({ id }) => id === tap.id);
  const added = queue.filter((tap) => tap.round === table.round && isNew(tap));
  const named = (row) => queue.filter(({ id, names }) => names && id === row.id).pop();
  const rows = [...table.rows, ...added].map((row) => ({ ...row, token: (named(row) ?? row).token }));
  const gone = (id) => [...rows, ...queue].some((row) => row.id === id && (row.undone || row.undo));
  return rows.filter((row) => !gone(row.id) && !gone(row.on));
}

const isCurrent = () => Number(answer("round")) === table.round;

function enqueue(tap) {
  queue.push({ ...tap, phone, round: Number(answer("round")), seen: table.version });
}

/** Turns what was just done to the events into taps for the table. */
function passOn() {
  if (!isCurrent()) return;
  const expected = expectedRows();
  const isShared = (id) => expected.some((row) => row.id === id);
  // An event that was taken back and restored is a new one.
  const idFor = (id) => (isShared(id) ? id : answer("w") ? undefined : newId());
  setEvents(events().map((event) => ({ ...event, id: idFor(event.id), fourthId: idFor(event.fourthId) })));
  const rows = rowsOf(events());
  for (const { id } of expected) if (!rows.some((row) => row.id === id)) enqueue({ id, undo: 1 });
  for (const row of rows) {
    const shared = expected.find(({ id }) => id === row.id);
    if (!shared) enqueue(row);
    else if (shared.token !== row.token && !answer("w")) enqueue({ ...row, names: 1 });
  }
  send();
}

/** Lays the table's events into the entry, keeping the faces named here and this phone's own. */
function eventsFrom(rows) {
  const mine = events();
  const shared = rows.filter((row) => !row.on).map(({ id, token }) => {
    const here = mine.find((event) => event.id === id);
    const four = rows.find((row) => row.on === id);
    const own = here && !here.fourthId ? here.fourth : undefined;
    const set = answer("w") && here?.tiles.length ? here : readEvent(token);
    return { ...set, id, fourth: four?.token ?? own, fourthId: four?.id };
  });
  return [...shared, ...mine.filter((event) => !event.id)];
}

function takeIn(evenIfSame = false) {
  const written = (list) => list.map(writeEvent).sort().join();
  const rows = expectedRows();
  const merged = eventsFrom(rows);
  if (!evenIfSame && written(merged) === written(events())) return;
  const earlier = !answer("w") && rows.length > 0 && eventsFrom(rows.slice(0, -1));
  setEvents(merged);
  rewindTo(earlier);
  edited();
}

/**
 * Side stakes that have changed at the table since this phone was last told. Once a winner is
 * chosen they are left alone, and the save asks about them.
 */
function takeInStakes() {
  const [told] = inputs("stakes");
  if (!told || told.value === table.stakes || answer("w") || answer("setup") !== table.setup) return;
  if (queue.some((tap) => tap.staker)) return;
  const before = told.value.split("-");
  table.stakes.split("-").forEach((stake, seat) => {
    if (stake !== before[seat]) inputs(`s${seat}`)[0].value = stake === "0" ? "" : stake;
  });
  told.value = table.stakes;
  edited();
}

function hear(news) {
  if (news.version < table.version) return;
  const changed = JSON.stringify(news.totals) !== JSON.stringify(table.totals);
  table = news;
  if (isCurrent()) takeIn();
  if (isCurrent()) takeInStakes();
  if (changed) refresh();
  showState();
}

function showState() {
  keepQueue();
  const movedOn = !isCurrent() || answer("setup") !== table.setup;
  const idle = !answer("w") && !queue.length;
  if (movedOn && idle && note("refused").hidden) location.replace(form.getAttribute("action"));
  note("moved-on").hidden = !movedOn || idle;
  note("sending").hidden = !queue.length;
  if (saving && !queue.length) {
    saving = false;
    document.querySelector("[data-saves]")?.click();
  }
}

async function ask(address, options) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), TIMEOUT);
  try {
    const response = await fetch(address, { ...options, signal: stop.signal });
    const news = response.status === 200 ? await response.json() : null;
    heard(response.status);
    return news;
  } catch {
    heard(0);
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** A set that the table refused must not stay in this phone's figures. */
function forget({ id, undo, names }) {
  if (undo || names) return;
  setEvents(events().filter((event) => event.id !== id));
  edited();
}

/** One tap at a time, so that they arrive in order. */
async function send() {
  showState();
  if (sending || !queue.length || !note("same").hidden) return;
  sending = true;
  const news = await ask(url, { method: "POST", body: new URLSearchParams(queue[0]) });
  sending = false;
  if (!news) return void setTimeout(send, RETRY_PAUSE);
  for (const id of ["same", "refused"]) {
    if (!news[id]) continue;
    saving = note(id).hidden = false;
    note(id).querySelector("p").textContent = news[id];
  }
  if (news.refused) forget(queue[0]);
  if (!news.same) queue.shift();
  hear(news);
  send();
}

on("click", "[data-same]", ({ dataset }) => {
  note("same").hidden = true;
  if (dataset.same === "no") queue[0].sure = 1;
  else queue.shift();
  takeIn();
  send();
});
on("click", "[data-dismiss]", () => {
  note("refused").hidden = true;
  showState();
});
document.addEventListener("entered", passOn);

// The hand is saved after its taps, or they would come late and be reported as left out.
on("click", "[data-saves]", (_, event) => {
  saving = queue.length > 0;
  if (saving) event.preventDefault();
});

on("change", "[data-deals]", ({ value }) => {
  if (answer("w")) return;
  enqueue({ id: newId(), dealer: value });
  send();
});

on("change", "[data-staker]", ({ dataset, value }) => {
  if (!isCurrent() || !answer("stakes")) return;
  enqueue({ id: newId(), staker: dataset.staker, stake: value });
  send();
});

if (isCurrent()) takeIn(table.rows.length > 0);
if (isCurrent()) takeInStakes();
send();

let polling = false;
poll(async () => {
  if (polling) return;
  polling = true;
  const news = await ask(`${url}?version=${table.version}`);
  polling = false;
  if (news) hear(news);
});
