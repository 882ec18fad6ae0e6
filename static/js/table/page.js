// What every page of a table has.
import { keep } from "../web/keeping.js";
import { fetchInTime, go } from "../web/leaving.js";
import "./forms.js";
import { root, wouldBeLost } from "./outbox.js";
import { heard } from "./signal.js";

const KEEPING_PAUSE = 2000;
let timer;

/** The pages that the service worker has kept are out of date. */
export function keepAfresh() {
  clearTimeout(timer);
  const pages = document.querySelector("meta[name=keep]").content.split(" ");
  timer = setTimeout(() => keep(pages.filter((page) => page.startsWith(root))), KEEPING_PAUSE);
}

/** Loads a page of the table afresh, unless an outbox that is only in memory would go with this. */
export const reload = (address = location.href) => wouldBeLost() || go(address);

/** The answer to a poll, if it has news. A Wi-Fi portal's page is no answer. */
export async function askForNews(address, options) {
  const response = await fetchInTime(address, options).catch(() => null);
  const isOurs = response?.status === 204 || response?.headers.has("X-Robots-Tag");
  heard(Boolean(isOurs) && response.status < 500);
  // The link was replaced or the table deleted, and the page for that says so.
  if (isOurs && response.status === 404 && !document.body.matches(".waiting")) reload();
  return isOurs && response.status === 200 ? response : null;
}
