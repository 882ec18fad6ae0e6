// A picture to long-press in WeChat. It is drawn here, since the server may have no Chinese font.
export const [WIDTH, MARGIN] = [360, 28];
export const COLOURS = {
  felt: "#1e5446",
  onFelt: "#cfe2da",
  line: "#dfdace",
  card: "#fff",
  text: "#1b2430",
  gain: "#c2302a",
  loss: "#17734a",
  even: "#5c6570",
};
// biome-ignore format: one colour for each player, as in players.css.
export const PLAYERS = ["#2563b0", "#a85f08", "#7a4fb0", "#0b7488", "#a8336f", "#5b6b12", "#4a5568", "#8a4b2d"];
export const font = getComputedStyle(document.body).fontFamily;

const [SCALE, INNER] = [3, WIDTH - 2 * MARGIN];
const [CODE, DENSE] = [164, 700];
const canvas = document.createElement("canvas");
export const pen = canvas.getContext("2d");

/** Chinese breaks anywhere but before its punctuation, and English between words. */
export function wrap(text, width) {
  const lines = [""];
  for (const word of text.match(/(?:[!-~]{1,24}|.)[，。、：；）？]*/gu) ?? []) {
    if (pen.measureText(lines[lines.length - 1] + word).width > width && word !== " ")
      lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines;
}

function write(text, top, size, { colour = "text", bold = false, width = INNER } = {}) {
  Object.assign(pen, {
    font: `${bold ? 700 : 400} ${size}px ${font}`,
    fillStyle: COLOURS[colour],
    textAlign: "left",
  });
  const lines = wrap(text, width);
  for (const [index, line] of lines.entries()) {
    pen.fillText(line, MARGIN, top + size * (1.4 * index + 1.1));
  }
  return top + size * 1.4 * lines.length;
}

/** `look` is the figure's colour, "struck" for one that does not hold, or "leads" for a bold text. */
function drawRow(top, [text, figure, look = "text"]) {
  if (look === "leads") return write(text, top + 6, 21, { bold: true });
  if (!figure) return write(text, top + 4, 15, { colour: "even" });
  const colour = look === "struck" ? "even" : look;
  Object.assign(pen, { font: `700 26px ${font}`, fillStyle: COLOURS[colour], textAlign: "right" });
  pen.fillText(figure, WIDTH - MARGIN, top + 33, 100);
  const bottom = write(text, top + 10, 19, {
    width: INNER - 104,
    colour: look === "struck" ? "even" : "text",
  });
  if (look === "struck") pen.fillRect(MARGIN, top + 23, INNER, 1.5);
  return bottom + 4;
}

/** A titled card, and where the next begins. `between` draws under the title. */
export function drawCard(top, title, rows, between = (top) => top) {
  const bottom = rows.reduce(drawRow, between(write(title, top + 14, 18, { bold: true }))) + 14;
  behind(COLOURS.card, 12, top, WIDTH - 24, bottom - top);
  return bottom + 12;
}

/** A QR code, from a loaded image. That of a long link takes the card's width, to be scanned. */
export function drawCode(image, top) {
  const size = image.width > DENSE ? INNER : CODE;
  pen.imageSmoothingEnabled = false;
  pen.drawImage(image, (WIDTH - size) / 2, top, size, size);
  return top + size;
}

function behind(colour, ...box) {
  Object.assign(pen, { fillStyle: colour, globalCompositeOperation: "destination-over" }).fillRect(
    ...box,
  );
  pen.globalCompositeOperation = "source-over";
}

/** `draw` gives the height that it took, so it runs once to measure and once to be kept. */
export function showPicture(draw) {
  const height = Math.ceil(draw());
  Object.assign(canvas, { width: WIDTH * SCALE, height: height * SCALE });
  pen.scale(SCALE, SCALE);
  draw();
  behind(COLOURS.felt, 0, 0, WIDTH, height);
  Object.assign(document.getElementById("picture"), { src: canvas.toDataURL(), height });
}
