"""A game with every card in sight, to be played forward."""

from random import Random
from typing import Any

from arena.games.cards import Cards
from arena.games.game import Move, Seating, State, View


class World:
    """One way that the hidden cards could lie. It never changes: `play` gives a new one."""

    __slots__ = ("_chance", "_seating", "_state", "_views")

    def __init__(self, state: State[Move], seating: Seating, chance: Random) -> None:
        self._state = state
        self._seating = seating
        self._chance = chance
        self._views: dict[int, View[Move]] = {}

    @property
    def to_play(self) -> int | None:
        """The seat whose turn it is, or None once the game is over."""
        return self._state.to_play

    def view(self, seat: int) -> Any:
        """What `seat` knows here, its hand included."""
        if seat not in self._views:
            self._views[seat] = self._state.view(seat)
        return self._views[seat]

    @property
    def moves(self) -> list[Move]:
        """The legal moves of the seat to play; none once the game is over."""
        return self._state.moves()

    def play(self, move: Move) -> "World":
        """The world after `move`, which for the sake of speed is trusted to be legal."""
        return World(self._state.play(move, self._shuffle), self._seating, self._chance)

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat: final once the game is over, and until then as things stand."""
        return self._by_seat(self._state.result().scores)

    @property
    def places(self) -> tuple[int, ...]:
        """By seat, from 1. Equal sides share a place."""
        return self._by_seat(self._state.result().places)

    def _by_seat(self, by_side: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(by_side[self._seating.side_of(seat)] for seat in range(self._seating.seats))

    def _shuffle(self, cards: Cards, round_number: int, reshuffle: int) -> Cards:
        return tuple(self._chance.sample(cards, len(cards)))
