"""What a bot's `decide` function is given."""

import random
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import starmap
from typing import Any, Self

from arena.games import find_game
from arena.games.cards import Card, parse_cards
from arena.games.game import Move, Played, Seating, State, View
from arena.match.player import PlayedMove
from arena.sdk.world import Setting, World
from arena.v1 import bot_pb2
from arena.wire.codec.families import Codec, codec_for, decode_moves


class Decision:
    """One turn to move. Its `str()` is a readable position.

    The view and the recent moves are decoded only if they are used.
    """

    def __init__(self, message: bot_pb2.Decision, match_id: str, seconds: float) -> None:
        self.game: str = message.game
        """The id of the rules, such as `cassino`."""
        self.match_id = match_id
        self.game_number: int = message.game_number
        self.step: int = message.step
        self.seat: int = message.seat
        self.seats: int = message.seats
        self.teams: bool = message.teams
        self.complete: bool = message.complete
        """False when there were too many legal moves for `moves` to hold them all."""
        self.note = ""
        """Set this to leave a remark that only the bot's owners see."""
        self._message = message
        self._deadline = time.monotonic() + seconds

    @classmethod
    def of(
        cls,
        game: str,
        seating: Seating,
        view: View[Move],
        recent: Played[Move],
        step: int,
        seconds: float,
        game_number: int = 1,
    ) -> Self:
        """One that has not crossed the wire."""
        legal = view.legal_moves()
        message = bot_pb2.Decision(game=game, game_number=game_number, step=step, seat=view.seat)
        message.seats, message.teams, message.complete = (
            seating.seats,
            seating.teams,
            legal.complete,
        )
        decision = cls(message, "", seconds)
        decision.view, decision.moves = view, list(legal.moves)
        decision.recent = list(starmap(PlayedMove, view.as_told(recent)))
        return decision

    @property
    def _codec(self) -> Codec:
        """Not kept, since it is a module, which could be neither copied nor pickled."""
        return codec_for(find_game(self.game))

    @cached_property
    def moves(self) -> list[Move]:
        """The legal moves; never empty."""
        return decode_moves(self._codec, self._message.moves)

    @cached_property
    def view(self) -> Any:
        """What the seat knows: a `CassinoView`, a `CrapaudView`, or a plug-in's zones."""
        return self._codec.decode_view(self._message)

    @cached_property
    def recent(self) -> list[PlayedMove]:
        """Each `(seat, move)` since this seat last decided, oldest first."""
        played = self._message.recent
        return [PlayedMove(each.seat, self._codec.decode_move(each.move)) for each in played]

    @property
    def time_left(self) -> float:
        """Seconds left of this decision's share of the call."""
        return max(0.0, self._deadline - time.monotonic())

    def sample(
        self,
        chance: random.Random | None = None,
        *,
        hands: Mapping[int, Iterable[Card] | str] | None = None,
    ) -> World:
        """A whole game that fits all that the seat knows, with the hidden cards drawn at random.

        `hands` gives some or all of other seats' cards. Without `chance`, it follows Python's own
        `random`.
        """
        chance = chance or random.Random(random.getrandbits(64))
        game, seating = find_game(self.game), Seating(self.seats, self.teams)
        state = self._holding(hands, chance) if hands else game.sample(self.view, chance)
        return World(state, Setting(self.game, seating, chance), self.step)

    def _holding(
        self, hands: Mapping[int, Iterable[Card] | str], chance: random.Random
    ) -> State[Move]:
        if strangers := set(hands) - (set(range(self.seats)) - {self.seat}):
            raise ValueError(f"hands names seat {strangers.pop()!r}, which is not another seat")
        held = {
            seat: parse_cards(cards) if isinstance(cards, str) else tuple(cards)
            for seat, cards in hands.items()
        }
        with suppress(ValueError, IndexError):
            state = find_game(self.game).sample(self.view, chance, held)
            are_there = (Counter(held[seat]) <= Counter(state.view(seat).hand) for seat in held)
            if state.view(self.seat) == self.view and all(are_there):
                return state
        raise ValueError(
            f"the hands {held} do not fit what seat {self.seat} knows: name only cards that it "
            "has not seen elsewhere, and no more than each hand has room for"
        )

    def __str__(self) -> str:
        return f"{self.game}, game {self.game_number}, step {self.step}\n{self.view}"
