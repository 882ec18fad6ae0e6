// The standings, or a month's statement, as a picture.
import { json } from "../web/form.js";
import { drawCard, showPicture } from "../web/picture.js";

const cards = json("picture-cards");

showPicture(() => cards.reduce((top, { title, rows }) => drawCard(top, title, rows), 12));
