// A form whose `do` names a command goes into the outbox, and its page stays until that is answered.
import { all, setAnswer } from "../../web/form.js";
import { go, markAsSaved, submission } from "../../web/leaving.js";
import { argsOf, fieldsOf } from "./disk.js";
import { addEditor, showWaiting } from "./panel.js";
import { items } from "./record.js";
import { discard, newItem, post } from "./sending.js";

const RETRY_PAUSE = 10000;

/** The id of the item that this page has sent. It leaves for the next page once that is saved. */
let awaited;

const isWaiting = () => items().some(({ id }) => id === awaited);

document.addEventListener("submit", (event) => {
  const form = event.target;
  const { method, fields, button } = submission(form);
  const { do: type, csrfmiddlewaretoken, ...args } = argsOf(fields);
  const isHeld = isWaiting() || ("waitsForOutbox" in (button?.dataset ?? {}) && items().length > 0);
  if (method !== "post" || "savesItself" in form.dataset || args.switch || !(type || isHeld))
    return;
  event.preventDefault();
  if (document.body.matches(".sent")) return;
  // News brings the outcome to a form that stays.
  if ("stays" in form.dataset) return post(newItem(type, args, { label: form.dataset.label }));
  if (isHeld) return showWaiting(!isWaiting() || document.body.dataset.signal === "none");
  const label = button?.dataset.label ?? form.dataset.label ?? button?.textContent.trim();
  const isTyped = form.matches("[data-asks-to-leave]");
  const page = { page: location.pathname + location.search, form: form.getAttribute("id") };
  const item = newItem(type, args, { label, ...(isTyped ? page : {}) });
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
  setTimeout(() => go(to));
  setInterval(() => go(to), RETRY_PAUSE);
});

/** Puts what was typed back into its form, and goes to what is wrong with it. */
addEditor((item) => {
  const isItsPage = item.form && item.page.split("?")[0] === location.pathname;
  const form = isItsPage && document.getElementById(item.form);
  if (!form || (item.id !== awaited && !item.wantsEditing)) return false;
  const typed = new URLSearchParams(fieldsOf(item.args));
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
  form.addEventListener("input", () => note.toggleAttribute("hidden", true), { once: true });
}
