// The line that names what was just tapped, removed or taken back, beside its 撤销.
import { all, answer, form, inputs, on, setAnswer } from "../web/form.js";
import { addPainter } from "../web/live.js";
import { addFacts } from "../web/reveal.js";
import { nameOf, names, sources, writeEvent } from "./events.js";
import { addSteps, lastStep, steps, undoneStep } from "./undo.js";

/** `labelOf` gives what the game calls an event that is on the table. */
export function showLastStep(labelOf = nameOf) {
  addPainter(() => {
    for (const line of all(".last-step[data-undone]")) drawLine(line, labelOf);
    showDue();
  });
  form.addEventListener("answered", showDue);
}

function describe(event, name) {
  const feeder = event.fourth ? event.fourth.split(".")[1] : event.feeder;
  return [names[event.seat], name, !event.name && sources[feeder]].filter(Boolean).join(" ");
}

const isRemoval = ({ was, now }) => was && (!now || (was.fourth && !now.fourth));

function textOf(step, words, labelOf) {
  if (step.values) return words.newDealer + names[step.dealer];
  if (isRemoval(step)) return words.removed + describe(step.was, nameOf(step.was));
  return describe(step.now, labelOf(step.now));
}

function drawLine(line, labelOf) {
  const [step, undone, words] = [lastStep(), undoneStep()?.step, line.dataset];
  let text = step ? textOf(step, words, labelOf) : "";
  if (undone) text = words.undone + textOf(undone, words, nameOf);
  else if (step?.now && !isRemoval(step)) text = (words.added ?? "") + text;
  line.querySelector(".told").textContent = text;
  line.querySelector("[data-undo-step]").disabled = !step;
  line.querySelector("[data-redo-step]").hidden = !undone;
}

const told = new WeakSet(steps());

/** The server says what each event that may have been the last one pays. */
function showDue() {
  const step = undoneStep() ? undefined : lastStep();
  const bare = { ...step?.now, tiles: [], id: undefined, fourthId: undefined };
  const token = step?.now && !isRemoval(step) && writeEvent(bare);
  for (const due of all("[data-due]")) {
    due.hidden = due.dataset.due !== token;
    if (due.hidden || told.has(step) || document.body.dataset.status !== "current") continue;
    told.add(step);
    document.dispatchEvent(new CustomEvent("due", { detail: due.textContent }));
  }
}

// A new dealer has no streak, but going back to an earlier one brings theirs back.
let turn = [];
addPainter(() => {
  turn = ["d", "k"].map((name) => [name, answer(name)]);
});
on("change", "[name=d]", ({ value }) => {
  const earlier = steps().filter(({ values }) => values?.[0][0] === "d" && values[0][1] === value);
  const streak = earlier.pop()?.values[1][1];
  setAnswer(inputs("k"), streak ? [streak] : []);
  if (turn[0][1]) addSteps({ values: turn, dealer: value });
  document.dispatchEvent(new Event("dealt"));
});

addFacts(() => ({ stepped: Boolean(lastStep() || undoneStep()) }));
