// The form at the foot of a dispute, for a ruling or for marking a hand as disputed.
import { on } from "../web/form.js";

const form = document.querySelector("#rule, #mark");
const jump = document.querySelector(".jump");

/** Who pays a penalty is asked only once a penalty is chosen. */
function showPenalty() {
  form.classList.toggle("penalising", form.elements.outcome?.value === "penalty");
}

/** The button that leads to the form would only be in its way. */
function showJump() {
  jump?.classList.toggle(
    "arrived",
    location.hash === `#${form.id}` || form.matches(":focus-within"),
  );
}

if (form) {
  on("input", "#rule", showPenalty);
  for (const type of ["hashchange", "focusin", "focusout"]) window.addEventListener(type, showJump);
  showPenalty();
  showJump();
}
