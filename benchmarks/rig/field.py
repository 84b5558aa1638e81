"""A ladder of many simulated bots. They are never called, and their results are drawn at random."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Any

import numpy as np
from django.db import connection, models, transaction
from django.db.models.functions import Now

from arena.rating.likelihood import Numbers, logistic
from webui.accounts.models import User
from webui.leagues.config.applying import apply_spec
from webui.leagues.config.spec import read_spec
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Bot, Entry, League, Match, MatchLog, Participation, Version

GAMES, MATCHES_A_VERSION = 32, 25
NEVER = datetime(9999, 1, 1, tzinfo=UTC)
AT_ONCE = 50_000


class Field:
    def __init__(self, size: int, versions: int = 1, name: str = "Large") -> None:
        """Each new version replaces one at random, and meets those of its day."""
        settings = {"name": name, "game": "cassino", "matches_per_version": 1000}
        self.league = apply_spec(read_spec(settings)).league
        self._draw = np.random.default_rng(size)
        of_bot = np.append(np.arange(size), self._draw.integers(size, size=size * (versions - 1)))
        with transaction.atomic():
            bots = self._enter(size)
            made = self._versions([bots[number] for number in of_bot])
            self._bot_ids = np.array([each.bot_id for each in made])
            self._version_ids = np.array([each.pk for each in made])
            self._strengths = self._draw.normal(size=len(made))
            self._current = np.arange(size)
            tables = [self._tables(size * MATCHES_A_VERSION // 2)]
            for version in range(size, len(made)):
                others = self._current[self._draw.integers(size, size=MATCHES_A_VERSION)]
                tables.append(np.column_stack([np.full(len(others), version), others]))
                self._current[of_bot[version]] = version
            self._store(np.vstack(tables))
            self.league.touch(state=League.State.RUNNING, started_at=datetime.now(UTC))
        if connection.vendor == "postgresql":
            # Its daemon would have done so by now. Nothing does for SQLite.
            connection.cursor().execute("VACUUM ANALYZE")

    def play(self, log: bytes) -> int:
        """Give each match that is waiting a result, and a copy of `log`. Returns how many."""
        strength = dict(zip(self._version_ids.tolist(), self._strengths.tolist(), strict=True))
        waiting = list(self.league.matches.filter(state=Match.State.QUEUED).with_bots())
        for match in waiting:
            seats = first, second = list(match.participations.all())
            gap = strength[first.bot.version_id] - strength[second.bot.version_id]
            won = int(self._draw.binomial(GAMES, logistic(np.array(gap))))
            first.points, second.points = [0, won], [GAMES - won, 0]
            with changing_leagues():
                queued = Match.objects.filter(pk=match.pk, state=Match.State.QUEUED)
                if queued.update(state=Match.State.DONE, games=GAMES, finished_at=Now()):
                    for seat in seats:
                        seat.version_id = seat.bot.version_id
                        seat.save()
                    MatchLog.objects.create(match=match, data=log)
                    self.league.touch()
        return len(waiting)

    def _enter(self, size: int) -> list[Bot]:
        slug, facts = self.league.slug, {"games": [self.league.game], "probe_at": NEVER}
        owners = User.objects.bulk_create(User(username=f"{slug}-{n}") for n in range(size))
        bots = Bot.objects.bulk_create(Bot(name=f"Bot {n}", **facts) for n in range(size))
        owning = Bot.owners.through
        owning.objects.bulk_create(owning(bot=b, user=u) for b, u in zip(bots, owners, strict=True))
        Entry.objects.bulk_create(Entry(league=self.league, bot=bot) for bot in bots)
        return bots

    def _versions(self, bots: Sequence[Bot]) -> list[Version]:
        numbers = dict.fromkeys(bots, 0)
        versions = []
        for bot in bots:
            numbers[bot] += 1
            versions.append(Version(bot=bot, number=numbers[bot]))
        Version.objects.bulk_create(versions)
        own = Version.objects.filter(bot=models.OuterRef("pk")).order_by("-number").values("pk")
        Bot.objects.filter(entries__league=self.league).update(version=own[:1])
        Version.objects.update(created_at=datetime(2020, 1, 1, tzinfo=UTC))
        return versions

    def _tables(self, count: int) -> Numbers:
        return self._current[self._draw.integers(len(self._current), size=(count, 2))]

    def _store(self, tables: Numbers) -> None:
        tables = tables[np.diff(self._bot_ids[tables]).ravel() != 0]
        wins = self._draw.binomial(GAMES, logistic(-np.diff(self._strengths[tables]).ravel()))
        ended = {"state": Match.State.DONE, "games": GAMES, "finished_at": datetime.now(UTC)}
        before = Match.objects.aggregate(last=models.Max("pk", default=0))["last"]
        _insert(Match(league=self.league, **ended), [], [()] * len(tables))
        made = self.league.matches.filter(pk__gt=before, state=Match.State.DONE).order_by("pk")
        ids = list(made.values_list("pk", flat=True))
        texts = [[json.dumps([0.0, n][::way]) for n in range(GAMES + 1)] for way in (1, -1)]
        columns = self._bot_ids[tables].tolist(), self._version_ids[tables].tolist(), wins.tolist()
        seats = (
            (pk, seat, bots[seat], versions[seat], texts[seat][own], own, GAMES - own)
            for pk, bots, versions, won in zip(ids, *columns, strict=True)
            for seat, own in enumerate((won, GAMES - won))
        )
        varying = ["match_id", "position", "bot_id", "version_id", "points", "wins", "losses"]
        _insert(Participation(), varying, seats)


def _insert(like: models.Model, columns: list[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Copies of `like` that differ in `columns`. The ORM would take an hour over millions."""
    others = [f for f in like._meta.concrete_fields if f.column not in ("id", *columns)]
    same = tuple(each.get_db_prep_save(each.pre_save(like, True), connection) for each in others)
    names = ", ".join(map(connection.ops.quote_name, [*columns, *(str(f.column) for f in others)]))
    table, whole = f"{like._meta.db_table} ({names})", (row + same for row in rows)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in whole:
                    copy.write_row(row)
        gaps = ", ".join(["%s"] * (len(columns) + len(others)))
        while some := list(islice(whole, AT_ONCE)):
            cursor.executemany(f"INSERT INTO {table} VALUES ({gaps})", some)
