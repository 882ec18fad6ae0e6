// Setting the entry's inputs from a script.
import { form, inputs, setAnswer } from "../web/form.js";
import { readEvent, setEvents } from "./events.js";
import { startSteps } from "./undo.js";

export function set(answers) {
  for (const [name, value] of Object.entries(answers)) {
    setAnswer(inputs(name), value === "" ? [] : [String(value)]);
  }
}

/** Puts a whole entry into the form. The game, its rules and the seats are the page's own. */
export function fill(fields) {
  const given = new URLSearchParams(fields);
  const isEntered = (input) =>
    input.tagName !== "BUTTON" && (input.type !== "hidden" || "draft" in input.dataset);
  const names = [...form.elements].filter(isEntered).map(({ name }) => name);
  for (const name of new Set(names)) {
    if (name && name !== "e" && name !== "pay") setAnswer(inputs(name), given.getAll(name));
  }
  setEvents([...given.getAll("e"), ...given.getAll("pay")].map(readEvent));
  startSteps();
  document.dispatchEvent(new Event("refilled"));
}
