// A table's forms are posted through the outbox, and the page stays until the server has answered.
import { all, setAnswer } from "../web/form.js";
import { go, markAsSaved, submission } from "../web/leaving.js";
import { discard, items, newItem, post, root } from "./outbox.js";
import { addEditor, showWaiting } from "./outbox_panel.js";

const RETRY_PAUSE = 10000;

/** The id of the item that this page has sent. It leaves for the next page once that is saved. */
let awaited;

const isWaiting = () => items().some(({ id }) => id === awaited);

document.addEventListener("submit", (event) => {
  const form = event.target;
  const { url, method, fields, button } = submission(form);
  const isWrite = method === "post" && url.pathname.startsWith(root) && button?.name !== "switch";
  if (!isWrite || "savesItself" in form.dataset) return;
  event.preventDefault();
  if (document.body.matches(".sent")) return;
  if (isWaiting() || ("waitsForOutbox" in (button?.dataset ?? {}) && items().length)) {
    return document.body.dataset.signal === "none" && showWaiting();
  }
  const label = button?.dataset.label ?? form.dataset.label ?? button?.textContent.trim();
  const item = newItem({ path: url.pathname.slice(root.length), fields, label });
  if (form.matches("[data-asks-to-leave]")) {
    Object.assign(item, {
      page: location.pathname + location.search,
      form: form.getAttribute("id"),
    });
  }
  awaited = item.id;
  document.activeElement?.blur();
  markAsSaved(form);
  post(item);
});

// An edit made while the form's own item waits would not be in it.
document.addEventListener("outbox", () => {
  document.body.classList.toggle("awaiting", isWaiting());
});

document.addEventListener("delivered", ({ detail: { item, to } }) => {
  if (item.id !== awaited) return;
  document.body.classList.add("sent");
  // It has been saved, so the next page is tried until it is there.
  go(to);
  setInterval(() => go(to), RETRY_PAUSE);
});

/** Puts what was typed back into its form, and goes to what is wrong with it. */
addEditor((item) => {
  const isItsPage = item.form && item.page.split("?")[0] === location.pathname;
  const form = isItsPage && document.getElementById(item.form);
  if (!form || (item.id !== awaited && !item.wantsEditing)) return false;
  const typed = new URLSearchParams(item.fields);
  const controls = [...form.elements].filter((control) => control.matches("[name]:not(button)"));
  // A live form has come back from its address, and the others' own fields are the table's present.
  for (const control of "live" in form.dataset ? [] : controls) {
    if (control.type !== "hidden") setAnswer([control], typed.getAll(control.name));
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
  discard(item);
  showFault(form, item.reply);
  return true;
});

function showFault(form, { text, field }) {
  const note = document.getElementById("form-refused");
  note.hidden = !text;
  note.querySelector("span").textContent = text ?? "";
  const input = all("[name]", form).find(({ name }) => name === field);
  input?.closest("details")?.setAttribute("open", "");
  input?.scrollIntoView({ block: "center" });
}
