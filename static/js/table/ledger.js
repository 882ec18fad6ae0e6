// The ledger page.

import { heard, poll } from "./poll.js";
import "../web/share.js";

const asker = document.getElementById("poll");

asker.addEventListener("htmx:afterRequest", ({ detail }) => heard(detail.xhr.status));
poll(() => htmx.trigger(asker, "poll"));
