// A house's own extras and payments. The form has a row for each that it may have, and the empty
// ones are hidden.

import { all, on } from "../web/form.js";
import { addPainter, edited } from "../web/live.js";

const part = (row, name) => row.querySelector(`[data-part=${name}]`);

const isFilled = (row) => Boolean(part(row, "name").value || part(row, "figure").value);

function fill(row, { offer = "", kind, figure = "" }) {
  part(row, "name").value = offer;
  part(row, "figure").value = figure;
  const kinds = all("[type=radio]", row);
  (kinds.find((radio) => radio.value === kind) ?? kinds[0]).checked = true;
}

function hideOffersTaken() {
  for (const list of all(".additions")) {
    const names = all("[data-part=name]", list).map((input) => input.value.trim());
    for (const button of all("[data-offer]", list)) {
      button.hidden = Boolean(button.dataset.offer) && names.includes(button.dataset.offer);
    }
  }
}

on("click", "[data-offer]", (button) => {
  const list = button.closest(".additions");
  const row = all(".addition", list).find((each) => !isFilled(each));
  list.querySelector("[data-full]").hidden = Boolean(row);
  if (!row) return;
  fill(row, button.dataset);
  row.hidden = false;
  edited();
  all("[data-part]", row)
    .find((input) => !input.value)
    ?.focus();
});

on("click", "[data-take-off]", (button) => {
  const row = button.closest(".addition");
  fill(row, {});
  row.hidden = true;
  row.closest(".additions").querySelector("[data-full]").hidden = true;
  edited();
});

for (const row of all(".addition")) row.hidden = !isFilled(row);
addPainter(hideOffersTaken);
