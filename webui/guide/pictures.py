"""An example, laid out as cards."""

import re
from dataclasses import dataclass

from arena.games.cards import parse_cards
from arena.games.cassino.notation import parse_table
from arena.games.crapaud.toad import totals
from webui.guide.rulebook import Example

Faces = list[tuple[str, bool]]
"""Each card, and whether the move uses it."""


@dataclass(frozen=True)
class Picture:
    example: Example
    hand: Faces
    loose: Faces
    builds: list[tuple[int, Faces]]
    tops: Faces
    totals: tuple[int, int]
    """Red and black, as Crapaud counts them."""


def picture_of(example: Example) -> Picture:
    used = re.findall(r"\b[2-9ATJQK][CDHS]\b", example.move)

    def faces(cards: tuple[object, ...]) -> Faces:
        return [(str(card), str(card) in used) for card in cards]

    hand, (loose, builds) = parse_cards(example.hand), parse_table(example.table)
    return Picture(
        example,
        hand=faces(hand),
        loose=faces(loose),
        builds=[(build.value, faces(build.cards)) for build in builds],
        tops=faces(parse_cards(example.tops)),
        totals=totals(hand),
    )
