// Correcting a hand, or adding a forgotten one.
import { answers, form, on } from "../../web/form.js";
import { go } from "../../web/leaving.js";
import "../page.js";
import "./unpriced.js";

// The names are all over the page, so it is drawn again for whoever really sat.
on("change", "[data-sat]", () => go(`${form.getAttribute("action")}?${answers()}`));
