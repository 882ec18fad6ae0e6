// HTMX swaps news into each part that is marked data-news. That can come at any moment, and a
// button that is replaced under a finger loses its tap, so a part that is the same stays.
import { all, on } from "./form.js";

on("htmx:oobBeforeSwap", "[data-news]", (part, { detail }) => {
  for (const { id } of all("details[open][id]", part)) {
    detail.fragment.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  detail.shouldSwap = detail.fragment.innerHTML !== part.innerHTML;
});

// A tunnel, a proxy or a Wi-Fi portal may answer in the server's place, but not with its mark.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.xhr.getResponseHeader("Suanhu")) detail.shouldSwap = false;
});

export const swapInto = (part, html) => htmx.swap(part, html, { swapStyle: "innerHTML" });
export const swapNews = (html) => htmx.swap(document.body, html, { swapStyle: "none" });
