// The page's one form. Its named inputs are the whole entry: everything else is drawn from them.

export const form = document.querySelector("form[data-live]");

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export const json = (id) => JSON.parse(document.getElementById(id).textContent);

export const inputs = (name) =>
  [...document.getElementsByName(name)].filter((input) => input.form === form);

/** The answers that would be sent, leaving out the empty ones. */
export function answers() {
  const given = ([name, value]) => value && name !== "csrfmiddlewaretoken";
  return new URLSearchParams([...new FormData(form)].filter(given));
}

const isTicked = (input) => input.checked || !["radio", "checkbox"].includes(input.type);

/** The first of `answers` by this name. A redraw asks dozens of times, so it reads no others. */
export const answer = (name) =>
  inputs(name).find((input) => input.value && !input.disabled && isTicked(input))?.value ?? "";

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
  const same =
    now.length === children.length && now.every((x, place) => x.isEqualNode(children[place]));
  if (!same) parent.replaceChildren(...children);
}

/** Sets the inputs of one name. A radio marked data-takes-any stands for a value that none has. */
export function setAnswer(controls, values) {
  const isOffered = controls.some(({ value }) => value === values[0]);
  for (const input of controls) {
    if (values[0] && !isOffered && "takesAny" in input.dataset) input.value = values[0];
    if (input.type === "radio") input.checked = input.value === (values[0] ?? "");
    else if (input.type === "checkbox") input.checked = values.includes(input.value);
    else input.value = values[0] ?? "";
  }
}
