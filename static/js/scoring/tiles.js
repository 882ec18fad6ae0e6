// Tiles as short strings, such as "5m", and their pictures.

import { element } from "../web/form.js";
import { facts } from "../web/live.js";

const SHORT_FORM = /^(?:[1-9]+[mps]|[0-9]+[xd])*$/;

export const keyOf = (tile) => document.querySelector(`[data-key="${tile}"]`);

/** Only the server reads the other notations: until it has, they give null. */
export function readTiles(text) {
  const short = SHORT_FORM.test(text) ? text : facts.read[text];
  if (short === undefined) return null;
  const tiles = [...short.matchAll(/(\d+)(\D)/g)].flatMap(([, ranks, suit]) =>
    [...ranks].map((rank) => rank + suit),
  );
  return tiles.every(keyOf) ? tiles : null;
}

export const writeTiles = (tiles) => tiles.join("").replace(/(\D)(?=\d+\1)/g, "");

const order = (tile) => "mpsxd".indexOf(tile[1]) * 10 + (Number(tile[0]) || 10);

export const sorted = (tiles) => [...tiles].sort((one, other) => order(one) - order(other));

export const countOf = (tile, tiles) => tiles.filter((other) => other === tile).length;

/** A copy of the tile's key, marks and all. With no tile, its back. */
export function picture(tile) {
  if (!tile) return element("span", "tile back");
  const key = keyOf(tile);
  return element("span", key.className, ...key.cloneNode(true).childNodes);
}
