// The bill as a picture.
import { json } from "../web/form.js";
import { COLOURS, drawCard, drawCode, font, pen, showPicture, WIDTH } from "../web/picture.js";
import "../web/share.js";

const { title, totals, chart, sections, link } = json("bill-picture");
const CHART = 232;
const LINES = ["#24466b", "#9a6700", "#6b4fa0", "#0b7a8a"];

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
  const label = (text, x, y, align) =>
    Object.assign(pen, { textAlign: align }).fillText(text, x, y, 68);
  pen.font = `13px ${font}`;
  for (const { y, text, zero } of chart.levels) {
    stroke(`M44 ${y}H244`, zero ? COLOURS.even : "#dfdace");
    pen.fillStyle = COLOURS.even;
    label(text, 38, y + 4, "right");
  }
  for (const { x, text } of chart.hands) label(text, x, 192, "center");
  pen.lineWidth = 2;
  chart.lines.forEach((line, player) => {
    pen.setLineDash(line.dashes.split(" ").filter(Boolean).map(Number));
    stroke(`M${line.points}`, LINES[player % LINES.length]);
    label(line.name, 252, line.label + 5, "left");
  });
  pen.restore();
  return top + CHART;
}

const [caption, address, source] = link;
const code = new Image();

function drawBill() {
  const top = sections.reduce(
    (above, [heading, rows]) => drawCard(above, heading, rows),
    drawChart(drawCard(12, title, totals)),
  );
  return drawCard(top, caption, [[address]], (above) => drawCode(code, above));
}

code.addEventListener("load", () => showPicture(drawBill));
code.src = source;
