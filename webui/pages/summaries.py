"""Many games in a few figures: a match at a glance, and all that a bot has played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, QuerySet, Sum
from django.utils.translation import gettext as _

from arena.match.record import GameResult, Header
from webui.leagues.models import Bot, Match
from webui.replay import faults


@dataclass(frozen=True)
class GameSummary:
    """In the order of the match's entrants, so that every game reads the same way."""

    number: int
    deal: int
    scores: list[int]
    places: list[int]
    forfeited: list[int]
    winner_position: int | None
    winner: str | None

    def deficit(self, entrant: int) -> int:
        """How far it finished from the winner. In some games the fewest points win."""
        return abs(self.scores[entrant] - self.scores[self.places.index(min(self.places))])

    @property
    def margin(self) -> int:
        return self.deficit(sorted(range(len(self.places)), key=self.places.__getitem__)[1])


def game_summary(header: Header, result: GameResult) -> GameSummary:
    sides = [result.entrants.index(entrant) for entrant in range(len(header.entrants))]
    firsts = [entrant for entrant, side in enumerate(sides) if result.places[side] == 1]
    winner = firsts[0] if len(firsts) == 1 else None
    return GameSummary(
        number=result.number,
        deal=header.deal_of(result),
        scores=[result.scores[side] for side in sides],
        places=[result.places[side] for side in sides],
        forfeited=[result.entrants[fault.side] for fault in result.faults],
        winner_position=winner,
        winner=None if winner is None else header.entrants[winner].name,
    )


def notable_games(
    header: Header, games: Sequence[GameSummary]
) -> Iterator[tuple[str, int | None, GameSummary]]:
    """The closest game, then each entrant's worst: a title, whose it is, and the game."""
    if played_out := [game for game in games if not game.forfeited]:
        yield _("The closest game"), None, min(played_out, key=lambda game: game.margin)
    for position, entrant in enumerate(header.entrants):
        if lost := [game for game in games if game.places[position] > 1]:
            worst = max(
                lost,
                key=lambda g: (position in g.forfeited, g.places[position], g.deficit(position)),
            )
            yield _("The worst for %(name)s") % {"name": entrant.name}, position, worst


@dataclass(frozen=True)
class Career:
    matches: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    decisions: int
    seconds: float
    faults: list[tuple[str, int]]
    """Forfeited games by kind, the commonest first. A match counts under its commonest reason."""

    @property
    def milliseconds_per_decision(self) -> float:
        return 1000 * self.seconds / max(self.decisions, 1)


def career(bot: Bot, matches: QuerySet[Match]) -> Career:
    """Over those of `matches` that were played, and stand."""
    seats = bot.participations.filter(
        Exists(matches.filter(pk=OuterRef("match"))),
        match__state=Match.State.DONE,
        match__void=False,
    )
    summed = ("wins", "draws", "losses", "forfeits", "decisions", "seconds")
    totals = seats.aggregate(matches=Count("pk"), **{f: Sum(f, default=0) for f in summed})
    kinds: Counter[str] = Counter()
    reasons = seats.filter(forfeits__gt=0).order_by().values_list("fault")
    for reason, games in reasons.annotate(Sum("forfeits")):
        kinds[str(faults.TITLES[faults.kind_of(reason)])] += games
    return Career(**totals, faults=kinds.most_common())
