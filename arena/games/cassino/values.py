"""What each card counts for in a sum."""

from collections.abc import Mapping

from arena.games.cards import PACK, Card

Values = Mapping[Card, int]
"""A card that is missing has no value: it joins no sum, and pairs with its own rank only."""

PICTURES_HAVE_NO_VALUE: Values = {card: card.rank for card in PACK if not card.is_picture}
