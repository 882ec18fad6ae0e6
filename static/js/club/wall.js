// Tapping names at a wall code. They take their seats in the order in which they are tapped.
import { all, element, on } from "../web/form.js";

const form = document.getElementById("who");
const names = document.getElementById("names");
const search = form.elements.guests;
const boxes = () => all("input", names);
const folded = (text) => text.trim().toLowerCase();

// Between two Chinese names.
const SPACE = /([一-鿿]{2})\s+(?=[一-鿿]{2})/g;

let picked = [];

function draw() {
  const ticked = boxes()
    .filter((box) => box.checked)
    .map((box) => box.value);
  picked = [...new Set([...picked.filter((name) => ticked.includes(name)), ...ticked])];
  const wanted = folded(search.value);
  names.classList.toggle("searched", Boolean(wanted));
  for (const box of boxes()) {
    const isFound = box.checked || (wanted && folded(box.value).includes(wanted));
    box.parentElement.classList.toggle("found", Boolean(isFound));
  }
  // A name that is left in the box is sent too.
  const seated = wanted ? [...picked, search.value.trim()] : picked;
  document.getElementById("order").textContent = seated.join(" → ");
}

function newBox(name) {
  const box = Object.assign(element("input", ""), {
    type: "checkbox",
    name: "player",
    value: name,
  });
  names.append(element("label", "choice", box, element("span", "", name)));
  return box;
}

function addTyped() {
  for (const name of search.value
    .replace(SPACE, "$1,")
    .split(/[,，、]/)
    .filter(folded)) {
    const known = boxes().find((box) => folded(box.value) === folded(name));
    (known ?? newBox(name.trim())).checked = true;
    draw();
  }
  search.value = "";
  draw();
}

on("change", "#names input", () => {
  search.value = "";
  document.getElementById("unpicked").hidden = true;
  draw();
});
on("click", "#add-guest", addTyped);
search.addEventListener("input", draw);
search.addEventListener("keydown", (event) => {
  // 229 is a key that an input method has taken.
  if (event.key !== "Enter" || event.keyCode === 229) return;
  event.preventDefault();
  addTyped();
});
form.addEventListener("submit", (event) => {
  // What is left in the box may be a search, and not a guest.
  const wanted = folded(search.value);
  const isASearch = wanted && boxes().some((box) => folded(box.value).includes(wanted));
  document.getElementById("unpicked").hidden = !isASearch;
  if (isASearch) event.preventDefault();
  form.elements.order.value = picked.join("\n");
});
addEventListener("pageshow", draw);
