"""A game of Cassino from the first deal to the count."""

from typing import NamedTuple

from arena.games.cards import PACK, Cards, without
from arena.games.cassino.builds import Build
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.scoring import total_scores
from arena.games.cassino.variant import Variant
from arena.games.cassino.view import View
from arena.games.game import Result, Seating, Shuffle, places_by, replaced


class State(NamedTuple):
    variant: Variant
    seating: Seating
    to_play: int | None
    hands: tuple[Cards, ...]
    loose: Cards
    builds: tuple[Build, ...]
    piles: tuple[Cards, ...]
    """One for each side."""
    stock: Cards

    def view(self, seat: int) -> View:
        return View(
            variant=self.variant,
            seat=seat,
            hand=self.hands[seat],
            loose=self.loose,
            builds=self.builds,
            seating=self.seating,
            piles=self.piles,
            hand_sizes=tuple(map(len, self.hands)),
            stock_size=len(self.stock),
        )

    def result(self) -> Result:
        scores = total_scores(self.variant.awards, self.piles)
        return Result(scores, places_by(scores))

    def play(self, move: Move, shuffle: Shuffle) -> "State":
        if self.to_play is None:
            raise ValueError("the game is over")
        return self.lay(self.to_play, move)._pass_turn(self.to_play)

    def lay(self, seat: int, move: Move) -> "State":
        """The table just after `move`, before any new deal."""
        hands = replaced(self.hands, seat, without(self.hands[seat], move.card))
        if move.verb is Verb.TRAIL:
            return self._replace(hands=hands, loose=(*self.loose, move.card))
        loose = without(self.loose, *move.loose_cards)
        builds = tuple(b for b in self.builds if not any(map(b.answers_to, move.builds)))
        if move.verb is Verb.BUILD:
            joined = (group for build in move.builds for group in build.groups)
            built = Build(move.value, (*joined, *move.groups), owner=seat)
            return self._replace(hands=hands, loose=loose, builds=(*builds, built))
        side = self.seating.side_of(seat)
        piles = replaced(self.piles, side, (*self.piles[side], *move.table_cards, move.card))
        return self._replace(hands=hands, loose=loose, builds=builds, piles=piles)

    def _pass_turn(self, seat: int) -> "State":
        for other in self.seating.seats_from(seat + 1):
            if self.hands[other]:
                return self._replace(to_play=other)
        if not self.stock:
            return self._replace(to_play=None)
        deal = self.variant.dealing(self.stock, self.seating.seats, False)
        return self._replace(to_play=0, hands=deal.hands, stock=deal.stock)


def start(variant: Variant, seating: Seating, shuffle: Shuffle) -> State:
    deal = variant.dealing(shuffle(PACK, 1, 0), seating.seats, True)
    return State(
        variant=variant,
        seating=seating,
        to_play=0,
        hands=deal.hands,
        loose=deal.table,
        builds=(),
        piles=((),) * seating.sides,
        stock=deal.stock,
    )
