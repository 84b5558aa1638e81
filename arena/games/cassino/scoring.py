"""The points that captured cards earn."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.games.cards import ACE, PACK, Card, Cards, parse_card

BIG_CASSINO = parse_card("TD")
LITTLE_CASSINO = parse_card("2S")


@dataclass(frozen=True)
class Award:
    """Points for each one of `cards` that a side captures."""

    name: str
    points: int
    cards: frozenset[Card]

    def counts(self, piles: Sequence[Cards]) -> list[int]:
        return [sum(card in self.cards for card in pile) for pile in piles]

    def score(self, piles: Sequence[Cards]) -> list[int]:
        """Each side's points."""
        return [self.points * count for count in self.counts(piles)]


class Majority(Award):
    """Points for capturing strictly more of `cards` than every other side."""

    def score(self, piles: Sequence[Cards]) -> list[int]:
        counts = self.counts(piles)
        most = max(counts)
        alone = counts.count(most) == 1
        return [self.points if alone and count == most else 0 for count in counts]


def most_cards(points: int) -> Award:
    return Majority("most cards", points, frozenset(PACK))


def most_spades(points: int) -> Award:
    return Majority("most spades", points, frozenset(card for card in PACK if card.suit == "S"))


def big_cassino(points: int) -> Award:
    return Award("big cassino", points, frozenset({BIG_CASSINO}))


def little_cassino(points: int) -> Award:
    return Award("little cassino", points, frozenset({LITTLE_CASSINO}))


def aces(points: int) -> Award:
    return Award("aces", points, frozenset(card for card in PACK if card.rank == ACE))


def total_scores(awards: Sequence[Award], piles: Sequence[Cards]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*(award.score(piles) for award in awards), strict=True)))
