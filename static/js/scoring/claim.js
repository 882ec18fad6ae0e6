// The claim box. Causes that belong to earlier figures are never left in sight.
import { all, on } from "../web/form.js";

const RETRY_PAUSE = 3000;

function show(box, state) {
  box.dataset.state = state;
  box.querySelector(".unanswered").hidden = state !== "failed";
}

/** A claim is part of the link, so that Back and the other side's phone show it too. */
function withClaim(box, address) {
  const url = new URL(address);
  for (const [name, value] of new FormData(box)) url.searchParams.set(name, value);
  return url;
}

/** A ruling or a mark keeps the claim, so their forms send it as it stands. */
function sendAlong(box) {
  for (const copy of all("[data-claimed]")) copy.value = box.elements[copy.name].value;
}

on("input", "#claim", (box) => {
  show(box, "pending");
  sendAlong(box);
  for (const figure of all(".boxes input", box)) {
    figure.classList.toggle("long", figure.value.length > 3);
  }
  for (const sign of all(".boxes select", box))
    sign.classList.toggle("gets", sign.value === "gets");
});
on("htmx:afterSwap", "#claim", (box) => {
  show(box, "current");
  history.replaceState(null, "", withClaim(box, location.href));
  for (const link of all("input[data-with-claim]")) link.value = withClaim(box, link.value);
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  on(failure, "#claim", (box) => {
    show(box, "failed");
    setTimeout(() => htmx.trigger(box, "retry"), RETRY_PAUSE);
  });
}
// A figure is replaced whole far more often than it is edited.
on("focusin", "#claim input", (input) => input.select());
