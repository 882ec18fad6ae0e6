// 摆在桌中间: the phone lies among the players. The far seats face them, the screen stays awake, and
// each payment is spoken. What the browser cannot do is not offered.
import { form } from "../web/form.js";
import { read, write } from "../web/storage.js";

const inTheMiddle = document.getElementById("in-the-middle");
const aloud = document.getElementById("aloud");
const speech = window.speechSynthesis;
const { lang } = document.documentElement;
let awake;

/** A phone's voices come a moment after its page. */
const voice = () => speech?.getVoices().find((each) => each.lang.startsWith(lang.slice(0, 2)));

async function stayAwake() {
  awake?.release();
  const isWanted = inTheMiddle.checked && !document.hidden;
  // A phone that is low on power refuses.
  awake = isWanted ? await navigator.wakeLock?.request("screen").catch(() => null) : null;
}

function show() {
  document.body.classList.toggle("in-the-middle", inTheMiddle.checked);
  aloud.parentElement.hidden = !inTheMiddle.checked || !voice();
  stayAwake();
}

function say(text) {
  if (!inTheMiddle.checked || !aloud.checked || !voice() || !text) return;
  speech.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: voice().lang }));
}

for (const [box, usual] of [
  [inTheMiddle, false],
  [aloud, true],
]) {
  box.checked = read(box.id) ?? usual;
  box.addEventListener("change", () => {
    write(box.id, box.checked);
    show();
    // An iPhone speaks only once a tap has made it.
    say(aloud.parentElement.textContent);
  });
}

document.addEventListener("due", ({ detail }) => say(detail));
// At a table, the win is spoken with its receipt.
let lastWin;
form.addEventListener("answered", () => {
  const win = document.querySelector(".calculator:not(.at-table) #due-now")?.textContent;
  if (win !== lastWin) say(win);
  lastWin = win;
});
document.addEventListener("visibilitychange", stayAwake);
speech?.addEventListener?.("voiceschanged", show);
show();
