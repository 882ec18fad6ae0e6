// Buttons that add an event (data-add), and those that first open a row of them (data-asks).

import { events, keyedSeat, readEvent, setEvents } from "./events.js";
import { all, on } from "../web/form.js";
import { bringIntoSight } from "./sight.js";
import { change } from "./undo.js";

export function showPicker(id) {
  for (const picker of all(".picker")) picker.hidden = picker.id !== id;
  for (const opener of all("[data-asks]")) {
    opener.setAttribute("aria-expanded", opener.dataset.asks === id);
  }
  bringIntoSight(document.getElementById(id));
}

// Any other tap closes the open picker, unless that has several answers and this is one of them.
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-stays-open]") && !target.closest("[data-add]")) return;
  const opener = target.closest("[data-asks]");
  showPicker(opener?.getAttribute("aria-expanded") === "false" ? opener.dataset.asks : null);
});

// A button can stand in for an input that is elsewhere on the page.
on("click", "[data-picks]", ({ dataset }) => document.getElementById(dataset.picks).click());

on("click", "[data-add]", (button) => {
  // A w stands for the winner's seat, unless it begins the name of one of the house's payments.
  const token = button.dataset.add.replace(/^w(?!.*:)/, keyedSeat());
  const isKeyed = Boolean(button.closest(".keypad"));
  change(() => setEvents([...events(), readEvent(token)]), isKeyed);
});
