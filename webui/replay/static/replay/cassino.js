// The table of the Cassino family: loose cards and builds in the middle, a pile by each side.

import { cardsOf, suitIcon } from "./cards.js";
import { element, labelled } from "./dom.js";
import { fan, figure, shrinkToFit, spot, stack, stock } from "./furniture.js";
import { nameOf, nameOfSide } from "./sentence.js";

function pileOf(cards, isOpen, label, pieces) {
  const pile = stack(cards.map((card) => pieces.card(card, isOpen)), label);
  const top = isOpen && pile.lastChild?.title;
  pile.classList.toggle("replay-open", isOpen);
  pile.dataset.caption = label;
  return top ? labelled(pile, `${label}: ${top}`) : pile;
}

export function seat({ table, replay, pieces, sees }, number) {
  const { words } = replay;
  const { side } = replay.seats[number];
  const hand = cardsOf(table[`hand${number}`]).map((card) => pieces.card(card, sees(number)));
  const [cards, spades] = table[`tally${side}`];
  const points = table[`points${side}`];
  // Partners share one pile, which lies by the first of them.
  const captured = number === side ? cardsOf(table[`pile${side}`]) : null;
  const pile = captured && pileOf(captured, table.openPiles, words.pile, pieces);
  const sweeps = table[`sweeps${side}`];
  const pending = table[`pending${side}`];
  return {
    figures: [
      figure("", words.captured, cards, element("i", "replay-card-icon"), cards),
      figure("", words.spades, spades, suitIcon("S"), spades),
      sweeps ? figure("", words.sweeps, sweeps, element("i", "replay-sweep-icon"), sweeps) : null,
      figure("replay-points", words.pointsSoFar, points, points),
      pending ? figure("replay-pending", words.pending, pending, pending) : null,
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
    value ? null : element("b", "replay-taken", replay.words.taken),
  );
  made.dataset.entrant = replay.seats[owner].entrant;
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", label);
  return made;
}

/** A round's points, where its cards lay. */
function count({ table, replay }) {
  const cell = ({ text, note }) => element("td", "", text, note ? element("small", "", note) : null);
  const row = (_, side) =>
    element(
      "tr",
      "",
      element("th", "", nameOfSide(replay, side)),
      ...table.count.map(({ cells }) => cell(cells[side])),
    );
  const titles = table.count.map(({ title }) => element("th", "", title));
  const head = element("tr", "", element("td", ""), ...titles);
  return element("table", "replay-count", head, ...table.count[0].cells.map(row));
}

function aside({ table, replay: { words }, pieces }) {
  const cards = cardsOf(table.aside);
  const pile = pileOf(cards, true, words.aside, pieces);
  return spot("replay-aside", pile, words.aside, cards.length || null);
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
    ...("aside" in table ? [aside(scene)] : []),
    ...(table.count.length ? [count(scene)] : []),
  ];
}

export function fit(felt) {
  const spread = felt.querySelector(".replay-spread");
  shrinkToFit(spread, spread.parentElement.clientHeight);
}

export function memory({ table, replay }) {
  const sides = replay.seats.filter(({ side }, number) => side === number);
  const piles = sides.map(({ side }) => [
    [replay.words.capturedBy, " ", nameOfSide(replay, side)],
    [table[`pile${side}`], ...capturedNow(table, replay, side)].filter(Boolean).join(" "),
  ]);
  return [
    ...piles,
    [[replay.words.aside], table.aside ?? ""],
    [[replay.words.shuffledBack], table.shuffledBack],
  ];
}

function capturedNow(table, replay, side) {
  const own = table.capture.filter((capture) => replay.seats[capture.seat].side === side);
  return own.flatMap(({ groups, played }) => [...groups, played]);
}
