// Seats: a name that is typed can be chosen at once, and choosing a seated player swaps the two.

import { all } from "../web/form.js";

const form = document.getElementById("players");
const seats = all("select[name^=seat]");
let seated = seats.map((seat) => seat.value);

function showNames() {
  for (const option of all("select option:not([value=''])")) {
    const name = form.elements[`name${option.value}`].value.trim();
    option.textContent = name;
    option.hidden = option.disabled = !name;
  }
}

form.addEventListener("input", showNames);
form.addEventListener("change", ({ target }) => {
  const other = seats.find((seat) => seat !== target && seat.value && seat.value === target.value);
  if (other && seats.includes(target)) other.value = seated[seats.indexOf(target)];
  seated = seats.map((seat) => seat.value);
});
showNames();
