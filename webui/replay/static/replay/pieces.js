// The things that move. A layout puts each one where it belongs, and it glides from where it was.

import { faceDownCard, faceUpCard } from "./cards.js";
import { element } from "./dom.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(.3, .1, .2, 1)";

export class Pieces {
  #words;
  #made = new Map();
  #placed = new Map();
  #copies = new Map();

  constructor(words) {
    this.#words = words;
  }

  card(card, faceUp = true) {
    const copy = (this.#copies.get(card) ?? 0) + 1;
    this.#copies.set(card, copy);
    const make = () => (faceUp ? faceUpCard(card, this.#words) : faceDownCard(this.#words));
    return this.#place(`${card}/${copy}`, faceUp, make);
  }

  token(key) {
    return this.#place(key, true, () => element("span", "replay-token"));
  }

  #place(key, faceUp, make) {
    const look = `${key}/${faceUp}`;
    if (!this.#made.has(look)) this.#made.set(look, make());
    const piece = this.#made.get(look);
    piece.classList.remove("card-marked");
    this.#placed.set(key, piece);
    return piece;
  }

  /**
   * Runs `draw`, which returns the stock's element: new cards come from there, and so do all
   * cards if the pack has been `gathered`.
   */
  rearrange(draw, { duration, gathered }) {
    const moving = duration > 0 && !stillness.matches;
    const before = moving ? this.#boxes() : null;
    for (const piece of this.#placed.values()) {
      for (const animation of piece.getAnimations()) animation.cancel();
    }
    this.#placed = new Map();
    this.#copies.clear();
    const stock = draw();
    if (!moving) return;

    const stockBox = stock.getBoundingClientRect();
    const after = this.#boxes();
    if (!gathered) followBacks(before, after);
    followCopies(before, after);
    const isDealt = (key) =>
      !before.has(key) || (gathered && this.#placed.get(key).matches(".card-piece"));
    const dealt = [...after.keys()].filter(isDealt);
    for (const [key, box] of after) {
      const order = dealt.indexOf(key);
      const delay = (Math.max(order, 0) * duration) / Math.max(dealt.length, 1);
      glide(this.#placed.get(key), order < 0 ? before.get(key) : stockBox, box, duration, delay);
    }
  }

  #boxes() {
    return new Map([...this.#placed].map(([key, piece]) => [key, piece.getBoundingClientRect()]));
  }
}

/** A visitor is not told what another hand holds: a card that leaves it was one of its `?` backs. */
function followBacks(before, after) {
  const turned = [...before.keys()].filter((key) => key.startsWith("?") && !after.has(key));
  const shown = [...after.keys()].filter((key) => !key.startsWith("?") && !before.has(key));
  turned.slice(0, shown.length).forEach((back, i) => before.set(shown[i], before.get(back)));
}

/**
 * The two copies of a card are numbered as they are drawn, so a move can exchange their numbers.
 * Gives each its own old place in `before`: one of them has hardly moved.
 */
function followCopies(before, after) {
  const gap = (from, to) => {
    const [old, now] = [before.get(from), after.get(to)];
    return old ? Math.hypot(old.left - now.left, old.top - now.top) : Infinity;
  };
  for (const second of [...after.keys()].filter((key) => key.endsWith("/2"))) {
    const first = second.replace("/2", "/1");
    const kept = Math.min(gap(first, first), gap(second, second));
    if (Math.min(gap(first, second), gap(second, first)) >= kept) continue;
    const [ofFirst, ofSecond] = [before.get(first), before.get(second)];
    before.set(second, ofFirst);
    if (ofSecond) before.set(first, ofSecond);
    else before.delete(first);
  }
}

function glide(piece, from, to, duration, delay) {
  const x = from.left + from.width / 2 - (to.left + to.width / 2);
  const y = from.top + from.height / 2 - (to.top + to.height / 2);
  const scale = from.width / to.width;
  if (!to.width || (Math.hypot(x, y) < 1 && Math.abs(scale - 1) < 0.02)) return;
  // A card that only makes room must stay in its place in the fan.
  const zIndex = Math.abs(y) > to.height / 2 ? 3 : "auto";
  // A card that waits to be dealt must not lie face up on the stock.
  const visibility = delay ? "hidden" : "visible";
  piece.animate(
    [
      { transform: `translate(${x}px, ${y}px) scale(${scale})`, zIndex, visibility },
      { transform: "none", zIndex, visibility: "visible" },
    ],
    { duration, delay, easing: EASING, fill: "backwards" },
  );
}
