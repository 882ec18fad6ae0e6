// The claim box. Causes that belong to earlier figures are never left in sight.
import { on } from "./form.js";

const RETRY_PAUSE = 3000;

function show(box, state) {
  box.dataset.state = state;
  box.querySelector(".unanswered").hidden = state !== "failed";
}

on("input", "#claim", (box) => show(box, "pending"));
on("htmx:afterSwap", "#claim", (box) => show(box, "current"));
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  on(failure, "#claim", (box) => {
    show(box, "failed");
    setTimeout(() => htmx.trigger(box, "retry"), RETRY_PAUSE);
  });
}
// A figure is replaced whole far more often than it is edited.
on("focusin", "#claim input", (input) => input.select());
