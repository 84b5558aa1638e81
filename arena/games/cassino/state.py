"""A game of Cassino from the first deal to the last count."""

from itertools import chain
from typing import NamedTuple

from arena.games.cards import Card, Cards, without
from arena.games.cassino.builds import Build
from arena.games.cassino.dealing import Deal, replace_on_table
from arena.games.cassino.goal import MAX_ROUNDS
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.position import NEW_TURN, Turn
from arena.games.cassino.scoring import Sweep
from arena.games.cassino.variant import Variant
from arena.games.cassino.view import View
from arena.games.game import Result, Seating, Shuffle, replaced


class State(NamedTuple):
    """Fields that share a name with one of `View` are described there."""

    variant: Variant
    seating: Seating
    to_play: int | None
    hands: tuple[Cards, ...]
    loose: Cards
    builds: tuple[Build, ...]
    piles: tuple[Cards, ...]
    stock: Cards
    round: int
    totals: tuple[int, ...]
    turn: Turn = NEW_TURN
    sweeps: tuple[Sweep, ...] = ()
    last_capturer: int | None = None
    last_player: int | None = None
    set_aside: Cards = ()
    shuffled_back: Cards = ()

    @property
    def lead(self) -> int:
        return _lead(self.seating, self.round)

    def view(self, seat: int) -> View:
        return View(
            variant=self.variant,
            seat=seat,
            hand=self.hands[seat],
            loose=self.loose,
            builds=self.builds,
            seating=self.seating,
            piles=self.piles,
            stock_size=len(self.stock),
            turn=self.turn,
            hand_sizes=tuple(map(len, self.hands)),
            round=self.round,
            lead=self.lead,
            totals=self.totals,
            sweeps=self.sweeps,
            last_capturer=self.last_capturer,
            last_player=self.last_player,
            set_aside=self.set_aside,
            shuffled_back=self.shuffled_back,
        )

    def totals_after_round(self) -> tuple[int, ...]:
        """Each side's total, were the piles counted now."""
        lines = (self.variant.goal.points(award, self) for award in self.variant.awards)
        return tuple(map(sum, zip(self.totals, *lines, strict=True)))

    def result(self) -> Result:
        goal = self.variant.goal
        if goal.target and self.to_play is not None:
            return goal.result(self.totals)
        totals = self.totals_after_round()
        return goal.result(totals, goal.winner(self, totals))

    def play(self, move: Move, shuffle: Shuffle) -> "State":
        seat = self.to_play
        if seat is None:
            raise ValueError("the game is over")
        state = self.lay(seat, move)
        if self.variant.table_steps and move.verb is not Verb.END_TURN:
            return state
        seats = len(self.hands)
        for other in range(seat + 1, seat + 1 + seats):
            if state.hands[other % seats]:
                return state._replace(to_play=other % seats)
        state = state.end_deal()
        return state._deal_again() if state.stock else state._next_round(shuffle)

    def lay(self, seat: int, move: Move) -> "State":
        """The table just after `move`, before the turn passes or anything is dealt."""
        if move.verb is Verb.END_TURN:
            return self._replace(turn=NEW_TURN)
        if move.card is None:
            return self._build(seat, move)
        hands = replaced(self.hands, seat, without(self.hands[seat], move.card))
        turn = Turn(card_played=True) if self.variant.table_steps else NEW_TURN
        if move.verb is Verb.TRAIL:
            loose = (*self.loose, move.card)
            return self._replace(hands=hands, loose=loose, turn=turn, last_player=seat)
        state = (
            self._build(seat, move)
            if move.verb is Verb.BUILD
            else self._take(seat, move, move.card)
        )
        return state._replace(hands=hands, turn=turn, last_player=seat)

    def _builds_left_by(self, move: Move) -> tuple[Build, ...]:
        if not (lifted := move.lifted_builds):
            return self.builds
        return tuple(build for build in self.builds if not any(map(build.answers_to, lifted)))

    def _take(self, seat: int, move: Move, card: Card) -> "State":
        side_of = self.seating.side_of
        side = side_of(seat)
        loose, builds = without(self.loose, *move.loose_cards), self._builds_left_by(move)
        sweeps = self.sweeps
        if not loose and not builds and self.variant.scores_sweeps:
            after = None if self.last_player is None else side_of(self.last_player)
            sweeps += (Sweep(side, after, not self.stock, self.loose == (card,)),)
        pile = (*self.piles[side], *self.variant.stacking(move.table_cards), card)
        piles = replaced(self.piles, side, pile)
        return self._replace(
            loose=loose, builds=builds, piles=piles, sweeps=sweeps, last_capturer=side
        )

    def _build(self, seat: int, move: Move) -> "State":
        lifted, piles = move.loose_cards, self.piles
        if self.variant.table_steps:
            tops = [pile[-1] for pile in piles if pile and pile[-1] in lifted]
            piles = tuple(pile[:-1] if pile and pile[-1] in tops else pile for pile in piles)
            lifted = without(lifted, *tops)
        groups = [group for build in move.builds for group in build.groups]
        if move.card and move.raised:
            groups.append((move.card, *chain(*move.raised.groups)))
        owner, turn = seat, self.turn
        if move.card is None and (fed := self._opponents_build(seat, move)):
            owner, turn = fed.owner, Turn(must_take=fed.value)
        builds = (*self._builds_left_by(move), Build(move.value, (*groups, *move.groups), owner))
        loose = without(self.loose, *lifted)
        return self._replace(loose=loose, builds=builds, piles=piles, turn=turn)

    def _opponents_build(self, seat: int, move: Move) -> Build | None:
        """The build that `move` joins, if it is an opponent's."""
        side_of = self.seating.side_of
        joined = (build for build in self.builds if any(map(build.answers_to, move.builds)))
        return next((build for build in joined if side_of(build.owner) != side_of(seat)), None)

    def end_deal(self) -> "State":
        """The table once the hands are played out, before anything more is dealt."""
        variant, state = self.variant, self
        if leaving := variant.set_aside_after_each_deal:
            aside = tuple(card for card in self.loose if card in leaving)
            state = self._replace(
                loose=without(self.loose, *aside), set_aside=self.set_aside + aside
            )
        side = self.last_capturer
        if self.stock or side is None or not variant.last_capturer_clears_table:
            return state
        pile = self.piles[side] + variant.stacking(state.loose + state.set_aside)
        return state._replace(loose=(), set_aside=(), piles=replaced(self.piles, side, pile))

    def _deal_again(self) -> "State":
        deal = self.variant.dealing(self.stock, self.seating.seats, False)
        return self._replace(to_play=self.lead, hands=_by_seat(deal, self.lead), stock=deal.stock)

    def _next_round(self, shuffle: Shuffle) -> "State":
        goal = self.variant.goal
        if goal.target and self.round < MAX_ROUNDS:
            totals = self.totals_after_round()
            if goal.winner(self, totals) is None:
                return _new_round(self.variant, self.seating, self.round + 1, totals, shuffle)
        return self._replace(to_play=None)


def start(variant: Variant, seating: Seating, shuffle: Shuffle) -> State:
    return _new_round(variant, seating, 1, (0,) * seating.sides, shuffle)


def _new_round(
    variant: Variant, seating: Seating, number: int, totals: tuple[int, ...], shuffle: Shuffle
) -> State:
    deal = variant.dealing(shuffle(variant.cards, number, 0), seating.seats, True)
    deal = replace_on_table(deal, variant.never_dealt_to_table, shuffle, number)
    lead = _lead(seating, number)
    return State(
        variant=variant,
        seating=seating,
        to_play=lead,
        hands=_by_seat(deal, lead),
        loose=deal.table,
        builds=(),
        piles=((),) * seating.sides,
        stock=deal.stock,
        round=number,
        totals=totals,
        shuffled_back=deal.shuffled_back,
    )


def _lead(seating: Seating, round_number: int) -> int:
    return (round_number - 1) % seating.seats


def _by_seat(deal: Deal, lead: int) -> tuple[Cards, ...]:
    return deal.hands[-lead:] + deal.hands[:-lead]
