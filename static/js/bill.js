// The bill as a picture. It is drawn here, since the server may have no Chinese font.

import { json } from "./form.js";
import "./share.js";

const { title, totals, chart, heading, transfers } = json("bill-picture");
const [WIDTH, MARGIN, ROW, SCALE] = [360, 28, 44, 3];
const COLOURS = { page: "#f4f1ea", card: "#fff", text: "#1b2430", gain: "#c2302a", loss: "#17734a", even: "#5c6570" };

const canvas = document.createElement("canvas");
const pen = canvas.getContext("2d");
const font = getComputedStyle(document.body).fontFamily;
const CHART = chart ? 232 : 0;
const LINES = ["#24466b", "#9a6700", "#6b4fa0", "#5c6570"];
const height = ROW * (totals.length + transfers.length + 2) + 56 + CHART;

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

/** The ledger's chart, from the same layout. */
function drawChart(top) {
  if (!chart) return top;
  pen.fillStyle = COLOURS.card;
  pen.fillRect(12, top, WIDTH - 24, CHART - 12);
  pen.save();
  pen.translate(20, top + 14);
  const stroke = (path, colour) => {
    pen.strokeStyle = pen.fillStyle = colour;
    pen.stroke(new Path2D(path));
  };
  const label = (text, x, y, align) => Object.assign(pen, { textAlign: align }).fillText(text, x, y, 68);
  pen.font = `13px ${font}`;
  for (const { y, text, zero } of chart.levels) {
    stroke(`M44 ${y}H244`, zero ? COLOURS.even : "#dfdace");
    pen.fillStyle = COLOURS.even;
    label(text, 38, y + 4, "right");
  }
  for (const { x, text } of chart.hands) label(text, x, 192, "center");
  pen.lineWidth = 2;
  chart.lines.forEach((line, player) => {
    pen.setLineDash(player < LINES.length ? [] : [5, 4]);
    stroke(`M${line.points}`, LINES[player % LINES.length]);
    label(line.name, 252, line.label + 5, "left");
  });
  pen.restore();
  return top + CHART;
}

Object.assign(canvas, { width: WIDTH * SCALE, height: height * SCALE });
pen.scale(SCALE, SCALE);
pen.fillStyle = COLOURS.page;
pen.fillRect(0, 0, WIDTH, height);
drawCard(drawChart(drawCard(12, title, totals)), heading, transfers);
document.getElementById("picture").src = canvas.toDataURL();
