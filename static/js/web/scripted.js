// Runs before the first paint. A browser too old for the modules gets the page without JavaScript.
// replaceChildren came in Chrome 86, Safari 14 and Firefox 78, which .ci/compatibility holds us to.
if (Element.prototype.replaceChildren) document.documentElement.classList.add("js");
