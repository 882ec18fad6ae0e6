// The ledger page. News comes at any moment, and must not spoil a tap that is on its way.

import { on } from "../web/form.js";
import "../web/share.js";
import { heard, poll } from "./poll.js";

const asker = document.getElementById("poll");
const buttons = document.getElementById("manage");

// A button that is replaced under a finger loses its tap.
on("htmx:oobBeforeSwap", "#manage", (old, { detail }) => {
  detail.shouldSwap = detail.fragment.innerHTML !== old.innerHTML;
});

// New rows go in above the buttons. While those are in sight, they stay where they are.
asker.addEventListener("htmx:beforeSwap", () => {
  const before = buttons?.getBoundingClientRect().top;
  if (!buttons || before > innerHeight) return;
  queueMicrotask(() => {
    scrollBy({ top: buttons.getBoundingClientRect().top - before, behavior: "instant" });
  });
});

asker.addEventListener("htmx:afterRequest", ({ detail }) => heard(detail.xhr.status));
poll(() => htmx.trigger(asker, "poll"));
