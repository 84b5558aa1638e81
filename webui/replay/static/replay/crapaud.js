// The table of Crapaud: stock, face-up cards, discards and pot, and each hand with its totals.

import { cardsOf, suitIcon } from "./cards.js";
import { element, labelled, svg } from "./dom.js";
import { fan, figure, spot, stack, stock, wrapCrowdedHands } from "./furniture.js";

/** What a toad holds in each colour. */
const TOAD = 10;

const range = (from, count) => Array.from({ length: count }, (_, i) => from + i);
const life = (pieces, number, which) => pieces.token(`life/${number}/${which}`);

function total(colour, suits, value, words) {
  const className = `replay-sum replay-sum-${colour}${value === TOAD ? " replay-sum-met" : ""}`;
  const target = element("small", "", `/${TOAD}`);
  return figure(className, words[colour], value, ...[...suits].map(suitIcon), value, target);
}

function bubble(role, words) {
  const box = { viewBox: "0 0 24 24", "aria-hidden": true };
  const toad = role === "toad" ? svg("svg", box, svg("use", { href: "#replay-toad" })) : null;
  return element("span", `replay-bubble replay-bubble-${role}`, toad, words[role]);
}

export function seat({ table, replay: { words }, pieces, sees }, number) {
  const held = cardsOf(table[`hand${number}`]);
  const shown = sees(number) ? held : cardsOf(table[`known${number}`]);
  const hidden = held.filter((card) => !shown.includes(card));
  const hand = [
    ...hidden.map((card) => pieces.card(card, false)),
    ...shown.map((card) => pieces.card(card)),
  ];
  hand.find((card) => card.dataset.card === table.taken)?.classList.add("card-marked");

  const [red, black] = table[`totals${number}`] ?? [];
  const [lives] = table[`lives${number}`];
  const role = table[`role${number}`];
  const tokens = range(0, lives).map((which) => life(pieces, number, which));
  const totals = [total("red", "HD", red, words), total("black", "SC", black, words)];
  return {
    role,
    figures: [
      figure("replay-lives", words.unit, lives, ...tokens),
      ...(hidden.length || (role === "out" && !held.length) ? [] : totals),
    ],
    cards: [fan("replay-hand", hand), role ? bubble(role, words) : null],
  };
}

export function middle({ table, replay: { words, seats }, pieces }) {
  const faceUp = cardsOf(table.faceUp).map((card) => pieces.card(card));
  const discards = cardsOf(table.discards);
  // A face is costly to lay out, and those deep in the pile cannot be seen.
  const discarded = discards.map((card, i) => pieces.card(card, i >= discards.length - 3));
  const pile = stack(discarded, discarded.at(-1)?.title ?? words.discards);
  const lost = seats.flatMap((_, number) =>
    range(...table[`lives${number}`]).map((which) => life(pieces, number, which)),
  );
  const pot = labelled(element("div", "replay-bowl", ...lost), `${words.pot}: ${table.pot}`);
  return [
    stock(table.stock, words),
    spot("replay-face-up", element("div", "replay-row", ...faceUp), words.faceUp),
    spot("replay-discards", pile, words.discards, discards.length || null),
    spot("replay-pot", pot, words.pot, table.pot),
  ];
}

export const fit = wrapCrowdedHands;

export function memory({ table, replay: { words } }) {
  return [
    [[words.discards], table.discards],
    [[words.reshuffled], table.reshuffled],
    [[`${words.passes} ${table.passes}`], null],
  ];
}
