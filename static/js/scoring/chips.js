// An event as a chip in its seat's column. A tap takes it back.

import { element, on } from "../web/form.js";
import { dropEvent, nameOf } from "./events.js";
import { change } from "./undo.js";

export function drawChip(event, column, caption) {
  const remove = element("span", "unseen", column.parentElement.dataset.remove);
  const chip = element(
    "button",
    "button chip",
    remove,
    element("span", "removable", nameOf(event)),
  );
  if (caption) chip.append(element("small", "", caption));
  chip.dataset.event = event.index;
  return chip;
}

on("click", ".chip", ({ dataset }) => change(() => dropEvent(Number(dataset.event))));
