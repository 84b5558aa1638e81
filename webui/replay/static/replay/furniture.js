// The parts of a table that every family of games uses.

import { faceDownCard } from "./cards.js";
import { element, labelled } from "./dom.js";

/** Cards that overlap as much as they must. */
export function fan(className, cards) {
  const made = element("div", `replay-fan ${className}`, ...cards);
  made.style.setProperty("--overlaps", Math.max(1, cards.length - 1));
  return made;
}

/** Cards on top of each other, or the outline of where they would be. */
export function stack(cards, label) {
  for (const card of cards) card.setAttribute("aria-hidden", true);
  return labelled(element("div", "replay-stack", ...cards), label);
}

export function spot(className, content, label, count = null) {
  const number = count === null ? null : element("b", "", count);
  const caption = element("span", "replay-label", label, " ", number);
  return element("div", `replay-spot ${className}`, content, caption);
}

export function stock(size, words, label = words.stock) {
  const thickness = Math.min(3, Math.ceil(size / 8));
  const cards = Array.from({ length: thickness }, () => faceDownCard(words));
  return spot("replay-stock", stack(cards, `${words.stock} ${size}`), label, size || null);
}

export function figure(className, label, value, ...children) {
  return labelled(element("span", `replay-figure ${className}`, ...children), `${label}: ${value}`);
}
