// The bill as the picture for a group chat. calculator/table/book/picture.py has what it says.
import { json } from "../web/form.js";
import { COLOURS, font, PLAYERS, pen, showPicture, WIDTH, wrap } from "../web/picture.js";
import "../web/share.js";

const bill = json("bill-picture");
const [EDGE, LEFT, RIGHT] = [14, 28, WIDTH - 28];
const [ROW, LINE, CODE] = [54, 25, 112];
const code = new Image();

function text(words, x, y, size, { colour = "text", bold = false, align = "left", room } = {}) {
  Object.assign(pen, {
    font: `${bold ? 700 : 400} ${size}px ${font}`,
    fillStyle: COLOURS[colour],
    textAlign: align,
  });
  pen.fillText(words, x, y, room ?? RIGHT - LEFT);
}

function card(top, height) {
  pen.fillStyle = COLOURS.card;
  pen.beginPath();
  const [left, right, bottom] = [EDGE, WIDTH - EDGE, top + height];
  pen.moveTo(WIDTH / 2, top);
  pen.arcTo(right, top, right, bottom, 16);
  pen.arcTo(right, bottom, left, bottom, 16);
  pen.arcTo(left, bottom, left, top, 16);
  pen.arcTo(left, top, right, top, 16);
  pen.fill();
}

function drawPlayer({ player, place, name, initial, feats, total, look }, top) {
  text(place, LEFT, top + 33, 17, { colour: "even" });
  pen.fillStyle = PLAYERS[player];
  pen.beginPath();
  pen.arc(LEFT + 32, top + 27, 14, 0, 2 * Math.PI);
  pen.fill();
  text(initial, LEFT + 32, top + 32, 15, { colour: "card", bold: true, align: "center" });
  text(name, LEFT + 54, top + (feats ? 25 : 33), 18, { bold: true, room: 150 });
  text(feats, LEFT + 54, top + 43, 12, { colour: "even", room: 160 });
  text(total, RIGHT, top + 37, 28, { colour: look, bold: true, align: "right", room: 92 });
}

function drawStandings(top) {
  card(top, bill.players.length * ROW);
  for (const [index, player] of bill.players.entries()) {
    pen.fillStyle = COLOURS.line;
    if (index) pen.fillRect(LEFT, top + index * ROW, RIGHT - LEFT, 1);
    drawPlayer(player, top + index * ROW);
  }
  return top + bill.players.length * ROW;
}

/** Who pays whom, beside the code that leads to every hand. */
function drawPayments(top) {
  const room = RIGHT - LEFT - CODE - 8;
  pen.font = `16px ${font}`;
  const lines = bill.sections.flatMap(([heading, some]) => [
    ...wrap(heading, room).map((line) => [line, { bold: true }]),
    ...some.flatMap(([words, isPaid]) =>
      wrap(words, room).map((line) => [line, { colour: isPaid ? "even" : "text" }]),
    ),
  ]);
  const height = Math.max(lines.length * LINE, CODE + LINE) + 28;
  card(top, height);
  for (const [index, [line, look]] of lines.entries()) {
    text(line, LEFT, top + 32 + index * LINE, 16, { ...look, room });
  }
  pen.drawImage(code, RIGHT - CODE + 4, top + 12, CODE, CODE);
  const caption = { colour: "even", align: "center", room: CODE };
  text(bill.caption, RIGHT - CODE / 2 + 4, top + CODE + 28, 13, caption);
  return top + height;
}

function drawBill() {
  text(bill.title, EDGE + 2, 42, 24, { colour: "card", bold: true, room: WIDTH - 2 * EDGE });
  text(bill.subtitle, EDGE + 2, 66, 15, { colour: "onFelt" });
  const bottom = drawPayments(drawStandings(80) + 10);
  text(bill.brand, WIDTH / 2, bottom + 27, 14, { colour: "onFelt", align: "center" });
  return bottom + 44;
}

code.addEventListener("load", () => showPicture(drawBill));
code.src = bill.code;
