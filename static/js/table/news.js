// What this phone knows of its table, and waiting for news of it while the page is in sight.
// The body's data-signal is "none" while the table cannot be reached.
import { all, json } from "../web/form.js";
import { fetchInTime, isOurs } from "../web/leaving.js";
import { newId, read, write } from "../web/storage.js";
import { announce, change, loaded, record, root } from "./outbox/record.js";

const PAUSE = 1500;
/** The server holds a request for 20 seconds. */
const LONGEST_WAIT = 28000;
const MOST_KNOWN = 100;
const LINE_STAYS = 6000;
// News holds links, and one phone may have opened both the referee's and the players'.
const COPY = `table:${root}`;

export const phone = read("phone-id") ?? newId();
write("phone-id", phone);

/** The table as it was when this page was drawn. A page that was kept may be hours old. */
export const drawn = json("news");
if (!(read(COPY)?.at > drawn.at)) write(COPY, drawn);
export const table = () => read(COPY) ?? drawn;

/** What a request starts from. It names the latest hand, so that the server can say if it is gone. */
export function knowing() {
  const [{ mark, version }, hands] = [table(), record().known.map(({ entry }) => entry)];
  return { mark, hands, told: { version, knows: hands[hands.length - 1] ?? "" } };
}

/** The server's word replaces the copy, unless a later word has overtaken it on its way. */
export function takeNews({ entries, changes = [], ledger, ...news }, known) {
  if (table().mark === known.mark || news.version >= table().version) write(COPY, news);
  const isGone = ({ entry }) => entries && known.hands.includes(entry) && !entries.includes(entry);
  if (record().known.some(isGone)) {
    change((old) => ({
      ...old,
      known: old.known.filter((hand) => !isGone(hand)),
      gone: [...old.gone, ...old.known.filter((hand) => isGone(hand) && !hand.isUndone)],
    }));
  }
  const isKnown = ({ known }) => known.some(({ entry }) => entry === news.last.entry);
  if (news.last && !isKnown(record()))
    change((old) => (isKnown(old) ? old : adding(old, news.last)));
  const theirs = changes.filter((each) => each.phone !== phone);
  // What this phone sent of a hand is no longer the whole of it.
  for (const { revised } of theirs.filter(({ revised }) => revised)) {
    change((old) => amended(old, revised, () => ({ sent: undefined })));
  }
  const others = theirs.map(({ text }) => text).filter(Boolean);
  if (others.length) write(`line:${root}`, { text: others.join(" · "), at: Date.now() });
  showLine();
}

function adding(old, hand) {
  const others = old.known.filter(({ entry }) => entry !== hand.entry);
  return { ...old, known: [...others, hand].slice(-MOST_KNOWN) };
}

const amended = (old, entry, edit) => ({
  ...old,
  known: old.known.map((hand) => (hand.entry === entry ? { ...hand, ...edit(hand) } : hand)),
});

/** A hand that this phone saved keeps its commands, corrections too, so that they can be sent again. */
export function withKnownHand(old, item) {
  const { id, entry = id, seating, replaces, before } = item.args;
  if (id && seating && !replaces && !before) {
    return adding(old, { entry, label: item.label, sent: [item] });
  }
  return amended(old, entry, ({ sent }) => ({
    sent: sent && [...sent, item],
    isUndone: ["undo", "void"].includes(item.type),
  }));
}

let lineTimer;

/** What other phones have just changed. It outlasts a page that loads again because of it. */
function showLine() {
  const [line, latest] = [document.getElementById("changed"), read(`line:${root}`)];
  const left = latest ? latest.at + LINE_STAYS - Date.now() : 0;
  line.hidden = left <= 0;
  line.querySelector("span").textContent = line.hidden ? "" : latest.text;
  clearTimeout(lineTimer);
  if (left > 0) lineTimer = setTimeout(showLine, left);
}

let heardAt = new Date(table().at * 1000);
let waiting;

export const hasSignal = () => document.body.dataset.signal !== "none";

export function setSignal(isThere) {
  if (isThere) heardAt = new Date();
  if (isThere === hasSignal()) return;
  const isToday = heardAt.toDateString() === new Date().toDateString();
  const time = heardAt.toLocaleString(document.documentElement.lang, {
    ...(isToday ? {} : { month: "numeric", day: "numeric" }),
    hour: "2-digit",
    minute: "2-digit",
  });
  for (const place of all("[data-heard-at]")) place.textContent = time;
  document.body.dataset.signal = isThere ? "some" : "none";
  waiting?.abort();
}

let seen = drawn.mark;
let wanted = () => ({});

/** `more` gives what else the page wants with its news. */
export function askAlsoFor(more) {
  wanted = more;
}

/** Gives the status of our own answer, or 0. One that `waits` is held until there is news. */
async function ask(waits) {
  const known = knowing();
  const query = new URLSearchParams({ wait: Number(waits), seen, ...known.told, ...wanted() });
  waiting = waits ? new AbortController() : undefined;
  const patience = waits ? [LONGEST_WAIT, waiting] : [];
  const response = await fetchInTime(`${root}news/?${query}`, {}, ...patience).catch(() => null);
  if (!isOurs(response) || response.status >= 500) return 0;
  const news = response.status === 200 ? await response.json().catch(() => null) : undefined;
  if (news === null) return 0;
  if (response.status === 204 && seen === drawn.mark && !waits) takeNews(drawn, known);
  if (news) takeNews(news, known);
  const isChange = Boolean(news) && news.mark !== seen;
  seen = news?.mark ?? seen;
  setSignal(true);
  announce("news", { status: response.status, news, isChange });
  return response.status;
}

/** As if nothing had been seen, for a page that wants more than it did. */
export function askAfresh() {
  seen = "";
  waiting?.abort();
}

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const next = (type) => new Promise((done) => document.addEventListener(type, done, { once: true }));

/** A wait that is cut off says little, so a quick request then finds out if there is a signal. */
async function listen() {
  for (let waits = false; ; ) {
    while (document.hidden) await next("visibilitychange");
    const [start, status] = [Date.now(), await ask(waits && Boolean(seen))];
    if (!status && !waits) setSignal(false);
    const isAnswer = status === 200 || status === 204;
    // A server that cannot hold a request answers at once.
    if (waits ? status && status !== 200 : !isAnswer) await pause(start + PAUSE - Date.now());
    waits = isAnswer;
  }
}

document.addEventListener("visibilitychange", () => waiting?.abort());
addEventListener("offline", () => setSignal(false));
showLine();
loaded.then(() => setTimeout(listen));
