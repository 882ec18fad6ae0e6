// A ruling as a picture.
import { json } from "../web/form.js";
import { drawCard, MARGIN, pen, showPicture, WIDTH } from "../web/picture.js";
import "../web/share.js";

const [TILE_WIDTH, TILE_HEIGHT, GAP] = [29, 41, 9];
const BODIES = { "": "#fffef9", wild: "#fbefcb", spare: "#fbefcb" };
const MARKED = "#f1ecfa"; // a tile with one of its game's own marks
const cards = json("ruling-picture");

/** A canvas cannot follow a link into faces.svg, so each face becomes a picture of its own. */
async function loadFaces() {
  const sheet = await (await fetch(document.getElementById("picture").dataset.faces)).text();
  const wanted = new Set(cards.flatMap((card) => card.tiles ?? []).flat().map((tile) => tile.face));
  const load = async (face) => {
    const svg = sheet.replace("<svg", '<svg width="120" height="168"').replace(/<\/svg>\s*$/, `<use href="#${face}"/></svg>`);
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    return [face, image];
  };
  return new Map(await Promise.all([...wanted].map(load)));
}

function drawTiles(top, groups, faces) {
  let [x, y] = [MARGIN, top + GAP];
  const makeRoom = (width) => x > MARGIN && x + width > WIDTH - MARGIN && ([x, y] = [MARGIN, y + TILE_HEIGHT + GAP]);
  for (const group of groups) {
    makeRoom(group.length * TILE_WIDTH);
    for (const { face, kind, won } of group) {
      makeRoom(TILE_WIDTH);
      const box = [x, y, TILE_WIDTH - 1, TILE_HEIGHT];
      Object.assign(pen, { fillStyle: BODIES[kind] ?? MARKED, strokeStyle: won ? "#1e5446" : "#c9c2b0", lineWidth: won ? 2 : 1 });
      pen.fillRect(...box);
      pen.strokeRect(...box);
      pen.drawImage(faces.get(face), ...box);
      x += TILE_WIDTH;
    }
    x += GAP;
  }
  return groups.length ? y + TILE_HEIGHT + GAP : top;
}

loadFaces().then((faces) =>
  showPicture(() => cards.reduce((top, { title, rows, tiles = [] }) => drawCard(top, title, rows, (y) => drawTiles(y, tiles, faces)), 12)),
);
