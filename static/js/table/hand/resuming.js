// An entry that has not been saved outlasts its page.
import { answer, answers } from "../../web/form.js";
import { askBeforeLeaving } from "../../web/leaving.js";
import { isOnlyInMemory, read, write } from "../../web/storage.js";
import { isOnDisk, items, record, tableId } from "../outbox/record.js";
import { isIdle } from "./draft.js";

const DRAFT = `draft:${tableId}`;
const address = new URLSearchParams(location.search);
const kept = () => new URLSearchParams(read(DRAFT) ?? "");

function isSaved(entry) {
  const id = entry.get("id");
  const latest = items()
    .filter(({ args }) => args.id === id || args.entry === id)
    .pop();
  if (latest) return latest.type !== "undo";
  return record().known.some((hand) => hand.entry === id && !hand.isUndone);
}

export const dropDraft = () => write(DRAFT, null);

/** A hand that is saved stays here too until the outbox has it on disk. */
export function keepDraft() {
  if (!isIdle()) write(DRAFT, String(answers()));
  else if (kept().get("id") === answer("id") || (isOnDisk() && isSaved(kept()))) dropDraft();
}

/** The entry that this page was left with: the one that was kept, or else the one in its address. */
export function earlierEntry() {
  const isAnother = address.get("w") && address.get("id") !== kept().get("id");
  const both = isAnother ? [address, kept()] : [kept(), address];
  const entry = both.find((each) => each.get("id") && !isSaved(each));
  // Storage format 2 had another name for this.
  if (entry?.has("blind")) entry.set("guessed", 1);
  return { entry, isInAddress: entry?.get("id") === address.get("id") };
}

askBeforeLeaving(
  (link) => isOnlyInMemory(DRAFT) && !isIdle() && Boolean(link) && !link.search.includes("id="),
);
