// A browser prints the page's address in its margin, and this page's has the owner's key in it.
import "../web/share.js";

const address = location.href;

addEventListener("beforeprint", () => history.replaceState(null, "", "/"));
addEventListener("afterprint", () => history.replaceState(null, "", address));
