// What a phone keeps of each table. It is in IndexedDB, as Chromium can hold a localStorage write
// in memory for a minute. Later versions of the site must go on reading this format.
//
// `items` is the outbox. Each is a command, with its own `id`, a `type` and `args`, the time `at`
// which it was tapped, the `root` of the link that it was made with, and a `label`. One that has a
// `reply` was asked about or refused, and holds up the rest. `known` has the latest hands that the
// ledger was seen to hold, and `gone` those of them that it has since been found to lack.
// `at` is when the record last changed.
export const BLANK = { items: [], known: [], gone: [], at: 0 };

const outcomeOf = (source, done = "success") =>
  new Promise((resolve, reject) => {
    source.addEventListener(done, () => resolve(source.result));
    for (const type of ["error", "abort"]) source.addEventListener(type, reject);
  });

/** Opened afresh each time, as iOS drops a connection while the page is in the background. */
async function inOneTransaction(use) {
  const opening = indexedDB.open("suanhu", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("tables");
  const database = await outcomeOf(opening);
  const transaction = database.transaction("tables", "readwrite", { durability: "strict" });
  use(transaction.objectStore("tables"));
  await outcomeOf(transaction, "complete").finally(() => database.close());
}

/** Gives the table's record once it is on disk. `edit` gives it as it is to be. */
export async function update(id, edit) {
  let record;
  await inOneTransaction((tables) => {
    tables.get(id).onsuccess = ({ target }) => {
      const before = target.result ?? BLANK;
      record = edit(before);
      if (record !== before) tables.put({ ...record, id }, id);
    };
  });
  return record;
}

/** Those for which `isSpent` holds are deleted. */
export async function everyRecord(isSpent) {
  let records;
  await inOneTransaction((tables) => {
    tables.getAll().onsuccess = ({ target }) => {
      records = target.result;
      for (const { id } of records.filter(isSpent)) tables.delete(id);
    };
  });
  return records;
}

/** A form's answers as a command's arguments, and back. */
export function argsOf(fields) {
  const args = {};
  for (const [name, value] of fields) {
    if (value !== "") args[name] = name in args ? [args[name], value].flat() : value;
  }
  return args;
}

export const fieldsOf = (args) =>
  Object.entries(args).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
