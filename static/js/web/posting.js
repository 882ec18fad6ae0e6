// A form is sent only once the server is known to be there. Otherwise the browser's error page
// would take the place of what was typed.

const TIMEOUT = 8000;
const unsent = document.getElementById("unsent");
let asking = false;

/** A Wi-Fi portal or a proxy may answer in its place, but not in JSON. */
async function isThere() {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), TIMEOUT);
  try {
    return "status" in (await (await fetch("/health", { signal: stop.signal })).json());
  } catch {
    return false;
  }
}

/** The form as it was when its button was tapped: an answer may replace either meanwhile. */
function copyOf(form, button) {
  const copy = Object.assign(document.createElement("form"), { method: "post", hidden: true });
  copy.enctype = form.enctype;
  copy.action = button.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const fields = [...new FormData(form), ...(button.name ? [[button.name, button.value]] : [])];
  for (const [name, value] of fields) {
    copy.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  return copy;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  const method = button?.getAttribute("formmethod") ?? form.getAttribute("method");
  // A file cannot be copied, and is still on its disk afterwards.
  if (!button || method !== "post" || form.querySelector("[type=file]")) return;
  event.preventDefault();
  if (asking) return;
  const copy = copyOf(form, button);
  unsent.hidden = true;
  asking = button.ariaBusy = true;
  const there = await isThere();
  asking = button.ariaBusy = false;
  if (there) document.body.appendChild(copy).submit();
  else unsent.hidden = false;
});

unsent.querySelector("button").addEventListener("click", () => (unsent.hidden = true));
