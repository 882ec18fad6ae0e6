// The page that stands in for one that was not kept. It lists the tables that were.
import { element, on } from "./form.js";

on("click", "[data-reload]", () => location.reload());

async function listTables() {
  const pages = await caches.open("pages");
  const ledgers = (await pages.keys()).filter(({ url }) => /\/t\/\w+\/$/.test(url));
  for (const request of ledgers.reverse()) {
    const html = await (await pages.match(request)).text();
    const page = new DOMParser().parseFromString(html, "text/html");
    const link = element("a", "card onward", page.getElementById("outbox").dataset.title);
    link.href = new URL(request.url).pathname;
    document.getElementById("kept-tables").append(link);
  }
}

// With no Cache API, or one that fails, nothing has been kept.
listTables().catch(() => {});
