"""The ways in which one game of the Cassino family may differ from another."""

from dataclasses import dataclass, field

from arena.games.cassino.dealing import Dealing
from arena.games.cassino.scoring import Award
from arena.games.cassino.values import Values
from arena.games.game import Seating


@dataclass(frozen=True, eq=False)
class Variant:
    id: str
    name: str = field(repr=False)
    seatings: tuple[Seating, ...] = field(repr=False)
    values: Values = field(repr=False)
    highest_build: int = field(repr=False)
    dealing: Dealing = field(repr=False)
    awards: tuple[Award, ...] = field(repr=False)
    rules_version: int = field(default=1, repr=False)
