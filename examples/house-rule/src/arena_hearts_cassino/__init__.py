"""A house rule: Cassino in which hearts score, played to 31."""

from arena.plugin import PACK, GameFamily
from arena.plugin.cassino import Goal, big_cassino, each, house_rule, most_cards, sweeps

HEARTS = [card for card in PACK if card.suit == "H"]

FAMILY = GameFamily(
    house_rule(
        "cassino",
        id="hearts-cassino",
        name="Hearts Cassino",
        description="Cassino in which every heart is a point, and so is every sweep.",
        awards=[most_cards(3), each("hearts", 1, HEARTS), big_cassino(2), sweeps(1)],
        goal=Goal(target=31),
    )
)
