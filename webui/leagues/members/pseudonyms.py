"""The names by which public pages show members."""

import secrets

from arena.messages import Phrase
from arena.text import name_key

_COLOURS = "Amber Azure Bronze Copper Coral Crimson Golden Indigo Ivory Jade Olive Russet Silver"
_ANIMALS = "Badger Beaver Crane Dragonfly Egret Heron Kingfisher Lynx Marten Newt Otter Pike Swan"

PSEUDONYM_TAKEN = Phrase("pseudonym-taken", "the pseudonym %(pseudonym)s is taken: change it")


def invent_pseudonym(taken: set[str]) -> str:
    """One whose `name_key` is not in `taken`."""
    name = f"{secrets.choice(_COLOURS.split())} {secrets.choice(_ANIMALS.split())}"
    numbered = (f"{name} {number}" if number > 1 else name for number in range(1, len(taken) + 2))
    return next(candidate for candidate in numbered if name_key(candidate) not in taken)
