// A table's page that has had nothing entered simply loads again when the table changes.
import { losesWork } from "../web/leaving.js";
import { reload } from "./page.js";

document.addEventListener("news", ({ detail: { isChange } }) => {
  // A command from this page leads on to its own next page.
  if (isChange && !losesWork(null) && !document.body.matches(".waiting, .sent")) reload();
});
