// A bird's buttons, each in the column of the seat that it lands on.

import { all, answer } from "../web/form.js";
import { landings } from "./events.js";

export function winners() {
  return [answer("w"), ...all("[name=also]:checked:enabled").map(({ value }) => value)];
}

/** Birds count from the winner or, when several win, from their payer. */
export const leader = () => Number(winners().length > 1 ? answer("by") : answer("w")) || 0;

/** `captionOf` may give other words for a seat than that the bird lands on it. */
export function placeBirds(origin, captionOf = () => "") {
  for (const bird of all(".birds input")) {
    const seat = (origin + Number(bird.value) - 1) % landings.length;
    const caption = captionOf(seat, bird) || landings[seat];
    const place = bird.parentElement.querySelector("small");
    bird.parentElement.style.order = seat;
    if (place.textContent !== caption) place.textContent = caption;
  }
}
