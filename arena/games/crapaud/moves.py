"""Crapaud's moves and their notation."""

import re
from dataclasses import dataclass
from enum import StrEnum

from arena.games.cards import PACK, Card, parse_card
from arena.games.errors import NotationError
from arena.messages import Phrase
from arena.text import quoted


class Verb(StrEnum):
    TAKE_FACE_UP = "take"
    TAKE_STOCK = "take stock"
    TAKE_DISCARD = "take discard"
    TAKE_NOTHING = "take nothing"
    DISCARD = "discard"
    KEEP = "keep"

    def __init__(self, word: str) -> None:
        self.ends_turn = word in ("discard", "keep")
        self.names_a_card = word in ("take", "discard")


@dataclass(frozen=True, slots=True)
class Move:
    """Half a turn: a take, or the discard and claim that follow it."""

    verb: Verb
    card: Card | None = None
    """The face-up card taken, or the card discarded."""
    claim: bool = False

    def __str__(self) -> str:
        action = self.verb if self.card is None else f"{self.verb} {self.card}"
        return f"{action}, claim" if self.claim else str(action)


# There are few moves, so each is made once.
TAKE_STOCK = Move(Verb.TAKE_STOCK)
TAKE_DISCARD = Move(Verb.TAKE_DISCARD)
TAKE_NOTHING = Move(Verb.TAKE_NOTHING)
TAKE = {card: Move(Verb.TAKE_FACE_UP, card) for card in PACK}
DISCARD = {card: Move(Verb.DISCARD if card else Verb.KEEP, card) for card in (*PACK, None)}
"""To discard None is to keep."""
CLAIM = {card: Move(move.verb, card, claim=True) for card, move in DISCARD.items()}

_MOVE = re.compile(
    r"(?:(?P<plain>take stock|take discard|take nothing|keep)"
    r"|(?P<verb>take|discard) (?P<card>[^ ,]+))"
    r"(?P<claim> ?, ?claim)?"
)
_NOT_A_MOVE = Phrase(
    "crapaud-not-a-move",
    "%(text)s is not a Crapaud move: write take 8S, take stock, take discard, take nothing, "
    'discard 8S or keep, the last two with ", claim" if you wish',
)


def parse_move(text: str) -> Move:
    found = _MOVE.fullmatch(" ".join(text.lower().split()))
    if not found:
        raise NotationError(_NOT_A_MOVE(text=quoted(text)))
    card = parse_card(found["card"]) if found["card"] else None
    return Move(Verb(found["plain"] or found["verb"]), card, claim=bool(found["claim"]))
