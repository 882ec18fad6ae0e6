// The boxes for what was paid, and for what each side says. What was found for earlier figures is
// never left in sight.
import { all, on } from "../web/form.js";

const BOX = "[data-figures]";
const RETRY_PAUSE = 3000;

function show(box, state) {
  box.dataset.state = state;
  box.querySelector(".unanswered").hidden = state !== "failed";
}

/** The figures are part of the link, so that Back and the other side's phone show them too. */
function withFigures(box, address) {
  const url = new URL(address);
  for (const [name, value] of new FormData(box)) url.searchParams.set(name, value);
  return url;
}

/** The page's other forms and links take the figures as they stand. */
function sendAlong(box) {
  for (const copy of all("[data-claimed]")) copy.value = (box.elements[copy.name] ?? copy).value;
  for (const link of all("a[data-with-claim]")) link.href = withFigures(box, link.href);
  for (const link of all("input[data-with-claim]")) link.value = withFigures(box, link.value);
  history.replaceState(history.state, "", withFigures(box, location.href));
}

on("input", BOX, (box) => {
  show(box, "pending");
  sendAlong(box);
  for (const figure of all(".boxes input", box)) {
    figure.classList.toggle("long", figure.value.length > 3);
  }
  for (const sign of all(".boxes select", box))
    sign.classList.toggle("gets", sign.value === "gets");
});
on("htmx:afterRequest", BOX, (box, { detail }) => {
  if (detail.successful && detail.xhr.getResponseHeader("Suanhu")) {
    show(box, "current");
  }
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  on(failure, BOX, (box) => {
    show(box, "failed");
    setTimeout(() => htmx.trigger(box, "retry"), RETRY_PAUSE);
  });
}
on("click", "[data-paid]", ({ dataset, form }) => {
  dataset.paid.split(" ").forEach((figure, seat) => {
    form.elements[`paid${seat}`].value = figure.replace("-", "");
    form.elements[`sign${seat}`].value = Number(figure) > 0 ? "gets" : "pays";
  });
  form.dispatchEvent(new Event("input", { bubbles: true }));
});
// A figure is replaced whole far more often than it is edited.
on("focusin", `${BOX} input`, (input) => input.select());
