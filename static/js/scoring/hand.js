// The winner's tiles as entered so far: drawn small, or enlarged so that any can be taken out.

import { dropEvent, events, isNamed, nameOf, tilesOf, waysWithoutTile, winnersSets } from "./events.js";
import { answer, draw, element, inputs, on } from "../web/form.js";
import { addPainter, redraw } from "../web/live.js";
import { addFacts } from "../web/reveal.js";
import { bringIntoSight } from "./sight.js";
import { picture, readTiles, sorted, writeTiles } from "./tiles.js";
import { change } from "./undo.js";

/** The input for the hand that the keypad is entering. */
export const handField = () => inputs(`t${answer("whose")}`)[0];
export const [winningField] = inputs("x");
export const card = document.getElementById("hand-card");

export const heldTiles = () => readTiles(handField().value) ?? [];
export const winningTile = () => readTiles(winningField.value)?.[0];

/** A win at the deal has no laid sets: every card is in the hand. */
export const isDealt = () => waysWithoutTile.includes(answer("by"));
const laidSets = () => (isDealt() ? [] : winnersSets());

let picked;

/** 记牌面: has the keypad name this set, whoever's it is. With no index, stops. */
export const pickForNaming = (index) => (picked = index);

const pickedSet = () => events().find((set) => set.index === picked && !isNamed(set));

/** The set that the next key names. */
export const unnamedSet = () => pickedSet() ?? laidSets().find((set) => !isNamed(set));

let enlarged = false;
let typing = false;

/** `game.due()` is the size of a full hand, without the winning tile. */
export function showHand(game) {
  const over = () =>
    !isDealt() && !winningField.value && heldTiles().length === game.due() + 1;
  typing = [handField(), winningField].some((field) => !readTiles(field.value));
  document.addEventListener("refilled", () => (typing = enlarged = false));
  addFacts(() => ({ typing, enlarged: enlarged || over(), over: over(), naming: Boolean(unnamedSet()), picked: Boolean(pickedSet()) }));
  addPainter(() => {
    draw(document.getElementById("laid"), laidSets().map(drawSet));
    draw(document.getElementById("held"), enlarged || over() ? drawEnlarged() : [drawSmall(game)]);
  });
  on("click", "#held [data-tile]", ({ dataset }) => remove(() => takeOut(dataset.tile, over())));
}

function setEnlarged(value) {
  enlarged = value;
  redraw();
  bringIntoSight(card);
}

/** The hand shrinks again, to show the gap that the next key fills. */
function remove(act) {
  enlarged = false;
  change(act, true);
}

function drawSet(set) {
  const tiles = element("span", "", ...tilesOf(set).map(picture));
  const button = element("button", "set", tiles, element("small", "", nameOf(set)));
  button.classList.toggle("next", set.index === unnamedSet()?.index);
  button.classList.toggle("removable", enlarged);
  if (enlarged) button.append(element("span", "unseen", card.dataset.remove));
  button.dataset.event = set.index;
  return button;
}

function drawWinning() {
  if (!winningTile()) return element("span", "tile gap winning", card.dataset.won);
  const tile = picture(winningTile());
  tile.classList.add("winning");
  tile.querySelector("i")?.remove();
  tile.append(element("i", "won", card.dataset.won));
  return tile;
}

function drawSmall(game) {
  const held = sorted(heldTiles());
  const gaps = Array.from({ length: game.due() - held.length }, () => element("span", "tile gap"));
  const winning = isDealt() ? [] : [drawWinning()];
  const label = element("span", "unseen", card.dataset.enlarge);
  return element("button", "small", ...held.map(picture), ...gaps, ...winning, label);
}

function drawEnlarged() {
  const held = sorted(heldTiles()).map((tile) => {
    const button = element("button", "big", picture(tile));
    button.dataset.tile = tile;
    return button;
  });
  return winningTile() ? [...held, element("button", "big last", drawWinning())] : held;
}

/** With one tile too many and no winning tile, the tile that is tapped becomes that. */
function takeOut(tile, wins) {
  const tiles = heldTiles();
  tiles.splice(tiles.lastIndexOf(tile), 1);
  handField().value = writeTiles(tiles);
  if (wins) winningField.value = tile;
}

on("click", "#held .small", () => setEnlarged(true));
on("click", "#held .last", () => remove(() => (winningField.value = "")));
on("click", "#laid .set", ({ dataset }) =>
  enlarged ? remove(() => dropEvent(Number(dataset.event))) : setEnlarged(true),
);
on("click", "[data-shrink]", () => setEnlarged(false));
on("click", "[data-typing]", (button) => {
  typing = Boolean(button.dataset.typing);
  redraw();
  if (typing) handField().focus();
});
