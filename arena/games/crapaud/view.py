"""What one seat knows in Crapaud, and what it may do."""

from dataclasses import dataclass
from typing import ClassVar

from arena.games.cards import Card, Cards, spell, without
from arena.games.crapaud import objections
from arena.games.crapaud.listing import legal_discards, legal_takes
from arena.games.crapaud.moves import Move, Verb
from arena.games.crapaud.toad import totals
from arena.games.errors import illegal
from arena.games.game import LegalMoves, Played
from arena.messages import Message


# Neither is frozen, which would treble the cost of making one. Each caller gets its own, and what
# they share with the state is immutable.
@dataclass(slots=True, unsafe_hash=True)
class PlayerView:
    """What everybody knows of one seat."""

    lives: int
    hand_size: int
    known: Cards
    """The cards of its hand that were seen to enter it, or were shown by a claim."""
    is_toad: bool
    turns: int
    """The turns that it has finished in this round."""
    out_in_round: int
    """The round in which it lost its last life; 0 while it lives."""


@dataclass(slots=True, unsafe_hash=True)
class View:
    family: ClassVar[str] = "crapaud"

    seat: int
    hand: Cards
    must_discard: bool
    """False at a turn's first decision, the take; true at its second."""
    taken: Card | None
    """The card that this seat has just taken, if any."""
    face_up: Cards
    discards: Cards
    """The top card is the last."""
    stock_size: int
    reshuffled: Cards
    """The discards that were last shuffled into a new stock, if that happened in this round."""
    players: tuple[PlayerView, ...]
    round: int
    lead: int
    """The seat that played first in this round."""
    passes: int
    """How many players have just passed in a row."""

    def legal_moves(self) -> LegalMoves[Move]:
        if self.must_discard:
            return LegalMoves(tuple(legal_discards(self.hand)))
        return LegalMoves(tuple(legal_takes(self.face_up, self.stock_size, self.discards)))

    def hand_after(self, discard: Move) -> Cards:
        return self.hand if discard.card is None else without(self.hand, discard.card)

    def judge(self, move: Move) -> Move:
        if move not in self.legal_moves().moves:
            raise illegal(objections.NOT_ALLOWED, move=move, reason=self._objection(move))
        return move

    def _objection(self, move: Move) -> Message:
        if move.verb.ends_turn and not self.must_discard:
            return objections.TAKE_FIRST()
        if self.must_discard and not move.verb.ends_turn:
            return objections.ALREADY_TAKEN()
        if move.verb.names_a_card != (move.card is not None):
            return objections.NEEDS_CARD() if move.card is None else objections.NEEDLESS_CARD()
        if move.claim and not move.verb.ends_turn:
            return objections.EARLY_CLAIM()
        table, hand = self.table_text(), spell(self.hand)
        return {
            Verb.TAKE_FACE_UP: objections.NOT_FACE_UP(cards=table)
            if table
            else objections.NONE_FACE_UP(),
            Verb.TAKE_STOCK: objections.NO_STOCK(),
            Verb.TAKE_DISCARD: objections.NO_DISCARD(),
            Verb.DISCARD: objections.NOT_IN_HAND(cards=hand) if hand else objections.EMPTY_HAND(),
        }[move.verb]

    def as_told(self, played: Played[Move]) -> Played[Move]:
        return played

    def table_text(self) -> str:
        return spell(self.face_up)

    def __str__(self) -> str:
        red, black = totals(self.hand)
        action = "discard or keep" if self.must_discard else "take"
        lines = [
            f"Round {self.round}, seat {self.seat} to {action}",
            f"Hand: {spell(self.hand) or '-'} (red {red}, black {black})",
            f"Face up: {self.table_text() or '-'}",
            f"Top discard: {spell(self.discards[-1:]) or '-'}; stock: {self.stock_size}",
        ]
        for seat, player in enumerate(self.players):
            hand = [*map(str, player.known), *["??"] * (player.hand_size - len(player.known))]
            role = ", toad" if player.is_toad else ""
            lines.append(f"Seat {seat}: lives {player.lives}{role}, holds {' '.join(hand) or '-'}")
        return "\n".join(lines)
