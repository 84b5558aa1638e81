"""A game with every card in sight, to be played forward."""

from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from arena.games.cards import Cards
from arena.games.game import Move, Seating, State, View
from arena.match.seed import Seed

if TYPE_CHECKING:
    from arena.sdk.decision import Decision

_Played = tuple[Any, ...]
"""The last seat to move, its move, and the same for the move before; empty at the start."""


class Setting(NamedTuple):
    """What stays the same as a world is played forward."""

    game: str
    seating: Seating
    luck: Random | Seed

    def shuffle(self, cards: Cards, round_number: int, reshuffle: int) -> Cards:
        if isinstance(self.luck, Seed):
            return self.luck.shuffle_for(1)(cards, round_number, reshuffle)
        return tuple(self.luck.sample(cards, len(cards)))


class World:
    """One way that the hidden cards could lie. It never changes: `play` gives a new one.

    Two are equal if they hold the same position, however each came to it.
    """

    __slots__ = ("_played", "_setting", "_state", "_step", "_views")

    def __init__(
        self, state: State[Move], setting: Setting, step: int = 1, played: _Played = ()
    ) -> None:
        self._state = state
        self._setting = setting
        self._step = step
        self._played = played
        self._views: dict[int, View[Move]] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, World) and self._state == other._state

    def __hash__(self) -> int:
        return hash(self._state)

    def __reduce__(self) -> tuple[Any, ...]:
        """With only its last moves: a long game's would be nested too deeply for `pickle`."""
        return World, (self._state, self._setting, self._step, _last(self._played, 48))

    @property
    def to_play(self) -> int | None:
        """The seat whose turn it is, or None once the game is over."""
        return self._state.to_play

    def view(self, seat: int) -> Any:
        """What `seat` knows here, its hand included."""
        if self._views is None:
            self._views = {}
        if seat not in self._views:
            self._views[seat] = self._state.view(seat)
        return self._views[seat]

    @property
    def moves(self) -> list[Move]:
        """The legal moves of the seat to play; none once the game is over."""
        return self._state.moves()

    def play(self, move: Move) -> "World":
        """The world after `move`, which for the sake of speed is trusted to be legal."""
        state, setting = self._state, self._setting
        played = (state.to_play, move, self._played)
        return World(state.play(move, setting.shuffle), setting, self._step + 1, played)

    def decision(self, seconds: float = 0.2) -> "Decision":
        """What the seat to play would be asked, for any bot's `decide`."""
        from arena.sdk.decision import Decision  # It samples worlds, so it imports us.

        if (seat := self.to_play) is None:
            raise ValueError("the game is over, so nobody has a decision to make")
        recent, played = [], self._played
        while played and played[0] != seat:
            mover, move, played = played
            recent.append((mover, move))
        game, seating, _ = self._setting
        return Decision.of(game, seating, self.view(seat), recent[::-1], self._step, seconds)

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat: final once the game is over, and until then as things stand."""
        return self._by_seat(self._state.result().scores)

    @property
    def places(self) -> tuple[int, ...]:
        """By seat, from 1. Equal sides share a place."""
        return self._by_seat(self._state.result().places)

    def _by_seat(self, by_side: tuple[int, ...]) -> tuple[int, ...]:
        seating = self._setting.seating
        return tuple(by_side[seating.side_of(seat)] for seat in range(seating.seats))


def _last(played: _Played, count: int) -> _Played:
    return (*played[:2], _last(played[2], count - 1)) if played and count else ()
