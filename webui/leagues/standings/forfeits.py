"""The games that each version gave away, which often explain a low mark."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Sum

from webui.leagues.models import League, Participation


class Forfeited(NamedTuple):
    forfeits: int
    fault: str
    """The commonest reason."""


def forfeits_in(league: League) -> dict[int | None, Forfeited]:
    """By version, in the matches that count. A version that has forfeited nothing is left out."""
    seats = Participation.objects.filter(match__in=league.matches.counting(), forfeits__gt=0)
    reasons: dict[int | None, Counter[str]] = defaultdict(Counter)
    rows = seats.order_by().values_list("version", "fault").annotate(Sum("forfeits"))
    for version, fault, games in rows:
        reasons[version][fault] += games
    return {pk: Forfeited(own.total(), own.most_common(1)[0][0]) for pk, own in reasons.items()}
