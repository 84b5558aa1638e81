"""A game of Cassino from the first deal to the last count."""

from itertools import chain
from typing import NamedTuple

from arena.games.cards import Card, Cards, without
from arena.games.cassino.builds import Build
from arena.games.cassino.dealing import Deal, replace_on_table
from arena.games.cassino.goal import MAX_ROUNDS
from arena.games.cassino.listing import MAX_LISTED, moves_in_any_variant
from arena.games.cassino.moves import END_TURN, TAKE, TRAIL, Move
from arena.games.cassino.plain import plain_moves
from arena.games.cassino.position import NEW_TURN, Position, Turn
from arena.games.cassino.scoring import Sweep
from arena.games.cassino.variant import Variant
from arena.games.cassino.view import View
from arena.games.game import Result, Seating, Shuffle, replaced

_Table = tuple[Cards, tuple[Build, ...], tuple[Cards, ...]]
"""The loose cards, the builds and the piles."""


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
            self.variant,
            seat,
            self.hands[seat],
            self.loose,
            self.builds,
            self.seating,
            self.piles,
            len(self.stock),
            self.turn,
            tuple(map(len, self.hands)),
            self.round,
            self.lead,
            self.totals,
            self.sweeps,
            self.last_capturer,
            self.last_player,
            self.set_aside,
            self.shuffled_back,
        )

    def moves(self) -> list[Move]:
        seat = self.to_play
        if seat is None:
            return []
        if self.variant.is_plain:
            moves = plain_moves(seat, self.hands[seat], self.loose, self.builds)
            if 0 < len(moves) <= MAX_LISTED:
                return moves
        variant, seating, _, hands, loose, builds, piles, stock = self[:8]
        here = Position(
            variant, seat, hands[seat], loose, builds, seating, piles, len(stock), self.turn
        )
        return list(moves_in_any_variant(here).moves)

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
        if state.to_play is not None:
            return state
        state = state.end_deal()
        return state._deal_again() if state.stock else state._next_round(shuffle)

    def lay(self, seat: int, move: Move) -> "State":
        """The table just after `move`. Nobody is to play if it calls for a deal or a count."""
        variant, seating, _, hands, loose, builds, piles, stock, number, totals = self[:10]
        turn, sweeps, capturer, last_player, set_aside, shuffled_back = self[10:]
        verb, card = move.verb, move.card
        if card:
            hands, last_player = replaced(hands, seat, without(hands[seat], card)), seat
        if card and verb is TRAIL:
            loose += (card,)
        elif card and verb is TAKE:
            capturer = seating.side_of(seat)
            loose, builds, piles = self._take(capturer, move, card)
            if not loose and not builds and variant.scores_sweeps:
                sweeps += (self._sweep(capturer, card),)
        elif verb is not END_TURN.verb:
            loose, builds, piles = self._build(seat, move)
        to_play: int | None
        if variant.table_steps and verb is not END_TURN.verb:
            turn, to_play = self._turn_after(seat, move), seat
        else:
            turn, following = NEW_TURN, (seat + 1) % seating.seats
            to_play = following if hands[following] else _holder_after(seat, hands)
        # Spelt out, because `_replace` costs three times as much.
        table = variant, seating, to_play, hands, loose, builds, piles, stock, number, totals
        rest = turn, sweeps, capturer, last_player, set_aside, shuffled_back
        return tuple.__new__(State, table + rest)

    def _turn_after(self, seat: int, move: Move) -> Turn:
        if move.card:
            return Turn(card_played=True)
        fed = self._opponents_build(seat, move)
        return Turn(must_take=fed.value) if fed else self.turn

    def _builds_left_by(self, move: Move) -> tuple[Build, ...]:
        if not (move.builds or move.raised):
            return self.builds
        left = self.builds
        for name in move.lifted_builds:
            left = tuple([build for build in left if not build.answers_to(name)])
        return left

    def _take(self, side: int, move: Move, card: Card) -> _Table:
        lifted = move.loose_cards
        won = self.variant.stacking(move.table_cards if move.builds else lifted)
        piles = replaced(self.piles, side, (*self.piles[side], *won, card))
        return without(self.loose, *lifted), self._builds_left_by(move), piles

    def _sweep(self, side: int, card: Card) -> Sweep:
        after = None if self.last_player is None else self.seating.side_of(self.last_player)
        return Sweep(side, after, not self.stock, self.loose == (card,))

    def _build(self, seat: int, move: Move) -> _Table:
        lifted, piles = move.loose_cards, self.piles
        if self.variant.table_steps:
            tops = [pile[-1] for pile in piles if pile and pile[-1] in lifted]
            piles = tuple(pile[:-1] if pile and pile[-1] in tops else pile for pile in piles)
            lifted = without(lifted, *tops)
        groups = [group for build in move.builds for group in build.groups]
        if move.card and move.raised:
            groups.append((move.card, *chain(*move.raised.groups)))
        fed = None if move.card else self._opponents_build(seat, move)
        build = Build(move.value, (*groups, *move.groups), fed.owner if fed else seat)
        return without(self.loose, *lifted), (*self._builds_left_by(move), build), piles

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
        return self


def _holder_after(seat: int, hands: tuple[Cards, ...]) -> int | None:
    """The next seat that has a card left, if any has."""
    seats = len(hands)
    for other in range(seat + 1, seat + 1 + seats):
        if hands[other % seats]:
            return other % seats
    return None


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
