// The server's sentences, with names and cards put in their places.

import { cardChip } from "./cards.js";
import { element, fill } from "./dom.js";

const PLACEHOLDER = /\{([^{}]+)\}([.,:…]?)/;

export function nameOf(replay, seat) {
  const { name, entrant } = replay.seats[seat];
  const made = element("bdi", "replay-name", name);
  made.dataset.entrant = entrant;
  made.title = name;
  return made;
}

/** A team's, if its seats have different names. */
export function nameOfSide(replay, side) {
  const made = nameOf(replay, side);
  const isMixed = replay.seats.some((seat) => seat.side === side && seat.name !== made.textContent);
  if (isMixed) made.textContent = made.title = fill(replay.words.team, { number: side + 1 });
  return made;
}

function expand(placeholder, replay, eyes) {
  if (/^\d+$/.test(placeholder)) return nameOf(replay, Number(placeholder));
  const [card, holder] = placeholder.split("@");
  const hidden = holder !== undefined && eyes !== null && eyes !== Number(holder);
  return hidden ? replay.words.aCard : cardChip(card, replay.words);
}

/** What `frame` says, as nodes. `eyes` is a seat, or null with all hands open. */
export function sentence(frame, replay, eyes) {
  const [opening, ...rest] = frame.say.split(PLACEHOLDER);
  const nodes = [opening];
  while (rest.length) {
    const [placeholder, punctuation, words] = rest.splice(0, 3);
    const filled = expand(placeholder, replay, eyes);
    nodes.push(element("span", "replay-unbroken", filled, punctuation), words);
  }
  if (frame.reason) nodes.push(" ", element("span", "replay-reason", frame.reason));
  if (frame.standIn) nodes.push(" ", element("span", "replay-tag", replay.words.standIn));
  return nodes;
}
