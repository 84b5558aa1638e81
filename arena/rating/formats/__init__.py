"""The tournament formats. A ladder has no rounds, and is `arena.rating.pairing`."""

from arena.rating.formats import gauntlet, knockout, round_robin, swiss
from arena.rating.formats.tournament import Format

FORMATS: dict[str, Format] = {
    "round-robin": round_robin,
    "swiss": swiss,
    "knockout": knockout,
    "gauntlet": gauntlet,
}
