// The price list in a form of house rules. The form has a row for each big hand that a house may
// have, and the free ones are hidden. It only edits inputs, so it works in a form that is not live.

import { all, on } from "../web/form.js";

const list = document.getElementById("price-list");
const holder = document.getElementById("big-hand-rows");
const everyPrice = document.getElementById("every-big-hand");
const field = (name) => list.querySelector(`[name="${name}"]`);

const part = (row, name) => row.querySelector(`[data-part=${name}]`);
const usedRows = () => all(".big-hand:not([data-free])", holder);
const listedRows = () => usedRows().filter((row) => !part(row, "gone").checked);

const announce = (input) => input.dispatchEvent(new Event("change", { bubbles: true }));

/** Each row can go with any other, by the name that it has now. */
function offerRows(row) {
  const [select, others] = [part(row, "with"), usedRows().filter((other) => other !== row)];
  const optionFor = (other) => {
    const number = other.dataset.row;
    return new Option(part(other, "name").value, number, false, number === select.value);
  };
  select.replaceChildren(select.options[0], ...others.map(optionFor));
}

function draw() {
  usedRows().forEach((row, index) => {
    part(row, "place").value = index + 1;
    row.classList.toggle("gone", part(row, "gone").checked);
  });
  const prices = new Set(listedRows().map((row) => part(row, "price").value));
  everyPrice.hidden = !prices.size;
  if (document.activeElement !== everyPrice) everyPrice.value = prices.size > 1 ? "" : [...prices];
  const addsPoints = list.querySelector("[name=bird_rule][value=add]").checked;
  document.getElementById("bird-price").classList.toggle("unused", !addsPoints);
}

/** A robbed kong that is a big hand is one of them. */
function setEveryPrice() {
  const robbing = field("values.robbed_kong");
  if (!everyPrice.value) return;
  for (const row of listedRows()) part(row, "price").value = everyPrice.value;
  if (robbing.dataset.isBig) robbing.value = everyPrice.value;
}

// These are heard before the form's own listeners, which then send what has been set.
function noteEdit({ target }) {
  if (target === everyPrice) setEveryPrice();
  if (!target.form?.contains(list)) return;
  field("edited").value = target.name;
  if (target.dataset.part === "name") usedRows().forEach(offerRows);
  draw();
}

for (const type of ["input", "change"]) document.addEventListener(type, noteEdit, true);

everyPrice.addEventListener("focus", () => {
  const robbing = field("values.robbed_kong");
  robbing.dataset.isBig = Number(robbing.value || robbing.placeholder) ? "1" : "";
});

on("change", ".big-hand select", (select) => announce(part(select.closest(".big-hand"), "price")));

on("click", "[data-moves]", (button) => {
  const [row, step] = [button.closest(".big-hand"), Number(button.dataset.moves)];
  const other = usedRows()[usedRows().indexOf(row) + step];
  if (!other) return;
  // The other row is the one to move, and the page follows, so the button stays under the thumb.
  const top = button.getBoundingClientRect().top;
  row[step < 0 ? "after" : "before"](other);
  scrollBy({ top: button.getBoundingClientRect().top - top, behavior: "instant" });
  announce(part(row, "name"));
});

on("click", "[data-add-row]", () => {
  const row = holder.querySelector("[data-free]") ?? holder.querySelector(".gone");
  list.querySelector("[data-full]").hidden = Boolean(row);
  if (!row) return;
  for (const control of all("input:not([type]), select", row)) control.value = "";
  part(row, "gone").checked = false;
  part(row, "price").value = everyPrice.value;
  delete row.dataset.free;
  holder.append(row);
  usedRows().forEach(offerRows);
  draw();
  part(row, "name").focus();
});

on("click", "[data-opens]", (link, tap) => {
  const part = document.querySelector(link.hash);
  tap.preventDefault();
  part.open = true;
  part.scrollIntoView();
});

draw();
