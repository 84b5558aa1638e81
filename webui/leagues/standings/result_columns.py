"""Many results as arrays. A large ladder has millions, too many to make an object of each."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, groupby
from operator import itemgetter
from typing import Any, NamedTuple, Self

import numpy as np
from django.db import connection
from django.db.models import IntegerField, QuerySet, TextField
from django.db.models.functions import Cast, Coalesce
from numpy.typing import NDArray

from arena.rating.likelihood import Array, Numbers
from webui.leagues.models import Match, Participation
from webui.leagues.standings.results import Result

ROWS_AT_ONCE = 10_000
_FACTS = [(name, "i4") for name in ("match", "round", "games", "bot", "version", "absent")]
_SEAT = [*_FACTS, ("points", "i4")]


class Pairs(NamedTuple):
    """Every two sides that played a match against each other."""

    versions: Numbers
    """Two columns."""
    blocks: Numbers
    points: Array
    """The first side's."""
    games: Numbers
    weights: Array


@dataclass(frozen=True)
class Results:
    seats: NDArray[Any]
    """In order of match and position. A `version` of 0 is none, and `points` is an index."""
    scores: Sequence[Sequence[float]]
    """The same few recur, so each is kept once."""

    @classmethod
    def of(cls, results: Sequence[Result]) -> Self:
        scores: dict[tuple[float, ...], int] = defaultdict(count().__next__)
        seats = [
            (*each[:3], bot, version or 0, absent, scores[tuple(points)])
            for each in results
            for bot, version, points, absent in zip(*each[3:], strict=True)
        ]
        return cls(np.array(seats, dtype=_SEAT), list(scores))

    def __iter__(self) -> Iterator[Result]:
        return iter(self._as_objects)

    def without(self, match_ids: Sequence[int]) -> Self:
        return type(self)(self.seats[~np.isin(self.seats["match"], match_ids)], self.scores)

    def pairs(self) -> Pairs:
        seats = self.seats
        blocks = np.cumsum(np.diff(seats["match"], prepend=0) != 0, dtype=np.int32) - 1
        starts = np.flatnonzero(np.diff(blocks, prepend=-1))
        played = np.flatnonzero((seats["version"] > 0) & (seats["games"] > 0)).astype(np.int32)
        sides = np.bincount(theirs := blocks[played], minlength=1)
        found = [np.zeros((2, 0), dtype=np.int32)]
        for gap in range(1, sides.max()):
            together = theirs[:-gap] == theirs[gap:]
            found.append(np.stack([played[:-gap][together], played[gap:][together]]))
        first, second = both = np.hstack(found)
        widest = max(map(len, self.scores), default=0)
        padded = [[*each, *[0.0] * (widest - len(each))] for each in self.scores]
        table, own = np.array(padded).reshape(len(padded), widest), blocks[first]
        points = table[seats["points"][first], second - starts[own]]
        versions, games = seats["version"][both.T], seats["games"][first]
        return Pairs(versions, own, points, games, 1 / (sides[own] - 1))

    @cached_property
    def _as_objects(self) -> list[Result]:
        results = []
        for (match_id, number, games), seats in groupby(self.seats.tolist(), itemgetter(0, 1, 2)):
            *_, bots, versions, absent, points = zip(*seats, strict=True)
            known, scores = [each or None for each in versions], [self.scores[i] for i in points]
            away = list(map(bool, absent))
            results.append(Result(match_id, number, games, bots, known, scores, away))
        return results


def stored_results(matches: QuerySet[Match]) -> Results:
    version = Coalesce("version", 0, output_field=IntegerField())
    points = Cast("points", TextField())
    rows = Participation.objects.filter(match__in=matches).values_list(
        "match", "match__round", "match__games", "bot", version, "absent", points
    )
    texts: dict[str, int] = defaultdict(count().__next__)
    parts = [np.zeros(0, dtype=_SEAT)]
    # The ORM's own loop over the rows would double the time.
    with connection.chunked_cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        while some := cursor.fetchmany(ROWS_AT_ONCE):
            part = np.array(some, dtype=[*_FACTS, ("points", "O")])
            part["points"] = list(map(texts.__getitem__, part["points"]))
            parts.append(part.astype(_SEAT))
    return Results(np.concatenate(parts), [tuple(json.loads(text)) for text in texts])
