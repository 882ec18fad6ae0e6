// Seats: a name that is typed can be chosen at once, and choosing a seated player swaps the two.
import { all, on } from "../web/form.js";

const form = document.getElementById("players");
const seats = all("select[name^=seat]");
const nameFields = all(".names input[name^=name]");
let seated = seats.map((seat) => seat.value);
let lastField;

/** A player who has no name yet goes by a wind, which is the field's placeholder. */
function nameIn(row) {
  const field = form.elements[`name${row}`];
  const isGone = form.querySelector(`[name=gone][value="${row}"]:checked`);
  return isGone ? "" : field.value.trim() || field.placeholder;
}

function showNames() {
  for (const option of all("select option:not([value=''])")) {
    option.textContent = nameIn(option.value);
    option.hidden = !option.textContent;
  }
  const typed = nameFields.map(({ value }) => value.trim());
  for (const chip of all("[data-used-name]")) chip.disabled = typed.includes(chip.dataset.usedName);
}

form.addEventListener("input", showNames);
form.addEventListener("change", ({ target }) => {
  const other = seats.find((seat) => seat !== target && seat.value && seat.value === target.value);
  if (other && seats.includes(target)) other.value = seated[seats.indexOf(target)];
  seated = seats.map((seat) => seat.value);
});

on("focusin", ".names input", (field) => {
  lastField = field;
});

// A name goes into the empty field that was last tapped, or else into the first.
on("click", "[data-used-name]", ({ dataset }) => {
  const field = [lastField, ...nameFields].find((each) => nameFields.includes(each) && !each.value);
  if (!field) return;
  field.value = dataset.usedName;
  field.closest("details")?.setAttribute("open", "");
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

showNames();
