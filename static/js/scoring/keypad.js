// The tile keys. They edit the form's inputs and never wait for the server.

import { changeEvent, events, kinds, tilesOf } from "./events.js";
import { all, answer, on } from "../web/form.js";
import { handField, heldTiles, isDealt, showHand, unnamedSet, winningField, winningTile } from "./hand.js";
import { addPainter } from "../web/live.js";
import { countOf, readTiles, writeTiles } from "./tiles.js";
import { backspace, change } from "./undo.js";

const COPIES = 4;

const announce = () => document.dispatchEvent(new Event("keyed"));

/**
 * Besides what `showHand` needs, `game` has:
 *   runFrom(tile, set)  the tiles that a key adds to a set that is not alike, or null
 *   firstField()        an input that the next key must fill before all else, if any
 *   otherCopies()       tiles on the table that no event names
 */
export function startKeypad(game) {
  showHand(game);
  onPress("[data-key]", (key) => press(game, key.dataset.key));
  on("click", ".keypad .button", announce);
  on("click", "[data-undo]", () => backspace(handField()));
  on("click", "[data-wait]", (wait) => {
    announce();
    change(() => (winningField.value = wait.dataset.wait), true);
  });
  addPainter(() => {
    const laid = events().filter(({ seat }) => !isDealt() || seat !== answer("w"));
    const used = [...heldTiles(), winningTile(), ...laid.flatMap(tilesOf), ...game.otherCopies()];
    const set = unnamedSet();
    for (const key of all("[data-key]")) {
      key.disabled = !game.firstField() && !fits(wanted(game, key.dataset.key, set), used);
    }
  });
}

/** Two thumbs can overlap, and a browser then drops their clicks: each finger's lift counts. */
function onPress(selector, handle) {
  const down = new Map();
  const counted = new WeakSet();
  on("pointerdown", selector, (key, event) => event.button || down.set(event.pointerId, key));
  on("pointerup", selector, (key, event) => {
    if (down.get(event.pointerId) !== key) return;
    down.delete(event.pointerId);
    counted.add(key);
    handle(key);
  });
  // A key can close the keypad, and the click that follows a touch would land on what was under it.
  for (const key of all(selector)) key.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  on("click", selector, (key, event) => (event.detail && counted.delete(key)) || handle(key));
}

/** The tiles that a key would take from the wall. */
function wanted(game, tile, set) {
  if (!set) return [tile];
  return kinds[set.type].alike ? tilesOf(set).map(() => tile) : game.runFrom(tile, set);
}

const fits = (tiles, used) =>
  Boolean(tiles) && tiles.every((tile) => countOf(tile, [...used, ...tiles]) <= COPIES);

function press(game, tile) {
  const enter = entryFor(game, tile);
  announce();
  if (enter) change(enter, true);
}

function entryFor(game, tile) {
  const first = game.firstField();
  const set = unnamedSet();
  if (first) return () => (first.value = tile);
  if (set) {
    const tiles = kinds[set.type].alike ? [tile] : [...set.tiles, ...game.runFrom(tile, set)];
    return () => changeEvent(set.index, { tiles });
  }
  // Typed text that has not been read yet stays as it is, and the tile goes after it.
  const held = readTiles(handField().value);
  if (!held) return () => (handField().value += ` ${tile}`);
  if (held.length < game.due()) return () => (handField().value = writeTiles([...held, tile]));
  return !isDealt() && !winningField.value ? () => (winningField.value = tile) : null;
}
