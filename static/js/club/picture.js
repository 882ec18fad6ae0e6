// The standings as a picture.
import { json } from "../web/form.js";
import { drawCard, showPicture } from "../web/picture.js";

const { title, rows } = json("standings-picture");

showPicture(() => drawCard(12, title, rows));
