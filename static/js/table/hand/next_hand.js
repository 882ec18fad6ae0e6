// The entry page of a table's next hand. It never leaves for another page: a save goes into the
// outbox, and the form is at once the hand after, signal or none.
import { events, names, setEvents } from "../../scoring/events.js";
import { fill, set } from "../../scoring/refill.js";
import { knowsTheOrder } from "../../scoring/undo.js";
import { answer, answers, form, inputs, on } from "../../web/form.js";
import { submission } from "../../web/leaving.js";
import { addPainter, edited, holdRequestsWhile, refresh, remembered } from "../../web/live.js";
import { addFacts, reveal } from "../../web/reveal.js";
import { newId } from "../../web/storage.js";
import { drawn, hasSignal, table } from "../news.js";
import { argsOf, fieldsOf } from "../outbox/disk.js";
import { addEditor, askAgain } from "../outbox/panel.js";
import { changeItems, items, loaded, root } from "../outbox/record.js";
import { amend, discard, newItem, post } from "../outbox/sending.js";
import { reload } from "../page.js";
import {
  blankAfter,
  blankAt,
  isBehind,
  isCurrent,
  isIdle,
  keepsOfferedTurn,
  lastWaitingHand,
  placeAt,
  setup,
  tableAsShown,
  tableStakes,
  turnAt,
} from "./draft.js";
import { drawReceipt, drawTotals } from "./receipt.js";
import { dropDraft, earlierEntry, keepDraft } from "./resuming.js";
import {
  changeIds,
  ownWhatTheTableLacks,
  passOn,
  passOnDealer,
  replayEvents,
  takeInTaps,
  takeInTerms,
  unsent,
} from "./taps.js";
import { typedFigures } from "./unpriced.js";

const HERE = `${root}hand/`;
const drawnSeats = `${answer("game")} ${answer("seating")}`;
const hasAnAddress = Boolean(location.search);
const words = document.getElementById("slot").dataset;
const movedOn = document.getElementById("moved-on");

/** A hand in the outbox that is being put right, and the entry that has made way for it. */
let mending;
/** When each hand that has come back out of the outbox had been saved, by its id. */
const firstSavedAt = new Map();
let isSyncing = false;
let hasHeard = !navigator.serviceWorker?.controller;
let wasHeld = false;

const isHeld = () => !mending && isBehind();

/** A waiting hand may be in the ledger already, with only its answer lost. */
function nextNumber() {
  const counted = new Set([table().follows[0]]);
  for (const { isHand, type, args } of items()) {
    if (isHand) counted.add(args.id);
    if (type === "undo") counted.delete(args.entry);
  }
  return table().number + counted.size - 1;
}

const nextBlank = () =>
  lastWaitingHand() ? blankAfter(lastWaitingHand().args) : blankAt(tableAsShown());

function begin(fields) {
  fill(fields);
  replayEvents();
  if (location.hash) location.replace("#");
  scrollTo({ top: 0, behavior: "instant" });
}

/** Makes the entry the table's hand in play. The hands before it have taken what was shared. */
function join() {
  const keepsTurn = keepsOfferedTurn();
  setEvents(events().filter(({ id }) => !id));
  const turn = keepsTurn ? turnAt(table()) : { turn: "", guessed: "" };
  set({ id: newId(), ...placeAt(table()), redoes: "", ...turn });
  takeInTaps();
  if (!keepsTurn && answer("d")) passOnDealer();
  passOn();
}

function catchUp() {
  const now = table();
  if (now.setup !== setup || now.look !== drawn.look) {
    if (isIdle() && hasHeard && hasSignal()) return reload(HERE);
    if (now.setup !== setup) return;
  }
  // A tap that is being asked about may yet turn out to be of the table's hand in play.
  if (!isCurrent() && isIdle() && !unsent("tap").length) begin(blankAt(now));
  if (!isCurrent() || (answer("redoes") && answer("w"))) return;
  // An undone hand whose winner has been cleared was not over after all.
  if (answer("redoes")) ownWhatTheTableLacks();
  if (answer("guessed")) set(keepsOfferedTurn() ? turnAt(now) : { turn: "", guessed: "" });
  if (isIdle() && answer("after") !== placeAt(now).after) set(placeAt(now));
  set({ redoes: "" });
  takeInTaps();
  takeInTerms();
  passOn();
}

function drawHeading() {
  const now = table();
  const number = mending ? mending.item.number : nextNumber();
  document.getElementById("hand-number").textContent = words.hand.replace("#", number);
  movedOn.hidden = Boolean(mending) || isHeld() || isCurrent() || isIdle();
  movedOn.querySelector("[data-join]").hidden = now.setup !== setup;
  const hasOtherRules = now.setup !== setup && now.seats === drawnSeats;
  movedOn.querySelector("[data-new-rules]").hidden = !hasOtherRules;
  document.getElementById("mending").hidden = !mending;
}

/** After any news, from the server or of the outbox. `first` is a change that it must not split. */
function sync(first) {
  if (isSyncing) return;
  isSyncing = true;
  first?.();
  if (mending && !items().some(({ id }) => id === mending.item.id)) stopMending();
  if (mending && isCurrent()) takeInTaps();
  else if (!mending && !isHeld()) catchUp();
  drawHeading();
  drawTotals();
  drawReceipt();
  edited();
  if (wasHeld && !isHeld()) refresh();
  wasHeld = isHeld();
  isSyncing = false;
}

/** Every event gets an id, by which all phones know it if the hand is undone. */
function handAsEntered(number) {
  changeIds((id) => id ?? newId());
  const way = form.querySelector("[name=by]:checked:enabled + span");
  const how = (way?.querySelector(".on") ?? way)?.textContent ?? "";
  const won =
    answer("w") === "none"
      ? words.drawn
      : `${words.won.replace("#", () => names[answer("w")])} ${how}`;
  return {
    args: argsOf(answers()),
    isHand: true,
    page: `${HERE}?${answers()}`,
    number,
    label: `${words.hand.replace("#", number)} ${won}`,
    figures: typedFigures()
      ?.map((figure, seat) => `${names[seat]} ${figure}`)
      .join(" "),
  };
}

/** The hand holds all that its unsent taps would have said, so it takes their place. */
function save() {
  const taps = unsent("tap", "name_tap", "dealer").map(({ id }) => id);
  const at = firstSavedAt.get(answer("id")) ?? Date.now();
  const item = newItem("hand", {}, { ...handAsEntered(nextNumber()), at });
  changeItems((list) => [...list.filter(({ id }) => !taps.includes(id)), item]);
  begin(blankAfter(item.args));
}

function saveMended() {
  const { id, number } = mending.item;
  const mended = handAsEntered(number);
  stopMending();
  amend(id, { ...mended, reply: undefined });
}

function stopMending() {
  const { entry } = mending;
  mending = undefined;
  begin(entry);
}

/** A hand leaves the outbox, and is the entry again. */
function takeBack(item) {
  firstSavedAt.set(item.args.id, item.at);
  discard(item, words.undone + words.hand.replace("#", item.number));
  begin(fieldsOf(item.args));
}

on("click", "#receipt [data-undo-hand]", ({ dataset }, tap) => {
  tap.preventDefault();
  const [entry, now] = [dataset.undoHand, table()];
  const replaces = document.querySelector("#receipt [name=replaces]").value;
  const place = {
    id: entry,
    redoes: 1,
    ...placeAt(now),
    seen: now.version,
    stakes: tableStakes().join("-"),
  };
  const label = words.undone + words.hand.replace("#", nextNumber() - 1);
  sync(() => {
    // Under other seats or another game, it cannot come back.
    if (dataset.answers) begin([...Object.entries(place), ...new URLSearchParams(dataset.answers)]);
    post(newItem("undo", { entry, replaces }, { label }));
  });
});

on("click", "#undo-waiting", () => {
  sync(() => {
    takeBack(lastWaitingHand());
    set({ redoes: 1, stakes: tableStakes().join("-") });
  });
});

form.addEventListener("submit", (event) => {
  if (submission(form).method !== "post") return;
  event.preventDefault();
  if (answer("w")) sync(mending ? saveMended : save);
});

on("click", "[data-join]", () => sync(join));
on("click", "[data-new-rules]", () => reload(`${HERE}?new_rules=1&${answers()}`));
on("click", "[data-start-over]", () => {
  dropDraft();
  sync(() => begin(nextBlank()));
});
on("click", "[data-stop-mending]", () => {
  sync(stopMending);
  askAgain();
});

document.addEventListener("discarding", ({ detail: { item } }) => {
  if (item.isHand && answer("after") === item.args.id) set({ after: item.args.after ?? "" });
});

/** With nothing entered since, a hand that was asked about simply comes back. */
function edit(item, isOnlyClosed) {
  if (!item.isHand || item.args.setup !== setup) return false;
  const isLatest = item.id === lastWaitingHand().id && !answer("w") && !events().length;
  if (!isLatest && isOnlyClosed) return false;
  sync(() => {
    if (isLatest) takeBack(item);
    else mending = { item, entry: answers() };
    if (mending) begin(fieldsOf(item.args));
    if (isCurrent()) ownWhatTheTableLacks();
  });
  return true;
}

function resume() {
  const [{ entry, isInAddress }, steps] = [earlierEntry(), { ...remembered }];
  if (entry && entry.get("setup") !== setup && !isInAddress) return reload(`${HERE}?${entry}`);
  const early = answer("w");
  if (entry) fill(entry);
  else if (hasAnAddress || isBehind()) fill(nextBlank());
  // A kept page is opened many times, and each time is another hand.
  else set({ id: newId() });
  // A winner who was tapped before this script had come.
  if (!entry && early && !inputs("w").some(({ defaultChecked }) => defaultChecked))
    set({ w: early });
  if (isInAddress && knowsTheOrder) Object.assign(remembered, steps);
  else replayEvents();
}

function isAfterADraw() {
  const waiting = lastWaitingHand();
  return waiting ? waiting.args.w === "none" : table().after_a_draw;
}

addFacts(() => ({
  after_a_draw: isAfterADraw(),
  mending: Boolean(mending),
  under_way: nextNumber() > 1,
  deals: !inputs("d").length && isCurrent() && !isHeld() && String(table().dealer),
}));
holdRequestsWhile(isHeld);
reveal();

export default async function start() {
  await loaded;
  resume();
  addPainter(() => mending || keepDraft());
  addEditor(edit);
  on("change", "[name=w]", () => setTimeout(sync));
  document.addEventListener("outbox", () => sync());
  document.addEventListener("news", () => {
    hasHeard = true;
    sync();
  });
  sync();
}
