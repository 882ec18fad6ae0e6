// Runs before the first paint, and holds the page together until site.js has come.
import { guardAgainstDoubleTaps } from "./web/double_taps.js";

const { classList } = document.documentElement;

/** The questions are in their places from the first, and follow the answers. */
async function showQuestions() {
  const { form } = await import("./web/form.js");
  const { reveal } = await import("./web/reveal.js");
  const show = () => form && !classList.contains("started") && reveal();
  show();
  classList.add("parsed");
  document.addEventListener("change", show);
}

/** An input keeps its own tap. A button's is kept here, and made again once it can be heard. */
function keepTaps() {
  const tapped = [];
  const keep = ({ target }) => tapped.push(target.closest("button[type=button]"));
  document.addEventListener("click", keep);
  document.addEventListener("started", () => {
    classList.add("started");
    document.removeEventListener("click", keep);
    for (const button of tapped) button?.click();
  });
}

// A browser that is older than those in package.json gets the pages without JavaScript.
if (Element.prototype.replaceChildren) {
  classList.add("js");
  guardAgainstDoubleTaps();
  keepTaps();
  document.addEventListener("readystatechange", showQuestions, { once: true });
}
