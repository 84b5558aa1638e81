"""What one seat knows in a plug-in's game."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, ClassVar

from arena.games.cards import Cards, spell
from arena.games.errors import NotationError, RulesError, illegal
from arena.games.game import LegalMoves, Played
from arena.games.plugin.moves import Move, parse_move
from arena.games.plugin.rules import Rules
from arena.games.plugin.snapshot import Slot, Snapshot, is_seen, slots
from arena.games.plugin.zones import Lying, Zone
from arena.messages import Phrase

# It does not quote the move, which is a bot's own text: the objection goes into a public log.
_NOT_LEGAL = Phrase("plugin-not-legal", "the legal moves here are %(moves)s")


@dataclass(frozen=True)
class View(Snapshot):
    """It also has each zone, counter and method of the rules, with `HIDDEN` for unseen cards."""

    family: ClassVar[str] = "plugin"

    seat: int

    def __getattr__(self, name: str) -> Any:
        # `copy` and `pickle` ask an empty view for their hooks.
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._position, name)

    @cached_property
    def _position(self) -> Rules:
        return self.thawed()

    def hand_slot(self) -> Slot[Zone] | None:
        """The first hand that the rules declare."""
        zones = slots(self.rules, self.seating, Zone)
        hands = (slot for slot in zones if slot.field.lying is Lying.HAND)
        return next((slot for slot in hands if is_seen(slot, self.seat, self.seating)), None)

    @property
    def hand(self) -> Cards:
        own = self.hand_slot()
        return next((cards for slot, cards in self.zones() if slot == own), ())

    def table_text(self) -> str:
        spread = {slot: cards for slot, cards in self.zones() if slot.field.lying is Lying.FACE_UP}
        if len(spread) == 1:
            return spell(*spread.values())
        return "; ".join(f"{slot} {spell(cards)}" for slot, cards in spread.items() if cards)

    def legal_moves(self) -> LegalMoves[Move]:
        return self._legal

    @cached_property
    def _legal(self) -> LegalMoves[Move]:
        """In an order of ours, since that of a set would differ from one process to the next."""
        listed = self.thawed().moves() if self.seat == self.to_play else ()
        return LegalMoves(tuple(sorted(set(map(_move, listed)), key=attrgetter("order"))))

    def judge(self, move: Move) -> Move:
        """Letter case and punctuation are forgiven, and so is any order that leaves no doubt."""
        moves = self._legal.moves
        alike = [each for each in moves if each.plain == move.plain]
        alike = alike or [each for each in moves if sorted(each.plain) == sorted(move.plain)]
        if len(alike) != 1:
            raise illegal(_NOT_LEGAL, moves="; ".join(moves))
        return alike[0]

    def as_told(self, played: Played[Move]) -> Played[Move]:
        secret = self.rules.secret_moves
        return [
            (seat, move.face_down() if seat != self.seat and move.verb in secret else move)
            for seat, move in played
        ]

    def __str__(self) -> str:
        return f"As seat {self.seat} sees it\n{super().__str__()}"


def _move(listed: object) -> Move:
    try:
        return parse_move(str(listed))
    except NotationError as error:
        raise RulesError(f"moves() lists {listed!r}, but {error}") from None
