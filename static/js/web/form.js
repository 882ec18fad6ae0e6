// The page's one form. Its named inputs are the whole entry: everything else is drawn from them.

export const form = document.querySelector("form[data-live]");

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export const json = (id) => JSON.parse(document.getElementById(id).textContent);

export const inputs = (name) => [...form.elements].filter((input) => input.name === name);

/** The answers that would be sent, leaving out the empty ones. */
export function answers() {
  const given = ([name, value]) => value && name !== "csrfmiddlewaretoken";
  return new URLSearchParams([...new FormData(form)].filter(given));
}

export const answer = (name) => answers().get(name) ?? "";

/** Calls `handle` with the nearest element that matches, for events anywhere on the page. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target && !target.disabled) handle(target, event);
  });
}

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (tag === "button") made.type = "button";
  made.className = className;
  made.append(...children);
  return made;
}

/** Leaves what is unchanged alone: a button replaced under a finger would lose its tap. */
export function draw(parent, children) {
  const now = [...parent.children];
  const same = now.length === children.length && now.every((x, place) => x.isEqualNode(children[place]));
  if (!same) parent.replaceChildren(...children);
}
