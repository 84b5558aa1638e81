// The faces of the cards, drawn on a sheet of 100 by 140 from the shapes in artwork.svg.

import { element, fill, labelled, svg } from "./dom.js";

const HALF_TURN = "rotate(180 50 70)";
const pair = (y) => [[35.5, y], [64.5, y]];
const single = (y) => [[50, y]];
const CORNERS = [...pair(25), ...pair(115)];
const SIX = [...CORNERS, ...pair(70)];
const EIGHT = [...CORNERS, ...pair(55), ...pair(85)];
const PIPS = {
  2: [...single(25), ...single(115)],
  3: [...single(25), ...single(70), ...single(115)],
  4: CORNERS,
  5: [...CORNERS, ...single(70)],
  6: SIX,
  7: [...SIX, ...single(47.5)],
  8: [...SIX, ...single(47.5), ...single(92.5)],
  9: [...EIGHT, ...single(70)],
  T: [...EIGHT, ...single(40), ...single(100)],
};

export const cardsOf = (text) => (text ? text.split(" ") : []);

const colourOf = (card) => ("DH".includes(card[1]) ? "card-red" : "card-black");
const indexOf = (rank, words) => words[`index${rank}`] ?? (rank === "T" ? "10" : rank);

function nameOf([rank, suit], words) {
  const spoken = words[`rank${rank}`] ?? indexOf(rank, words);
  return fill(words.cardName, { rank: spoken, suit: words[`suit${suit}`] });
}

function pip(suit, x, y, scale, upsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${upsideDown ? -scale : scale})`;
  return svg("use", { href: `#card-${suit}`, transform });
}

function corner([rank, suit], words, { x, y, size }) {
  const squeezed = rank === "T" ? { textLength: size * 0.9, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "g",
    {},
    svg("text", { x, y, "font-size": size, ...squeezed }, indexOf(rank, words)),
    pip(suit, x, y + size * 0.52, size / 35),
  );
}

function centre([rank, suit]) {
  if (rank === "A") return [pip(suit, 50, 70, suit === "S" ? 2.7 : 2.2)];
  if (rank in PIPS) {
    const scale = PIPS[rank].length > 8 ? 0.9 : 1.02;
    return PIPS[rank].map(([x, y]) => pip(suit, x, y, scale, y > 70));
  }
  const href = `#card-${rank}`;
  return [
    svg("use", { href: "#card-frame" }),
    svg("use", { href }),
    svg("use", { href, transform: HALF_TURN }),
  ];
}

/** Two drawings, of which cards.css shows the one that suits the card's size. */
function face(card, words) {
  const index = corner(card, words, { x: 13.5, y: 26, size: 25 });
  const inverted = svg("g", { transform: HALF_TURN }, index.cloneNode(true));
  return svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    svg("g", { class: "card-full" }, ...centre(card), index, inverted),
    svg(
      "g",
      { class: "card-small" },
      corner(card, words, { x: 24, y: 43, size: 46 }),
      pip(card[1], 67, 107, 2.4),
    ),
  );
}

export function faceUpCard(card, words) {
  const made = element("div", `card-piece ${colourOf(card)}`, face(card, words));
  made.dataset.card = card;
  return labelled(made, nameOf(card, words));
}

export function faceDownCard(words) {
  return labelled(element("div", "card-piece card-back"), words.hiddenCard);
}

export function suitIcon(suit) {
  const box = { class: "card-suit", viewBox: "-11 -11 22 22", "aria-hidden": true };
  return svg("svg", box, pip(suit, 0, 0, 1));
}

/** A card within a line of text. */
export function cardChip(card, words) {
  const className = `card-chip ${colourOf(card)}`;
  const chip = element("span", className, indexOf(card[0], words), suitIcon(card[1]));
  return labelled(chip, nameOf(card, words));
}
