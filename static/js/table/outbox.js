// Every write from a table's pages waits here, in order, and is sent until the server answers.
//
// An item has its own `id`, the `path` under the table that its `fields` are posted to, the time
// `at` which it was tapped, and a `label`. One that has a `reply` was asked about or refused, and
// holds up the rest. Later versions of the site must go on reading this format.
import { askBeforeLeaving, fetchInTime } from "../web/leaving.js";
import { isOnlyInMemory, newId, read, write } from "../web/storage.js";
import { heard, lostSignal } from "./signal.js";

const RETRY_PAUSE = 1500;
const MOST_FAULTS = 3;

const { dataset } = document.getElementById("outbox");
export const { root, table: tableId } = dataset;
const KEY = `outbox:${tableId}`;
// News holds links, and one phone may have opened both the referee's and the players'.
const NEWS = `news:${root}`;

export const phone = read("phone-id") ?? newId();
write("phone-id", phone);

let isSending = false;
let timer;
let faults = 0;

/** Another tab may have changed them, so they are always read afresh. */
export const items = () => read(KEY) ?? [];
export const fieldOf = (item, name) => new URLSearchParams(item.fields).get(name) ?? "";
export const wouldBeLost = () => isOnlyInMemory(KEY);

const announce = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));

/** `edit` is given the items, and gives them as they are to be. */
export function changeItems(edit) {
  const list = edit(items());
  write(KEY, list.length ? list : null);
  announce("outbox");
  send();
}

export const newItem = (item) => ({ id: newId(), at: Date.now(), root, ...item });
export const post = (item) => changeItems((list) => [...list, item]);
export const amend = (id, parts) =>
  changeItems((list) => list.map((item) => (item.id === id ? { ...item, ...parts } : item)));

/** Whether it was sent and no answer came. */
export const mayHaveArrived = (item) => item.tried && !item.reply;
export const undoOf = (id, label) =>
  newItem({ kind: "undo", path: `hands/${id}/undo/`, fields: [], label });

/** `sameAs` is the saved hand that this one has turned out to be. */
export function discard(item, sameAs) {
  announce("discarding", { item, sameAs });
  const undoes = item.kind === "hand" && mayHaveArrived(item);
  const instead = undoes ? [undoOf(fieldOf(item, "id"), `${dataset.discard} · ${item.label}`)] : [];
  changeItems((list) => list.flatMap((other) => (other.id === item.id ? instead : [other])));
}

/** The newest that this phone has been told of the table. */
export const latestNews = () => read(NEWS);

export function keepNews(news) {
  if (news && news.version >= (latestNews()?.version ?? 0)) write(NEWS, news);
}

/** Null where no answer came. A Wi-Fi portal or a proxy may answer, but not with an outcome. */
async function deliver(item, to = item.root) {
  const headers = {
    "Outbox-Item": item.id,
    "Outbox-Phone": phone,
    "Outbox-Age": Math.max(0, Date.now() - item.at),
  };
  const options = { method: "POST", headers, body: new URLSearchParams(item.fields) };
  const response = await fetchInTime(to + item.path, options).catch(() => null);
  // The link that it was made with may have been replaced by this page's.
  if (response?.status === 404 && to !== root) return deliver(item, root);
  if ([400, 404, 413].includes(response?.status))
    return { outcome: "refused", text: dataset.lost, isPastMending: response.status === 404 };
  faults = response?.status === 500 ? faults + 1 : 0;
  if (faults >= MOST_FAULTS) return { outcome: "refused", text: dataset.failed };
  const reply = await response?.json().catch(() => null);
  if (reply?.table) reply.table.receipt = reply.table.receipt.split(to).join(root);
  return reply?.outcome ? reply : null;
}

/** One at a time, so that they arrive in order. */
async function send() {
  const [item] = items();
  if (isSending || !item || item.reply || !dataset.scores) return;
  clearTimeout(timer);
  isSending = true;
  if (!item.tried) amend(item.id, { tried: true });
  const answer = await deliver(item);
  if (answer) takeAnswer(item, answer);
  else lostSignal();
  isSending = false;
  timer = setTimeout(send, answer ? 0 : RETRY_PAUSE);
}

function takeAnswer(item, { table, ...reply }) {
  keepNews(table);
  heard(true);
  if (reply.outcome !== "saved") return amend(item.id, { reply });
  announce("delivered", { item, to: reply.to });
  changeItems((list) => list.filter(({ id }) => id !== item.id));
}

/** The first release kept only taps, under the address that they were for. */
function takeOverOldTaps() {
  const taps = read(`${root}play/`) ?? [];
  const itemOf = (tap) =>
    newItem({ kind: "tap", path: "play/", fields: Object.entries(tap), label: dataset.oldTap });
  if (taps.length) changeItems((list) => [...taps.map(itemOf), ...list]);
  write(`${root}play/`, null);
}

askBeforeLeaving(wouldBeLost);
addEventListener("online", send);
// Another tab, or a later page of this one, may have changed the items.
const lookAgain = () => {
  announce("outbox");
  send();
};
addEventListener("storage", ({ key }) => key === KEY && lookAgain());
addEventListener("pageshow", ({ persisted }) => persisted && lookAgain());
takeOverOldTaps();
// The other scripts of the page listen for what comes of it.
setTimeout(send);
