// The table of the Cassino family: loose cards and builds in the middle, a pile by each side.

import { cardsOf, suitIcon } from "./cards.js";
import { element } from "./dom.js";
import { fan, figure, stack, stock } from "./furniture.js";
import { nameOf } from "./sentence.js";

const SMALLEST_SCALE = 0.3;

export function seat({ table, replay, pieces, sees }, number) {
  const { words } = replay;
  const { side } = replay.seats[number];
  const hand = cardsOf(table[`hand${number}`]).map((card) => pieces.card(card, sees(number)));
  const [cards, spades] = table[`tally${side}`];
  const points = table[`points${side}`];
  // Partners share one pile, which lies by the first of them.
  const captured = number === side ? cardsOf(table[`pile${side}`]) : null;
  const pile = captured && stack(captured.map((card) => pieces.card(card, false)), words.pile);
  return {
    figures: [
      figure("", words.captured, cards, element("i", "replay-card-icon"), cards),
      figure("", words.spades, spades, suitIcon("S"), spades),
      figure("replay-points", words.pointsSoFar, points, points),
    ],
    cards: [fan("replay-hand", hand), pile],
  };
}

function cluster({ replay, pieces }, className, label, { groups, seat: owner, played, value }) {
  const fanOf = (group) => fan("replay-group", cardsOf(group).map((card) => pieces.card(card)));
  const made = element(
    "div",
    `replay-cluster ${className}`,
    value ? element("b", "replay-value", value) : null,
    played ? element("div", "replay-played", pieces.card(played)) : null,
    ...groups.map(fanOf),
    element("span", "replay-owner", nameOf(replay, owner)),
  );
  made.dataset.side = replay.seats[owner].side;
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", label);
  return made;
}

export function middle(scene) {
  const { table, replay, pieces } = scene;
  const { words } = replay;
  return [
    stock(table.stock, words, table.stock ? words.stock : words.lastDeal),
    element(
      "div",
      "replay-spread",
      ...cardsOf(table.loose).map((card) => pieces.card(card)),
      ...table.builds.map((build) => cluster(scene, "replay-build", words.build, build)),
      ...table.capture.map((taken) => cluster(scene, "replay-capture", words.capture, taken)),
    ),
  ];
}

/** Shrinks a full table until it fits, so that the page never jumps. */
export function fit(felt) {
  const spread = felt.querySelector(".replay-spread");
  const room = spread.parentElement.clientHeight;
  for (let scale = 1; scale >= SMALLEST_SCALE; scale *= 0.93) {
    spread.style.setProperty("--scale", scale);
    if (spread.offsetHeight <= room && spread.scrollWidth <= spread.clientWidth) break;
  }
}

export function memory({ table, replay }) {
  const sides = replay.seats.filter(({ side }, number) => side === number);
  return sides.map(({ side }) => [
    [replay.words.capturedBy, " ", nameOf(replay, side)],
    [table[`pile${side}`], ...capturedNow(table, replay, side)].filter(Boolean).join(" "),
  ]);
}

function capturedNow(table, replay, side) {
  const own = table.capture.filter((capture) => replay.seats[capture.seat].side === side);
  return own.flatMap(({ groups, played }) => [...groups, played]);
}
