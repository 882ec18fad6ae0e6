// The 湖南碰胡 page: a card for each seat, with its sets and what can be done to them.

import "../middle.js";
import { startEntry } from "../page.js";
import {
  changeEvent,
  dropEvent,
  events,
  kinds,
  nameOf,
  setsOf,
  sources,
  winnersSets,
  writeEvent,
} from "../events.js";
import {
  all,
  answer,
  answers,
  draw,
  element,
  inputs,
  json,
  on,
  setAnswer,
} from "../../web/form.js";
import { heldTiles, isDealt, pickForNaming, unnamedSet } from "../hand.js";
import { addPainter, redraw } from "../../web/live.js";
import { showPicker } from "../pickers.js";
import { addFacts } from "../../web/reveal.js";
import { bringIntoSight } from "../sight.js";
import { countOf, picture } from "../tiles.js";
import { change } from "../undo.js";

const HAND_SIZE = 14;
const DEALT = ["snake", "kan"];
const { lateSets, fours } = json("set-words");

/** The set whose picker is open. */
let chosen;
/** Whether the keypad is open to name a set. */
let naming = false;
/** Whether the players' row has been tapped open since the last card was keyed. */
let isUnpinned = false;

const isFour = (set) => Boolean(set.fourth) || set.type === "snake";
const isThree = (set) => kinds[set.type].alike && !isFour(set);

/** P7's count, for the labels: the snake, then the kans, then the rest in order. */
function counted(seat) {
  const rank = (set) => (DEALT.includes(set.type) ? DEALT.indexOf(set.type) : DEALT.length);
  const alike = setsOf(seat).filter((set) => kinds[set.type].alike);
  return alike.sort((one, other) => rank(one) - rank(other)).map((set) => set.index);
}

function label(set) {
  const place = counted(set.seat).indexOf(set.index) + 1;
  return (!set.fourth && lateSets[set.type + place]) || nameOf(set);
}

/** A set is the key for its own 跑 or 提. */
function drawPile(set) {
  const grows = element("small", "", (!set.fourth && fours[set.type]) || "");
  const under = set.tiles.length ? element("span", "cards-laid", ...set.tiles.map(picture)) : grows;
  const pile = element("button", "pile", element("span", "", element("b", "", label(set)), under));
  pile.dataset.index = set.index;
  pile.classList.toggle("next", naming && set.index === unnamedSet()?.index);
  return pile;
}

/** While cards are keyed, the four players shrink to one row that stays in sight. */
const isFolded = () => answer("m") === "tiles" && Boolean(answer("by")) && !isUnpinned;
const drawLabel = (set) => element("small", "caption", label(set));

function drawSides() {
  document.querySelector(".sides").classList.toggle("pinned-row", isFolded());
  for (const name of all("[data-chosen]")) name.textContent = chosen ? label(chosen) : "";
  // Another phone may have changed the set whose picker is open.
  const still = chosen && events()[chosen.index];
  if (chosen && !(still && writeEvent(still) === writeEvent(chosen))) {
    chosen = undefined;
    showPicker(null);
  }
  for (const side of all("[data-side]")) {
    const seat = side.dataset.side;
    draw(side.querySelector(".piles"), setsOf(seat).map(isFolded() ? drawLabel : drawPile));
    for (const button of [...all("[data-next]", side), ...all(`[data-of="${seat}"]`)]) {
      const type = button.dataset.next;
      const name = lateSets[type + (counted(seat).length + 1)] ?? kinds[type].name;
      if (button.textContent !== name) button.textContent = name;
    }
  }
  winnersSets()
    .slice(0, 4)
    .forEach((set, place) => {
      const text = `${label(set)} ${sources[set.feeder] ?? ""}`;
      document.querySelector(`[data-pile="${place}"]`).textContent = text;
    });
}

/** What a set that is on the table is called, wherever it now lies among the events. */
function labelOf(event) {
  const bare = (set) => writeEvent({ ...set, id: undefined, fourthId: undefined });
  const set = events()
    .filter((other) => bare(other) === bare(event))
    .pop();
  return set ? label(set) : nameOf(event);
}

/** The winner's sets that a card which came this way could make a 跑 of. */
function joinable() {
  const by = answer("by");
  const joins = (set) => (set.type === "peng" ? ["stock", "self"].includes(by) : by !== "self");
  return winnersSets()
    .map((set, place) => ({ ...set, place }))
    .filter((set) => isThree(set) && joins(set));
}

const isAlarmed = () => answers().getAll("alarm").includes(answer("w"));

function sides() {
  const facts = sources.map((_, seat) => {
    const sets = setsOf(String(seat));
    return {
      [`snake${seat}`]: sets.some((set) => set.type === "snake"),
      [`ready${seat}`]: sets.filter(isThree).length === 4,
    };
  });
  return Object.assign(...facts);
}

function position() {
  const sets = winnersSets();
  const threes = sets.filter(isThree);
  return {
    threes: threes.length,
    four: sets.some(isFour),
    peng: threes.some((set) => set.type === "peng"),
    hidden: threes.some((set) => set.type !== "peng"),
    joinable: joinable().map((set) => set.place),
    choose_on: new Set(joinable().map((set) => set.feeder)).size > 1,
    played: events().some((set) => set.fourth || !DEALT.includes(set.type)),
    dealer_won: Boolean(answer("d")) && answer("d") === answer("w"),
    off_dealer: Boolean(answer("d")) && answer("d") === answer("by"),
    chosen: chosen ? (chosen.fourth ? "grown" : chosen.type) : false,
    side: chosen?.seat ?? false,
    alarmed: isAlarmed(),
    pinned: isFolded(),
  };
}

/** P9, for the hand as it is tapped: with any dealt sets still in it. */
function due() {
  if (isDealt()) return HAND_SIZE + (answer("d") === answer("w"));
  const sets = winnersSets();
  const snakeInHand = heldTiles().some((card, _, held) => countOf(card, held) === 4);
  return HAND_SIZE - 3 * sets.length - (sets.some(isFour) && !snakeInHand);
}

// The question of which set was answered for a table that has since changed.
const forget = (name) => setAnswer(inputs(name), []);

on("click", ".pile", ({ dataset }) => {
  const again = chosen?.index === Number(dataset.index);
  chosen = again ? undefined : events()[dataset.index];
  redraw();
  showPicker(chosen && "fours");
});
on("click", "[data-grow]", ({ dataset }) =>
  change(() =>
    changeEvent(chosen.index, { fourth: dataset.grow || undefined, fourthId: undefined }),
  ),
);
on("click", "[data-drop]", () => {
  forget("on");
  change(() => dropEvent(chosen.index));
});
on("click", "[data-name]", () => {
  const { index, seat } = chosen;
  naming = true;
  pickForNaming(index);
  change(() => changeEvent(index, { tiles: [] }));
  bringIntoSight(document.querySelector(`[data-side="${seat}"]`));
});
// Any other tap closes the picker, and any tap off the keypad stops the naming.
document.addEventListener("click", ({ target }) => {
  const wasOpen = chosen || naming;
  if (!target.closest("[data-name], .keypad")) {
    naming = false;
    pickForNaming(undefined);
  }
  if (!target.closest("[data-index]")) chosen = undefined;
  if (wasOpen) redraw();
});
on("click", ".sides.pinned-row", (row) => {
  isUnpinned = true;
  redraw();
  bringIntoSight(row);
});
document.addEventListener("keyed", () => {
  isUnpinned = naming;
});
// The questions about a win are at the top of the page.
on("click", ".wins", () => scrollTo({ top: 0, behavior: "instant" }));
on("change", "[name=w]", () => forget("on"));

// The winner's card may have scrolled away, so its alarm has a twin beside the win.
on("change", "#winners-alarm", () => document.getElementById(`alarm-${answer("w")}`).click());
addPainter(() => (document.getElementById("winners-alarm").checked = isAlarmed()));

addFacts(sides);
addFacts(position);
addPainter(drawSides);
startEntry({ due, labelOf, runFrom: (card) => [card] });
