"""What each card counts for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from arena.games.cards import ACE, PACK, Card, Cards, parse_card
from arena.games.cassino import objections
from arena.games.errors import Objection

BIG_CASSINO = parse_card("TD")
LITTLE_CASSINO = parse_card("2S")
ACES = frozenset(card for card in PACK if card.rank == ACE)
SPADES = frozenset(card for card in PACK if card.suit == "S")
PICTURES = frozenset(card for card in PACK if card.is_picture)


ValueSet = int
"""Some values, as a bit mask: bit n is set when n is one of them."""


@lru_cache(1024)
def ascending(values: ValueSet) -> tuple[int, ...]:
    return tuple(value for value in range(values.bit_length()) if values >> value & 1)


@dataclass(frozen=True)
class Values:
    in_sum: Mapping[Card, int]
    """A card that is missing has no value: it joins no sum, and pairs with its own rank only."""
    in_hand: Mapping[Card, tuple[int, ...]]
    """What each card can take as, or guard: one of these at a time."""
    alone: Mapping[Card, int] = field(default_factory=dict)
    """A second value that a card may have when it is a group by itself."""

    @cached_property
    def set_in_hand(self) -> Mapping[Card, ValueSet]:
        return {card: sum(1 << value for value in own) for card, own in self.in_hand.items()}

    def held_as(self, cards: Iterable[Card], *values: int) -> "Values":
        return replace(self, in_hand={**self.in_hand, **dict.fromkeys(cards, values)})

    def objection(self, group: Cards, value: int) -> Objection | None:
        """Why `group` is not a group of `value`, if it is not."""
        for card in group:
            if card not in self.in_sum:
                return Objection(objections.PICTURE_IN_GROUP, card=card)
        total = sum(self.in_sum[card] for card in group)
        if total == value or (len(group) == 1 and self.alone.get(group[0]) == value):
            return None
        return Objection(objections.WRONG_SUM, total=total)

    def unguarded(self, hand: Cards, owed: Iterable[int]) -> int | None:
        """The first of `owed` that is left without a card of its own, if any is."""
        # First come, first served is enough: cards that share one value share them all.
        free = [self.in_hand[card] for card in hand]
        for value in owed:
            for index, values in enumerate(free):
                if value in values:
                    del free[index]
                    break
            else:
                return value
        return None


_RANKS = Values({card: card.rank for card in PACK}, {card: (card.rank,) for card in PACK})

PICTURES_HAVE_NO_VALUE = replace(
    _RANKS.held_as(PICTURES), in_sum={card: card.rank for card in PACK if not card.is_picture}
)
ROYAL_VALUES = replace(_RANKS.held_as(ACES, 1, 14), alone=dict.fromkeys(ACES, 14))
ACES_HIGH_IN_HAND = _RANKS.held_as(ACES, 14)
FINNISH_VALUES = ACES_HIGH_IN_HAND.held_as([LITTLE_CASSINO], 15).held_as([BIG_CASSINO], 16)
