// Every command from a table's pages waits in the outbox, and is sent until the server answers.
import { fetchInTime, isOurs } from "../../web/leaving.js";
import { newId } from "../../web/storage.js";
import { knowing, phone, setSignal, takeNews, withKnownHand } from "../news.js";
import { announce, change, changeItems, items, loaded, root, words } from "./record.js";

const RETRY_PAUSE = 1500;
const MOST_FAULTS = 3;

let isSending = false;
let timer;
let faults = 0;

export const newItem = (type, args, more) => ({
  id: newId(),
  at: Date.now(),
  root,
  type,
  args,
  ...more,
});
export const post = (...more) => changeItems((list) => [...list, ...more]);
export const amend = (id, parts) =>
  changeItems((list) => list.map((item) => (item.id === id ? { ...item, ...parts } : item)));

/** Only the first is ever sent. */
export const mayHaveArrived = (item) => item.id === items()[0]?.id && !item.reply;

/** A hand that may have arrived leaves its undoing, which works whichever arrives first. */
export function discard(item, label = `${words.discard} · ${item.label}`) {
  const undoing = newItem("undo", { entry: item.args.id, save: item.id }, { label });
  const instead = item.isHand && mayHaveArrived(item) ? [undoing] : [];
  // What followed it now follows the hand before.
  const moved = (other) =>
    item.isHand && other.args.after === item.args.id
      ? { ...other, args: { ...other.args, after: item.args.after ?? "" } }
      : other;
  announce("discarding", { item });
  changeItems((list) => list.flatMap((other) => (other.id === item.id ? instead : moved(other))));
}

/** Null where no answer came. */
async function deliver(item, known, to = item.root) {
  const { id, type, args } = item;
  const age = Math.max(0, Date.now() - item.at);
  const response = await fetchInTime(`${to}commands/`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ id, type, args, age, phone, ...known.told }),
  }).catch(() => null);
  if (!isOurs(response)) return null;
  // The link that it was made with may have been replaced by this page's.
  if (response.status === 404 && to !== root) return deliver(item, known, root);
  if (response.status === 404) return { outcome: "refused", text: words.lost, isPastMending: true };
  faults = response.status === 500 ? faults + 1 : 0;
  if (faults >= MOST_FAULTS || [400, 413].includes(response.status)) {
    return { outcome: "refused", text: words.failed };
  }
  const reply = response.ok ? await response.json().catch(() => null) : null;
  if (reply) reply.news.receipt = reply.news.receipt.split(to).join(root);
  return reply;
}

/** One at a time, so that they arrive in order. */
async function send() {
  const [item] = items();
  if (isSending || !item || item.reply || !words.scores) return;
  clearTimeout(timer);
  isSending = true;
  const known = knowing();
  const answer = await deliver(item, known);
  setSignal(Boolean(answer));
  if (answer) takeAnswer(item, known, answer);
  isSending = false;
  timer = setTimeout(send, answer ? 0 : RETRY_PAUSE);
}

function takeAnswer(item, known, { news, ...reply }) {
  if (news) takeNews(news, known);
  if (reply.outcome !== "saved") return amend(item.id, { reply });
  announce("delivered", { item, to: reply.to });
  change((old) => ({
    ...withKnownHand(old, item),
    items: old.items.filter(({ id }) => id !== item.id),
  }));
}

// The other scripts of the page listen for what comes of it.
loaded.then(() =>
  setTimeout(() => {
    document.addEventListener("outbox", send);
    addEventListener("online", send);
    send();
  }),
);
