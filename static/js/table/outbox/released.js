// Storage format 2 kept an outbox of form posts in localStorage. Each becomes a command, once.
import { read, write } from "../../web/storage.js";
import { argsOf } from "./disk.js";

/** Each by the last part of the path that it was posted to. */
const TYPES = {
  hand: () => "hand",
  points: () => "figures",
  undo: () => "undo",
  players: () => "players",
  leave: () => "players",
  rules: () => "rules",
  revise: (args) => (args.settle_again ? "settle_again" : "void"),
  paying: (args) => (args.at_once === "1" ? "pay_at_once" : "pay_at_the_end"),
  close: (args) => (args.reopen ? "reopen" : "close"),
  call: (args) => (args.over ? "end_call" : "call"),
  dispute: ({ mark }) => ({ 0: "withdraw", 1: "mark" })[mark] ?? "rule",
  play: (args) =>
    ({ undo: "untap", names: "name_tap", dealer: "dealer", staker: "side_stake" })[
      ["undo", "names", "dealer", "staker"].find((name) => name in args)
    ] ?? "tap",
};

function converted({ id, at, root, kind, path, fields, label, figures, number }) {
  const parts = path.split("/").filter(Boolean);
  const { seen, since, blind, round, setup, staker, dealer, ...args } = argsOf(fields);
  const type = TYPES[parts[parts.length - 1]]?.(argsOf(fields));
  const news = read(`news:${root}`);
  // Its versions were counted in another way, so it is taken to have seen nothing. A hand with no
  // bird had been saved as one in which none was drawn.
  const more = {
    hands: { entry: parts[1] },
    players: { expected: seen, leaver: parts[1] },
    rules: { expected: seen },
    play: { after: news?.after, seat: dealer, player: news?.seats.split(" ")[1][staker] },
  }[parts[0]] ?? { guessed: blind, b: args.b ?? "none" };
  if (args.outcome === "penalty" && args.sets_paid) more.outcome = "no_win";
  const item = { id, at, root, type, args: JSON.parse(JSON.stringify({ ...args, ...more })) };
  return { ...item, label, figures, number, isHand: kind === "hand" };
}

/** An edit of the table's record. Whatever was no command, such as replacing a link, is left out. */
export function withReleasedItems(tableId) {
  const old = (read(`outbox:${tableId}`) ?? []).map(converted).filter(({ type }) => type);
  const isNew = (record) => (item) => !record.items.some(({ id }) => id === item.id);
  return (record) =>
    old.length ? { ...record, items: [...old.filter(isNew(record)), ...record.items] } : record;
}

export const forgetReleasedItems = (tableId) => write(`outbox:${tableId}`, null);

export const releasedTables = () =>
  Object.keys(localStorage).flatMap((key) => key.match(/^outbox:(\w+)$/)?.[1] ?? []);
