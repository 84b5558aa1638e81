"""A plug-in's move. It is its own notation: a few words, cards and numbers."""

import re
from functools import cached_property, lru_cache

from arena.games.cards import RANKS, SUITS, Cards, parse_card
from arena.games.errors import NotationError
from arena.messages import Phrase

LONGEST = 120
CARD = re.compile(rf"\b[{RANKS}][{SUITS}]\b")

_SHAPE = re.compile(r"(?=.*[^\W\d])[\w ?:,+/()'-]+")
_WORD = re.compile(r"-?\b\d+\b|\w+")
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠", "cdhs", "\ufe0f")
_NOT_A_MOVE = Phrase(
    "plugin-not-a-move",
    'a move is up to %(most)d characters of words, cards and numbers, such as "play 7D" or "bid 3"',
)


class Move(str):
    """Text such as `take 7D: 3C 4S`, with its parts at hand."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"every game shares this move, so its {name} cannot be changed")

    @cached_property
    def cards(self) -> Cards:
        """Those that it names, in the order written."""
        return tuple(map(parse_card, CARD.findall(self)))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """All the rest, less punctuation. A number is one of them."""
        return tuple(_WORD.findall(CARD.sub("", self)))

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        return tuple(int(word) for word in self.words if word.lstrip("-").isdecimal())

    @property
    def verb(self) -> str:
        """Its first word, or nothing if it has only cards."""
        return self.words[0] if self.words else ""

    @cached_property
    def plain(self) -> tuple[str, ...]:
        """What two spellings of one move have in common."""
        text = self.casefold().translate(_SUIT_SYMBOLS)
        return tuple(_WORD.findall(re.sub(r"\b10(?=[cdhs]\b)", "t", text)))

    @cached_property
    def order(self) -> tuple[object, ...]:
        return self.verb, self.numbers, self.cards, str(self)

    def face_down(self) -> "Move":
        """As it looks to somebody who may not see its cards."""
        return Move(CARD.sub("??", self))


@lru_cache(16_384)
def parse_move(text: str) -> Move:
    """Whether it means anything is for the position to say. A bare number is a move's index."""
    line = " ".join(text.split())
    if len(line) > LONGEST or not _SHAPE.fullmatch(line.translate(_SUIT_SYMBOLS)):
        raise NotationError(_NOT_A_MOVE(most=LONGEST))
    return Move(line)
