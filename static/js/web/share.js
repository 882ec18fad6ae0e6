// Copying and printing. The clipboard API needs HTTPS, which a club's own Wi-Fi does not have.

import { all, on } from "./form.js";

on("click", "[data-copy]", (button) => {
  const field = document.getElementById(button.dataset.copy);
  if (!field) return;
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  const copied = document.execCommand("copy");
  const card = field.closest(".share");
  for (const note of all("[data-copied]", card)) note.hidden = note.dataset.copied !== String(copied);
  card.scrollIntoView({ block: "center" });
});

on("click", "[data-print]", () => print());
