// A page of house rules.
import "./additions.js";
import { all, on } from "../web/form.js";
import { goLive } from "../web/live.js";
import "../web/share.js";

goLive();

function showFault() {
  const [fault] = all(".remarks .objection");
  fault?.closest("details")?.setAttribute("open", "");
  fault?.scrollIntoView({ block: "center", behavior: "auto" });
}

// A save that was refused says so at the top, where that stays, and goes to the fault.
if (document.getElementById("not-saved")) showFault();
on("click", "#not-saved", showFault);
