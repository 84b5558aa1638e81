"""When a game is over, and who has won it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from arena.games.cassino.scoring import Award, Haul
from arena.games.game import Result, places_by

MAX_ROUNDS = 30


@dataclass(frozen=True)
class Goal:
    target: int | None = None
    """The total to reach. Without one, a single round is the game."""
    fewest_wins: bool = False
    tie_break: Award | None = None
    """Of leaders tied at or past the target, the one with the most of this in the round wins."""
    hurdles: Mapping[int, Award] = field(default_factory=dict)
    """A side that starts a round on one of these totals scores nothing in it, but wins the game by
    earning the award. If several do, the first listed wins."""

    def points(self, award: Award, haul: Haul) -> list[int]:
        """What `award` adds to each side's total."""
        earned = zip(award.score(haul), haul.totals, strict=True)
        return [0 if total in self.hurdles else points for points, total in earned]

    def winner(self, haul: Haul, totals: Sequence[int]) -> int | None:
        """The side that has won outright, once `haul` has brought the sides to `totals`."""
        for hurdle, award in self.hurdles.items():
            for side, earned in enumerate(award.score(haul)):
                if earned and haul.totals[side] == hurdle:
                    return side
        if self.target is None or max(totals) < self.target:
            return None
        leaders = [side for side, total in enumerate(totals) if total == max(totals)]
        if self.tie_break:
            counts = self.tie_break.counts(haul)
            most = max(counts[side] for side in leaders)
            leaders = [side for side in leaders if counts[side] == most]
        return leaders[0] if len(leaders) == 1 else None

    def result(self, totals: tuple[int, ...], winner: int | None = None) -> Result:
        sign = -1 if self.fewest_wins else 1
        merits = [(side == winner, sign * total) for side, total in enumerate(totals)]
        return Result(totals, places_by(merits))
