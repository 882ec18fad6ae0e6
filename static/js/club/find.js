// Finding one's own name among a tournament's tables and standings.
import { all } from "../web/form.js";

const find = document.getElementById("find");

function narrow() {
  const wanted = find.value.trim().toLowerCase();
  for (const part of all("[data-names]")) {
    part.hidden = !part.dataset.names.toLowerCase().includes(wanted);
  }
}

find.addEventListener("input", narrow);
document.addEventListener("news", narrow);
