// Leaving a page. It goes only once the next is known to be there, or the browser's error page
// would take its place. Where leaving would lose work, it asks first.
import { on } from "./form.js";

const TIMEOUT = 8000;
const PINGING_PAUSE = 2000;
const unreachable = document.getElementById("unreachable");
const unsaved = document.getElementById("unsaved");

const keepers = [];
const finishers = [];
const editedForms = new Set();
let isPinging = false;
let isLeaving = false;
let askedFor;

/** `wouldLose` is given the link that was tapped, if any, and says whether work would be lost. */
export const askBeforeLeaving = (wouldLose) => keepers.push(wouldLose);
export const markAsSaved = (form) => editedForms.delete(form);
export const losesWork = (link) => keepers.some((wouldLose) => wouldLose(link));

/** `finish` gives a promise of work that is nearly done, and must not be cut short. */
export const finishBeforeLeaving = (finish) => finishers.push(finish);

export async function fetchInTime(
  address,
  options = {},
  time = TIMEOUT,
  stop = new AbortController(),
) {
  // The timer is left to run, as it must also end a body that stalls.
  setTimeout(() => stop.abort(), time);
  return fetch(address, { ...options, signal: stop.signal });
}

/** A tunnel, a proxy or a Wi-Fi portal may answer in the server's place, but not with its mark. */
export const isOurs = (response) => Boolean(response?.headers.has("Suanhu"));

async function ping(address, purpose) {
  const options = { method: "HEAD", headers: { Ping: purpose }, cache: "no-store" };
  return isOurs(await fetchInTime(address, options).catch(() => null));
}

async function leaveFor(address, purpose, leave, control) {
  if (isPinging) return;
  unreachable.hidden = unsaved.hidden = isPinging = true;
  control?.setAttribute("aria-busy", "true");
  const [isThere] = await Promise.all([ping(address, purpose), ...finishers.map((x) => x())]);
  control?.removeAttribute("aria-busy");
  isPinging = false;
  unreachable.dataset.purpose = purpose;
  unreachable.hidden = isThere;
  if (isThere) leaveNow(leave);
  else watchForSignal(address);
}

let watch;

/** The notice goes once a signal is back. */
function watchForSignal(address) {
  clearTimeout(watch);
  watch = setTimeout(async () => {
    if (unreachable.hidden || (await ping(address, "write"))) unreachable.hidden = true;
    else watchForSignal(address);
  }, PINGING_PAUSE);
}

export function leaveNow(leave) {
  isLeaving = true;
  leave();
  // A download leaves the page where it is.
  setTimeout(() => {
    isLeaving = false;
  }, TIMEOUT);
}

const isThisPage = ({ pathname, search }) =>
  pathname === location.pathname && search === location.search;

/** Loads a page in place of this one in the history. */
export function go(address) {
  const url = new URL(address, location.href);
  const reload = () => {
    history.replaceState(null, "", url);
    location.reload();
  };
  return leaveFor(url, "read", isThisPage(url) ? reload : () => location.replace(url));
}

/** A page that was reached from another of ours can lead back through the history. */
const leadsBack = (link) =>
  "goesBack" in link.dataset && document.referrer.startsWith(location.origin) && history.length > 1;

function follow(link) {
  if (leadsBack(link)) history.back();
  else leaveFor(link.href, "read", () => location.assign(link.href), link);
}

// A jump within such a page leaves no step of its own in the history.
on("click", "a[href^='#']", (link, event) => {
  if (!document.querySelector("[data-goes-back]")) return;
  event.preventDefault();
  location.replace(link.href);
});

// On the window, these come after every other listener.
addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href^='/'], [data-goes-back]");
  const opensElsewhere = event.metaKey || event.ctrlKey || event.shiftKey;
  if (!link || event.defaultPrevented || opensElsewhere || (isThisPage(link) && link.hash)) return;
  event.preventDefault();
  askedFor = link;
  if (losesWork(link)) unsaved.hidden = false;
  else follow(link);
});

let lastButton;
on("click", "button", (button) => {
  lastButton = button;
});

/** What a form would send, and where. Older phones do not say which button sent it. */
export function submission(form) {
  const button = lastButton?.form === form && lastButton.type === "submit" ? lastButton : null;
  const attribute = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  return {
    button,
    url: new URL(attribute("action") ?? "", location.href),
    method: attribute("method") ?? "get",
    fields: [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])],
  };
}

/** The form as it was when its button was tapped: an answer may replace either meanwhile. */
function copyOf({ url, method, fields }) {
  const copy = Object.assign(document.createElement("form"), { method, action: url, hidden: true });
  for (const [name, value] of fields) {
    copy.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  return copy;
}

addEventListener("submit", (event) => {
  // A file cannot be copied, and is still on its disk afterwards.
  if (event.defaultPrevented || event.target.querySelector("[type=file]")) return;
  // What is only in memory is left to the browser's own question.
  if (!editedForms.size && losesWork(null)) return;
  event.preventDefault();
  submitIfThere(event.target);
});

function submitIfThere(form) {
  const sent = submission(form);
  const submit = () => document.body.appendChild(copyOf(sent)).submit();
  leaveFor(sent.url, sent.method === "post" ? "write" : "read", submit, sent.button);
}

// A form that HTMX posts saves the ping's round trip. If that leads nowhere, it is sent as usual.
on("htmx:afterRequest", "form[hx-post]", (form, { detail }) => {
  if (!detail.xhr.getResponseHeader("HX-Redirect")) submitIfThere(form);
});

for (const type of ["input", "change", "edited"]) {
  addEventListener(type, ({ target }) => {
    const form = target.form ?? target;
    if (form.matches?.("[data-asks-to-leave]")) editedForms.add(form);
  });
}
askBeforeLeaving(() => editedForms.size > 0);

addEventListener("beforeunload", (event) => {
  if (isLeaving || !losesWork(null)) return;
  event.preventDefault();
  event.returnValue = "unsaved";
});

on("click", "[data-leave]", () => follow(askedFor));
on("click", ".unsent button", (button) => {
  button.closest(".unsent").hidden = true;
});
