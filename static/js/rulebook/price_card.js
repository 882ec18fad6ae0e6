// The price card as a picture.
import { json } from "../web/form.js";
import { drawCard, drawCode, showPicture } from "../web/picture.js";
import "../web/share.js";

const card = json("card-picture");
const starred = (text, isOwn) => (isOwn ? `★ ${text}` : text);

const rows = [
  ...card.prices.map(([name, points, isOwn]) => [starred(name, isOwn), points]),
  ...(card.multiplier ? [[starred(card.multiplier, true), "", "leads"]] : []),
  ...card.rules.map(([text, isOwn]) => [starred(text, isOwn)]),
];
const legend = card.legend ? [[card.legend]] : [];

const code = new Image();
const draw = () =>
  drawCard(drawCard(12, card.title, rows), card.scan, legend, (top) => drawCode(code, top));
code.addEventListener("load", () => showPicture(draw));
code.src = card.code;
