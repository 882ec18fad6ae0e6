// A wall screen with more players than fit shows them a page at a time.
import { all } from "../web/form.js";

const PAUSE = 10000;
let turn = 0;

function show() {
  const pages = all("#standings ol");
  for (const [number, page] of pages.entries()) page.hidden = number !== turn % pages.length;
}

setInterval(() => {
  turn += 1;
  show();
}, PAUSE);
document.addEventListener("news", show);
show();
