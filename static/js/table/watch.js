// A table's page with nothing to enter simply loads again when the table changes.
import { askForNews, reload } from "./page.js";
import { poll } from "./signal.js";

const { url } = document.getElementById("watch").dataset;

poll(async () => {
  const news = await askForNews(url, { method: "HEAD", headers: { "HX-Request": "true" } });
  // A write from this page leads on to its own next page.
  if (news && !document.body.matches(".waiting, .sent")) reload();
});
