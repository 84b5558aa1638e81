"""What a match came to for each entrant."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby

from arena.match.record import FaultKind, Header


@dataclass
class Tally:
    points: list[float]
    """Against each entrant: 1 for each game finished ahead of it, ½ for each finished level."""
    wins: int = 0
    """First places, alone."""
    draws: int = 0
    """First places, shared."""
    losses: int = 0
    """All other games, forfeits among them."""
    faults: Counter[str] = field(default_factory=Counter)
    """How many games were forfeited for each reason."""
    absent: bool = False

    @property
    def forfeits(self) -> int:
        return self.faults.total()


def tally(header: Header) -> list[Tally]:
    tallies = [Tally([0.0] * len(header.entrants)) for _ in header.entrants]
    for result in header.results:
        places = dict(zip(result.entrants, result.places, strict=True))
        for entrant, place in places.items():
            own = tallies[entrant]
            if place > 1:
                own.losses += 1
            elif result.places.count(1) > 1:
                own.draws += 1
            else:
                own.wins += 1
            for other, other_place in places.items():
                if other != entrant:
                    own.points[other] += 0.5 if place == other_place else place < other_place
        for fault in result.faults:
            own = tallies[result.entrants[fault.side]]
            own.faults[fault.reason] += 1
            own.absent |= fault.kind is FaultKind.ABSENT
    return tallies


def squares_by_deal(header: Header, entrant: int) -> list[float]:
    """Against each entrant, the sum of the squares of its mean scores on each deal."""
    deals = [tuple(games) for _, games in groupby(header.results, header.deal_of)]
    scores = [
        [points / len(games) for points in tally(replace(header, results=games))[entrant].points]
        for games in deals
    ]
    return [sum(score**2 for score in against) for against in zip(*scores, strict=True)]
