// The parts of a table that every family of games uses.

import { faceDownCard } from "./cards.js";
import { element, labelled } from "./dom.js";

const SMALLEST_SCALE = 0.3;
/** The part of a card's width that its corner needs. */
const CORNER = 0.36;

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

/** A hand too long to show every corner goes into two rows. */
export function wrapCrowdedHands(felt) {
  const crowded = [...felt.querySelectorAll(".replay-hand")].filter((hand) => {
    const width = hand.firstElementChild?.offsetWidth ?? 0;
    // Backs have no corner to show.
    return hand.querySelector("[data-card]") && width * (1 + CORNER * (hand.children.length - 1)) > hand.parentElement.clientWidth;
  });
  for (const hand of crowded) {
    hand.classList.add("replay-two-rows");
    hand.style.setProperty("--overlaps", Math.ceil(hand.children.length / 2) - 1);
  }
}

/** Shrinks a full table until it fits, so that the page never jumps. */
export function shrinkToFit(spread, height) {
  for (let scale = 1; scale >= SMALLEST_SCALE; scale *= 0.93) {
    spread.style.setProperty("--scale", scale);
    if (spread.offsetHeight <= height && spread.scrollWidth <= spread.clientWidth) break;
  }
}
