// Shows only the questions that apply, without asking the server.
//
// data-when="a b=1,2 !c d!=3|e" shows an element when a has a value, b has 1 or 2, c has none and
// d is not 3, or else when e has a value. The names are inputs, or facts that a script supplies.
// Inputs in a hidden element are not sent, unless it has data-keeps.
// data-enabled takes the same conditions, and greys a control out instead.

import { all, answers, form } from "./form.js";

const HIDDEN = "[data-when]:not(.on):not([data-keeps])";
const CONTROLS = "[name], [data-enabled]";
const MOST_PASSES = 8;
const suppliers = [];

/** `supply` gives an object of facts. Each is a value, a list of values, or false. */
export const addFacts = (supply) => suppliers.push(supply);

/** What the page was last laid out for. A tap asks for the same several times. */
let applied;
document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.querySelector("[data-when]")) applied = undefined;
});

export function reveal() {
  // Hiding one question can take away the answer that another hangs on.
  for (let passes = 0; passes < MOST_PASSES; passes++) {
    const known = withFacts(answers());
    if (String(known) === applied) return;
    applied = String(known);
    if (!apply(known)) return;
  }
}

function withFacts(known) {
  for (const supply of suppliers) {
    for (const [name, values] of Object.entries(supply())) {
      for (const value of [values].flat()) if (value !== false) known.append(name, value);
    }
  }
  return known;
}

/** Says whether that has changed which inputs are sent. */
function apply(known) {
  for (const part of all("[data-when]")) {
    part.classList.toggle("on", holds(part.getAttribute("data-when"), known));
  }
  const hidden = new Set(all(`${HIDDEN} [name], ${HIDDEN} [data-enabled], ${HIDDEN}`));
  const flipped = all(CONTROLS).filter((control) => {
    const enabled = control.getAttribute("data-enabled");
    if (control.form !== form && !enabled) return false;
    return control.disabled !== (hidden.has(control) || !holds(enabled, known));
  });
  for (const control of flipped) control.disabled = !control.disabled;
  return flipped.length > 0;
}

function holds(condition, known) {
  if (!condition) return true;
  const every = (terms) => terms.split(" ").every((term) => !term || termHolds(term, known));
  return condition.split("|").some(every);
}

function termHolds(term, known) {
  const [, not, name, differs, listed] = term.match(/^(!?)(\w+)(?:(!?)=(.*))?$/);
  const values = known.getAll(name);
  const found = listed ? listed.split(",").some((x) => values.includes(x)) : values.length > 0;
  return found !== Boolean(not || differs);
}
