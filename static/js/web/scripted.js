// Runs before the first paint. A browser too old for the modules gets the page without JavaScript.
if (Element.prototype.replaceChildren) document.documentElement.classList.add("js");
