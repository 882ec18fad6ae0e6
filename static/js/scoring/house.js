// A page of house rules.
import "./additions.js";
import { all, on } from "../web/form.js";
import { goLive } from "../web/live.js";
import "../web/share.js";

goLive();

// Only what is inside a row's remarks is swapped, and an example needs the row's whole width.
on("htmx:oobAfterSwap", "form", (_, { detail: { target } }) => {
  if (target.matches(".remarks")) {
    target.classList.toggle("with-example", Boolean(target.querySelector(".worked")));
  }
});

function showFault() {
  const [fault] = all(".remarks .objection");
  fault?.closest("details")?.setAttribute("open", "");
  fault?.scrollIntoView({ block: "center", behavior: "auto" });
}

// A save that was refused says so at the top, where that stays, and goes to the fault.
if (document.getElementById("not-saved")) showFault();
on("click", "#not-saved", showFault);
on("answered", "form", () => {
  if (!all(".remarks .objection").length) document.getElementById("not-saved")?.remove();
});
