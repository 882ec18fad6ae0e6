// A dispute's page: its form for a ruling, and news of its hand.
import { on } from "../web/form.js";

const form = document.getElementById("rule");
const sides = document.getElementById("sides");

/** Who pays a penalty is asked only with an outcome that can have one. */
function showPenalty() {
  const penalises = ["no_win", "penalty"].includes(form.elements.outcome.value);
  form.classList.toggle("penalising", penalises);
}

/** The likely ruling's button must not lie beside another ruling that is being made. */
function hideTheFootAtTheForm() {
  const foot = document.querySelector(".jump");
  const toggle = (seen) => foot.classList.toggle("arrived", seen.pop().isIntersecting);
  new IntersectionObserver(toggle, { rootMargin: "0px 0px -100px" }).observe(form);
}

if (form) {
  on("input", "#rule", showPenalty);
  showPenalty();
  hideTheFootAtTheForm();
}

document.addEventListener("news", ({ detail: { isChange } }) => {
  if (isChange && sides) htmx.trigger(sides, "retry");
});
