// This table's record. A change shows here at once, and is on disk a moment later.
import { askBeforeLeaving, finishBeforeLeaving } from "../../web/leaving.js";
import { read, write } from "../../web/storage.js";
import { BLANK, update } from "./disk.js";
import { forgetReleasedItems, withReleasedItems } from "./released.js";

const PATIENCE = 2000;
const MOST_HELD = 500;

export const words = document.getElementById("outbox").dataset;
export const { root, table: tableId } = words;
// A page can be left before the disk has answered, so until then a spare of the outbox is in
// localStorage. It names the items that the page has `held`, and says nothing about any others.
const SPARE = `spare:${tableId}`;

let current = BLANK;
/** The edits that are not on disk. Where storage is blocked, they stay here. */
let unwritten = [];
let writing = Promise.resolve();
let isBlocked = false;
let held = [];

export const record = () => current;
export const items = () => current.items;
export const isOnDisk = () => unwritten.length === 0;
export const isDiskBlocked = () => isBlocked;
export const wouldBeLost = () => isBlocked && items().length > 0;

export const announce = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
const edited = (start, edits) => edits.reduce((each, edit) => edit(each), start);

/** The edits are made again on what the disk has, as another tab may have changed that. */
async function writeOut() {
  const edits = [...unwritten];
  const timer = setTimeout(() => settle(null), PATIENCE);
  const stored = await update(tableId, (old) => edited(old, edits)).catch(() => null);
  clearTimeout(timer);
  if (stored) unwritten = unwritten.slice(edits.length);
  if (stored && edits.length && isOnDisk()) write(SPARE, null);
  if (stored) forgetReleasedItems(tableId);
  settle(stored);
}

let hasSettled;
/** Once what the disk has is known, or it is known not to answer. */
export const loaded = new Promise((resolve) => {
  hasSettled = resolve;
});

function settle(stored) {
  isBlocked = !stored;
  if (stored) current = edited(stored, unwritten);
  announce("outbox");
  hasSettled();
}

function readAgain() {
  writing = writing.then(writeOut);
}

/** `edit` is given the record, and gives it as it is to be. It may be called more than once. */
export function change(edit) {
  const at = Math.max(Date.now(), current.at + 1);
  unwritten.push((old) => ({ ...edit(old), at }));
  held = [...new Set([...held, ...items().map(({ id }) => id)])].slice(-MOST_HELD);
  current = edited(current, unwritten.slice(-1));
  write(SPARE, { items: items(), held, at });
  readAgain();
  announce("outbox");
}

export const changeItems = (edit) =>
  change((old) => ({ ...old, root, title: words.title, items: edit(old.items) }));

function withSpare(spare) {
  held = spare?.held ?? [];
  return (old) => {
    if (!(spare?.at > old.at)) return old;
    const own = [...spare.held, ...spare.items.map(({ id }) => id)];
    const unseen = old.items.filter(({ id }) => !own.includes(id));
    return { ...old, root, title: words.title, at: spare.at, items: [...unseen, ...spare.items] };
  };
}

unwritten = [withSpare(read(SPARE)), withReleasedItems(tableId)];
current = edited(current, unwritten);
readAgain();
askBeforeLeaving((link) => (link ? isBlocked : !isOnDisk()) && items().length > 0);
finishBeforeLeaving(() => isBlocked || writing);
// Another tab has just written to the disk.
addEventListener("storage", ({ key, newValue }) => key === SPARE && !newValue && readAgain());
addEventListener("pageshow", ({ persisted }) => persisted && readAgain());
