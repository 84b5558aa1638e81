// A bot for every game of Card Arena. It looks one move ahead.
// proto/arena/v1/ describes every field; here their names are in camelCase.

export const NAME = "my-bot";

/** Returns the index of one of `decision.moves`. It may be async. */
export function decide({ view, moves }) {
  const merits = moves.map((move) => {
    if (view.crapaud) return crapaudMerit(view.crapaud, move.crapaud);
    if (view.cassino) return cassinoMerit(move.cassino);
    // A plug-in's game: the move that names most cards. move.plugin.text has all of it.
    return move.plugin.cards.length;
  });
  return merits.indexOf(Math.max(...merits));
}

/** Take as many cards as possible. */
function cassinoMerit(move) {
  if (move.verb !== "CASSINO_VERB_TAKE") return 0;
  const groups = [...move.groups, ...move.builds.flatMap((build) => build.groups)];
  return groups.flatMap((group) => group.cards).length;
}

/** Get near to a toad, which is ten in red and ten in black, and claim only the truth. */
function crapaudMerit(view, move) {
  const hand = view.hand.filter((card) => card !== move.card);
  if (move.verb === "CRAPAUD_VERB_TAKE_FACE_UP") hand.push(move.card);
  const total = (cards) => cards.reduce((sum, card) => sum + (rank(card) > 10 ? 2 : rank(card)), 0);
  const red = total(hand.filter(isRed));
  const distance = Math.abs(red - 10) + Math.abs(total(hand) - red - 10);
  if (move.claim) return distance === 0 ? 1 : -1000;
  return -distance;
}

// A card is a string such as "CARD_TD", the ten of diamonds.
const rank = (card) => "A23456789TJQK".indexOf(card.at(-2)) + 1;
const isRed = (card) => "DH".includes(card.at(-1));
