// This table's record. A change shows here at once, and is on disk a moment later.
import { askBeforeLeaving, finishBeforeLeaving } from "../../web/leaving.js";
import { read, write } from "../../web/storage.js";
import { BLANK, update } from "./disk.js";
import { forgetReleasedItems, withReleasedItems } from "./released.js";

const PATIENCE = 2000;

export const words = document.getElementById("outbox").dataset;
export const { root, table: tableId } = words;
// A page can be left before the disk has answered, so until then a spare is in localStorage.
const SPARE = `spare:${tableId}`;

let current = BLANK;
/** The edits that are not on disk. Where storage is blocked, they stay here. */
let unwritten = [];
let writing = Promise.resolve();
let isBlocked = false;
let isLoaded = false;

export const record = () => current;
export const items = () => current.items;
export const isOnDisk = () => unwritten.length === 0;
export const isOnlyInMemory = () => isBlocked;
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
  isLoaded = true;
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
  current = edited(current, unwritten.slice(-1));
  if (isLoaded) write(SPARE, current);
  readAgain();
  announce("outbox");
}

export const changeItems = (edit) =>
  change((old) => ({ ...old, root, title: words.title, items: edit(old.items) }));

const spare = read(SPARE);
unwritten = [(old) => (spare?.at > old.at ? spare : old), withReleasedItems(tableId)];
current = edited(current, unwritten);
readAgain();
askBeforeLeaving((link) => (link ? isBlocked : !isOnDisk()) && items().length > 0);
finishBeforeLeaving(() => isBlocked || writing);
// Another tab has just written to the disk.
addEventListener("storage", ({ key, newValue }) => key === SPARE && !newValue && readAgain());
addEventListener("pageshow", ({ persisted }) => persisted && readAgain());
