// The bill as a picture. It is drawn here, since the server may have no Chinese font.

import { json } from "./form.js";
import "./share.js";

const { title, totals, heading, transfers } = json("bill-picture");
const [WIDTH, MARGIN, ROW, SCALE] = [360, 28, 44, 3];
const COLOURS = { page: "#f4f1ea", card: "#fff", text: "#1b2430", gain: "#c2302a", loss: "#17734a", even: "#5c6570" };

const canvas = document.createElement("canvas");
const pen = canvas.getContext("2d");
const font = getComputedStyle(document.body).fontFamily;
const height = ROW * (totals.length + transfers.length + 2) + 56;

function write(text, y, size, { colour = "text", right = false, bold = false, width = 200 } = {}) {
  pen.font = `${bold ? 700 : 400} ${size}px ${font}`;
  pen.fillStyle = COLOURS[colour];
  pen.textAlign = right ? "right" : "left";
  pen.fillText(text, right ? WIDTH - MARGIN : MARGIN, y, width);
}

/** A titled card of rows, and where the next begins. */
function drawCard(top, name, rows) {
  pen.fillStyle = COLOURS.card;
  pen.fillRect(12, top, WIDTH - 24, ROW * (rows.length + 1) + 10);
  write(name, top + 32, 17, { bold: true, width: WIDTH - 2 * MARGIN });
  rows.forEach(([text, figure, colour], index) => {
    const y = top + ROW * (index + 1) + 30;
    write(text, y, 19);
    write(figure, y, 26, { colour, right: true, bold: true, width: 100 });
  });
  return top + ROW * (rows.length + 1) + 22;
}

Object.assign(canvas, { width: WIDTH * SCALE, height: height * SCALE });
pen.scale(SCALE, SCALE);
pen.fillStyle = COLOURS.page;
pen.fillRect(0, 0, WIDTH, height);
drawCard(drawCard(12, title, totals), heading, transfers);
document.getElementById("picture").src = canvas.toDataURL();
