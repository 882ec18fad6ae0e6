// Tapping names at a wall code. They take their seats in the order in which they are tapped.
import { all, element, on } from "../web/form.js";

const form = document.getElementById("who");
const names = document.getElementById("names");
const search = form.elements.guests;
const boxes = () => all("input", names);
const folded = (text) => text.trim().toLowerCase();

// Between two Chinese names.
const SPACE = /([一-鿿]{2})\s+(?=[一-鿿]{2})/g;

// The members who have no box yet, each as a name and perhaps an earlier one.
const others = names.dataset.others
  .split("\n")
  .filter(Boolean)
  .map((line) => line.split("\t"));
const MOST_FOUND = 21;

let picked = [];

const boxFor = (name) => boxes().find((box) => folded(box.value) === folded(name));

/** Those whose name, or earlier name, has this text in it. One that is just this comes first. */
function membersWith(text) {
  const known = [...boxes().map((box) => [box.value]), ...others];
  const found = (test) => known.filter((both) => test(folded(both[both.length - 1])));
  const best = [...found((name) => name === text), ...found((name) => name.includes(text))];
  return text ? [...new Set(best.map(([name]) => name))].slice(0, MOST_FOUND) : [];
}

function draw() {
  const ticked = boxes()
    .filter((box) => box.checked)
    .map((box) => box.value);
  picked = [...new Set([...picked.filter((name) => ticked.includes(name)), ...ticked])];
  const wanted = folded(search.value);
  names.classList.toggle("searched", Boolean(wanted));
  const found = membersWith(wanted).map((name) => boxFor(name) ?? newBox(name));
  for (const box of boxes()) {
    box.parentElement.classList.toggle("found", box.checked || found.includes(box));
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
  names.append(element("label", "choice further", box, element("span", "", name)));
  return box;
}

function addTyped() {
  for (const name of search.value
    .replace(SPACE, "$1,")
    .split(/[,，、]/)
    .filter(folded)) {
    const member =
      others.find((both) => both.map(folded).includes(folded(name)))?.[0] ?? name.trim();
    (boxFor(member) ?? newBox(member)).checked = true;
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
  const isASearch = membersWith(folded(search.value)).length > 0;
  document.getElementById("unpicked").hidden = !isASearch;
  if (isASearch) event.preventDefault();
  form.elements.order.value = picked.join("\n");
});
addEventListener("pageshow", draw);
