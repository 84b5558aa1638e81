// The table of a plug-in's game. The server lists its places, and each kind of place has one look.

import { cardsOf, faceDownCard } from "./cards.js";
import { element } from "./dom.js";
import { fan, figure, shrinkToFit, spot, stack, wrapCrowdedHands } from "./furniture.js";
import { nameOf } from "./sentence.js";

const ORDER = [..."CDSH"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));

const isStack = ({ kind }) => kind === "pile" || kind === "face down";
const isShared = ({ seats }) => seats.length === 0;

/** The first hand that a seat has to itself is held. Any other lies in the middle. */
const heldBy = (places, number) =>
  places.find(({ kind, seats }) => kind === "hand" && seats.length === 1 && seats[0] === number);

function cardsIn(place, { table, pieces, sees }) {
  const isOpen = place.kind !== "hand" || place.seats.some(sees);
  const cards = cardsOf(table[place.key]);
  if (place.kind === "hand" && isOpen) cards.sort((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));
  const marked = cardsOf(table.marked);
  return cards.map((card) => {
    const piece = pieces.card(card, isOpen);
    piece.classList.toggle("card-marked", place.kind === "face up" && marked.includes(card));
    return piece;
  });
}

function stackOf(place, { table, replay: { words }, pieces }) {
  if (place.kind === "face down") {
    const size = table[place.key];
    const backs = Array.from({ length: Math.min(3, Math.ceil(size / 8)) }, () => faceDownCard(words));
    return [stack(backs, `${place.title} ${size}`), size];
  }
  const cards = cardsOf(table[place.key]);
  // A face is costly to lay out, and those deep in the pile cannot be seen.
  const piled = cards.map((card, i) => pieces.card(card, i >= cards.length - 3));
  const top = piled.length ? `: ${piled.at(-1).title}` : "";
  return [stack(piled, `${place.title} ${cards.length}${top}`), cards.length];
}

function counter({ key, title }, table) {
  const value = element("b", "", table[key]);
  return figure("replay-counter", title, table[key], element("span", "", title), value);
}

export function seat(scene, number) {
  const { table, replay } = scene;
  const own = table.places.filter(({ seats }) => seats.includes(number));
  const held = heldBy(table.places, number);
  const score = table[`score${replay.seats[number].side}`];
  // What partners share lies by the first of them.
  const stacks = own.filter((place) => isStack(place) && place.seats[0] === number).map((place) => {
    const [pile, size] = stackOf(place, scene);
    pile.dataset.size = size;
    return pile;
  });
  return {
    figures: [
      ...own.filter(({ kind }) => kind === "counter").map((place) => counter(place, table)),
      figure("replay-points", replay.words.unit, score, score),
    ],
    cards: [fan("replay-hand", held ? cardsIn(held, scene) : []), ...stacks],
  };
}

function group(title, cards, ...caption) {
  const made = element("div", "replay-zone", fan("", cards), element("span", "replay-whose", ...caption));
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", title);
  return made;
}

/** The cards that are in play: a trick, or else the first zone that all share. */
function spreadOut(places, scene) {
  const { table, replay, pieces } = scene;
  const trick = places.find(({ kind, seats }) => kind === "face up" && seats.length === 1);
  const main = trick ? undefined : places.find(isShared);
  const arrivals = table.arrivals.split(" ");
  const owned = arrivals.flatMap((key) => places.filter((place) => place.key === key && !isShared(place)));
  const caption = ({ title, seats }) => [
    title === trick?.title ? null : element("span", "replay-label", title),
    nameOf(replay, seats[0]),
  ];
  const played = table.played.map(({ groups: [cards], seat: by }) =>
    group(replay.words.played, cardsOf(cards).map((card) => pieces.card(card)), nameOf(replay, by)),
  );
  const groups = owned.map((place) => group(place.title, cardsIn(place, scene), ...caption(place)));
  return [main, element("div", "replay-spread", ...(main ? cardsIn(main, scene) : []), ...groups, ...played)];
}

export function middle(scene) {
  const { table } = scene;
  const { places } = table;
  const isHeld = (place) => place === heldBy(places, place.seats[0]);
  const open = places.filter((p) => (p.kind === "face up" || p.kind === "hand") && !isHeld(p));
  const [main, spread] = spreadOut(open, scene);
  const stacks = places.filter((place) => isStack(place) && isShared(place)).map((place) => {
    const [pile, size] = stackOf(place, scene);
    return spot(place.kind === "pile" ? "replay-discards" : "replay-stock", pile, place.title, size || null);
  });
  const aside = open
    .filter((place) => isShared(place) && place !== main && table[place.key])
    .map((place) => spot("replay-zone", fan("", cardsIn(place, scene)), place.title));
  const counters = places.filter((p) => p.kind === "counter" && isShared(p) && table[p.key] !== "–");
  return [
    element("div", "replay-counters", ...counters.map((place) => counter(place, table))),
    element("div", "replay-stacks", ...stacks, ...aside),
    spread,
  ];
}

export function fit(felt) {
  wrapCrowdedHands(felt);
  const spread = felt.querySelector(".replay-spread");
  shrinkToFit(spread, spread.parentElement.clientHeight - felt.querySelector(".replay-counters").offsetHeight);
}

export function memory({ table, replay }) {
  const piles = table.places.filter(({ kind }) => kind === "pile");
  const whose = ({ seats }) => seats.slice(0, 1).flatMap((number) => [" · ", nameOf(replay, number)]);
  return piles.map((place) => [[place.title, ...whose(place)], table[place.key]]);
}
