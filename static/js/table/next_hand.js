// The entry page of a table's next hand. It never leaves for another page: a save goes into the
// outbox, and the form is at once the hand after, signal or none.
import { events, names, setEvents } from "../scoring/events.js";
import { knowsTheOrder } from "../scoring/undo.js";
import { ignoreBounceOf } from "../web/bounce.js";
import { all, answer, answers, form, on } from "../web/form.js";
import { askBeforeLeaving, submission } from "../web/leaving.js";
import { addPainter, edited, holdRequestsWhile, refresh, remembered } from "../web/live.js";
import { addFacts, reveal } from "../web/reveal.js";
import { isOnlyInMemory, newId, read, write } from "../web/storage.js";
import {
  blankAfter,
  blankAt,
  drawnFor,
  fill,
  handsWaiting,
  isCurrent,
  isIdle,
  isRedone,
  keepsOfferedTurn,
  placeAt,
  set,
  setup,
  table,
  turnAt,
} from "./draft.js";
import {
  amend,
  changeItems,
  fieldOf,
  items,
  keepNews,
  newItem,
  root,
  tableId,
  undoOf,
} from "./outbox.js";
import { addEditor } from "./outbox_panel.js";
import { askForNews, keepAfresh, reload } from "./page.js";
import { drawReceipt } from "./receipt.js";
import { hasSignal, poll } from "./signal.js";
import {
  passOn,
  passOnDealer,
  passOnStakes,
  replayEvents,
  takeInRows,
  takeInStakesAndDealer,
  unsentTaps,
} from "./taps.js";
import { typedFigures } from "./unpriced.js";

const DRAFT = `draft:${tableId}`;
const SAVED = `saved:${tableId}`;
const MOST_SAVED = 100;
const HERE = `${root}hand/`;
const drawnSeats = `${answer("game")} ${answer("seating")}`;
const words = document.getElementById("slot").dataset;
const movedOn = document.getElementById("moved-on");

/** A hand in the outbox that is being put right, and the entry that has made way for it. */
let mending;
/** When each hand that was undone before it was sent had been saved, by its id. */
const firstSavedAt = new Map();
let isSyncing = false;
let hasHeard = !navigator.serviceWorker?.controller;
let lastSeen = JSON.stringify([drawnFor.totals, drawnFor.number]);

const isHeld = () => !mending && handsWaiting().length > 0;

function nextNumber() {
  const { number, after } = table();
  const waiting = handsWaiting().filter(
    (item) => item.kind === "undo" || fieldOf(item, "id") !== after,
  );
  return waiting.reduce((count, item) => count + (item.counts ?? 0), number);
}

function nextBlank() {
  const last = handsWaiting().pop();
  if (last?.kind === "hand") return blankAfter(last.fields);
  // Under other seats or rules, this page's next hand is one that the server will ask about.
  return blankAt(table().setup === setup ? table() : drawnFor);
}

function begin(fields) {
  fill(fields);
  replayEvents();
  if (location.hash) location.replace("#");
  scrollTo({ top: 0, behavior: "instant" });
}

/** Makes the entry the table's hand in play, with whatever was tapped here meanwhile. */
function join() {
  const keepsTurn = keepsOfferedTurn();
  // The hands before it have taken the events that were shared.
  setEvents(events().filter(({ id }) => !id));
  set({ ...placeAt(table()), redoes: "", ...(keepsTurn ? turnAt(table()) : { turn: "" }) });
  if (!keepsTurn && answer("d")) passOnDealer();
  passOnStakes();
  takeInRows();
  passOn();
}

/** An undone hand whose winner has been cleared was not over after all. */
function playOn() {
  set({ redoes: "" });
  takeInRows();
  passOn();
}

function catchUp() {
  const now = table();
  if (now.setup !== setup || now.look !== drawnFor.look) {
    if (isIdle() && hasHeard && hasSignal()) return reload(HERE);
    if (now.setup !== setup) return;
  }
  if (!isCurrent() && isIdle()) begin(blankAt(now));
  if (!isCurrent()) return;
  if (isRedone()) return answer("w") || playOn();
  if (answer("blind")) join();
  if (isIdle() && answer("after") !== now.after) set(placeAt(now));
  takeInRows();
  takeInStakesAndDealer();
}

function drawHeading() {
  const now = table();
  const number = mending ? mending.item.number : nextNumber();
  document.getElementById("hand-number").textContent = words.hand.replace("#", number);
  const isKnown = isCurrent() && !isHeld();
  for (const place of all("[data-dealer-name]")) {
    place.textContent = isKnown ? words.deals.replace("#", () => names[now.dealer]) : "";
  }
  movedOn.hidden = Boolean(mending) || isHeld() || isCurrent() || isIdle();
  movedOn.querySelector("[data-join]").hidden = now.setup !== setup;
  const hasOtherRules = now.setup !== setup && now.seats === drawnSeats;
  movedOn.querySelector("[data-new-rules]").hidden = !hasOtherRules;
  document.getElementById("mending").hidden = !mending;
}

/** After any news, from the server or of the outbox. */
function sync() {
  if (isSyncing) return;
  isSyncing = true;
  if (mending && !items().some(({ id }) => id === mending.item.id)) stopMending();
  if (mending && isCurrent()) takeInRows();
  else if (!mending && !isHeld()) catchUp();
  drawHeading();
  drawReceipt();
  edited();
  const seen = JSON.stringify([table().totals, table().number]) + (isHeld() ? "held" : "");
  if (seen !== lastSeen) {
    refresh();
    keepAfresh();
  }
  lastSeen = seen;
  isSyncing = false;
}

function handItem(fields, number) {
  const way = form.querySelector("[name=by]:checked:enabled + span");
  const how = (way?.querySelector(".on") ?? way)?.textContent ?? "";
  const won =
    answer("w") === "none"
      ? words.drawn
      : `${words.won.replace("#", () => names[answer("w")])} ${how}`;
  return {
    kind: "hand",
    path: "hand/",
    fields,
    page: `${HERE}?${new URLSearchParams(fields)}`,
    counts: 1,
    number,
    label: `${words.hand.replace("#", number)} ${won}`,
    figures: typedFigures()
      ?.map((figure, seat) => `${names[seat]} ${figure}`)
      .join(" "),
  };
}

/** The hand holds all that its unsent taps would have said, so it takes their place. */
function save() {
  const taps = unsentTaps();
  const dropped = taps
    .filter((tap) => fieldOf(tap, "undo"))
    .map((tap) => ["dropped", fieldOf(tap, "id")]);
  const at = firstSavedAt.get(answer("redoes")) ?? Date.now();
  const item = newItem({ ...handItem([...answers(), ...dropped], nextNumber()), taps, at });
  write(SAVED, [answer("id"), ...(read(SAVED) ?? [])].slice(0, MOST_SAVED));
  write(DRAFT, null);
  fill(blankAfter(item.fields));
  changeItems((list) => [...list.filter(({ id }) => !taps.some((tap) => tap.id === id)), item]);
  begin(answers());
}

function saveMended() {
  const { item } = mending;
  const dropped = item.fields.filter(([name]) => name === "dropped");
  const mended = handItem([...answers(), ...dropped], item.number);
  stopMending();
  amend(item.id, { ...mended, reply: undefined });
}

function stopMending() {
  const { entry } = mending;
  mending = undefined;
  begin(entry);
}

/** 撤销: the hand leaves the ledger or the outbox, and is the entry again under a new id. */
function undo(id, entry, edit) {
  const label = words.undone + words.hand.replace("#", nextNumber() - 1);
  fill([["id", newId()], ...entry]);
  set({ redoes: id });
  changeItems((list) => edit(list, undoOf(id, label)));
}

on("click", "#receipt [data-undo-hand]", ({ dataset }, tap) => {
  tap.preventDefault();
  ignoreBounceOf(tap);
  const place = Object.entries({ ...placeAt(table()), stakes: table().stakes });
  const entry = [...place, ...new URLSearchParams(dataset.answers)];
  undo(dataset.undoHand, entry, (list, undoing) => [...list, { ...undoing, counts: -1 }]);
});

on("click", "#undo-waiting", (_, tap) => {
  ignoreBounceOf(tap);
  const item = handsWaiting().pop();
  firstSavedAt.set(fieldOf(item, "id"), item.at);
  // It may have arrived although no answer did.
  undo(fieldOf(item, "id"), item.fields, (list, undoing) => [
    ...list.filter(({ id }) => id !== item.id),
    ...(item.tried ? [undoing] : []),
    ...item.taps,
  ]);
});

// The hand had arrived after all, and ended the hand in play. What it took is this phone's own now.
document.addEventListener("delivered", ({ detail: { item } }) => {
  if (item.path !== `hands/${table().after}/undo/` || isCurrent() || !answer("w")) return;
  const [taps, shared] = [unsentTaps(), events().flatMap(({ id, fourthId }) => [id, fourthId])];
  setEvents(events().map((event) => ({ ...event, id: undefined, fourthId: undefined })));
  set({ ...placeAt(table()), took: [answer("took"), ...shared].filter(Boolean).join(" ") });
  changeItems((list) => list.filter(({ id }) => !taps.some((tap) => tap.id === id)));
});

form.addEventListener("submit", (event) => {
  if (submission(form).method !== "post") return;
  event.preventDefault();
  if (!answer("w")) return;
  if (mending) saveMended();
  else save();
  edited();
});
on("click", "[data-saves]", (_, tap) => ignoreBounceOf(tap));

on("click", "[data-join]", () => {
  join();
  sync();
});
on("click", "[data-new-rules]", () => reload(`${HERE}?new_rules=1&${answers()}`));
on("click", "[data-start-over]", () => {
  write(DRAFT, null);
  begin(nextBlank());
  sync();
});
on("click", "[data-stop-mending]", () => {
  const { id, reply } = mending.item;
  stopMending();
  amend(id, { reply: undefined });
  amend(id, { reply });
});
on("change", "[name=w]", () => setTimeout(() => document.dispatchEvent(new Event("entered"))));

// What followed a hand that is thrown away now follows the hand before, or its saved twin.
document.addEventListener("discarding", ({ detail: { item, sameAs } }) => {
  if (item.kind !== "hand") return;
  const [id, after] = [fieldOf(item, "id"), sameAs || fieldOf(item, "after")];
  const mend = ([name, value]) => [name, name === "after" && value === id ? after : value];
  if (answer("after") === id) set({ after });
  isSyncing = true;
  changeItems((list) => list.map((other) => ({ ...other, fields: other.fields.map(mend) })));
  isSyncing = false;
});

function keepDraft() {
  if (mending) return;
  if (!isIdle()) write(DRAFT, String(answers()));
  else if (new URLSearchParams(read(DRAFT) ?? "").get("id") === answer("id")) write(DRAFT, null);
}

/** The entry that this page was left with: the one that was kept, or else the one in its address. */
function earlierEntry() {
  const isUnsaved = (entry) => entry.get("id") && !read(SAVED)?.includes(entry.get("id"));
  const [kept, address] = [read(DRAFT) ?? "", location.search].map(
    (text) => new URLSearchParams(text),
  );
  const isAnother = address.get("w") && address.get("id") !== kept.get("id");
  return (isAnother ? [address, kept] : [kept, address]).find(isUnsaved);
}

function resume() {
  const entry = earlierEntry();
  const isInAddress = entry && location.search.includes(entry.get("id"));
  const steps = { ...remembered };
  if (entry && entry.get("setup") !== setup && !isInAddress) return reload(`${HERE}?${entry}`);
  if (entry?.get("setup") === setup) fill(entry);
  else if (location.search || handsWaiting().length) fill(nextBlank());
  // A kept page is opened many times, and each time is another hand.
  else set({ id: newId() });
  if (isInAddress && knowsTheOrder) Object.assign(remembered, steps);
  else replayEvents();
}

addFacts(() => ({ mending: Boolean(mending) }));
holdRequestsWhile(isHeld);
askBeforeLeaving((link) => isOnlyInMemory(DRAFT) && Boolean(link) && !link.search.includes("id="));
reveal();
resume();
addPainter(keepDraft);
addEditor((item) => {
  if (item.kind !== "hand" || fieldOf(item, "setup") !== setup) return false;
  mending = { item, entry: answers() };
  begin(item.fields);
  return true;
});
document.addEventListener("outbox", sync);
sync();

poll(async () => {
  const response = await askForNews(`${root}play/?version=${table().version}`);
  keepNews(await response?.json().catch(() => null));
  hasHeard = hasHeard || hasSignal();
  sync();
});
