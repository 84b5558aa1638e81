"""A ladder with a long past. Its results are drawn at random, and its logs are copies of one."""

import hashlib
from itertools import count, takewhile
from random import Random

from django.db import connection, transaction
from django.utils import timezone

from benchmarks.rig.stack import new_league
from webui.leagues.models import Bot, League, Match, MatchLog, Participation, RatingPoint
from webui.leagues.standings.refitting import HISTORY_STEP, refit

BOTS, GAMES_PER_MATCH = 200, 32
REGULAR_MATCHES = 25
"""The first bot plays these on top of its share, so that its page is full in any ladder."""
AT_ONCE = 2000


def ladder_with(games: int, log: bytes) -> League:
    chance = Random(games)
    league = new_league([], format="ladder", precision=1, matches_per_version=10_000)
    with transaction.atomic():
        bots = [_bot(league, number) for number in range(BOTS)]
        tables = [bots[:2]] * REGULAR_MATCHES + [[bots[n - 1], bots[n]] for n in range(BOTS)]
        tables += [chance.sample(bots, 2) for _ in range(games // GAMES_PER_MATCH - len(tables))]
        chance.shuffle(tables)
        for start in range(0, len(tables), AT_ONCE):
            _store(league, tables[start : start + AT_ONCE], log, chance)
        league.touch(state=League.State.RUNNING, started_at=timezone.now())
        refit(league)
        _chart(league)
    with connection.cursor() as cursor:
        # PostgreSQL's daemon would have done so by now. Nothing does for SQLite.
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")
    return league


def _bot(league: League, number: int) -> Bot:
    fields = {"endpoint": f"127.0.0.1:{number + 1}", "games": [league.game], "listed_in": league}
    # It is never dialled.
    never = timezone.now().replace(year=9999)
    bot = Bot.objects.create_with_version(name=f"Bot {number}", probe_at=never, **fields)
    league.entries.create(bot=bot, seed=number + 1)
    return bot


def _store(league: League, tables: list[list[Bot]], log: bytes, chance: Random) -> None:
    ended = {"state": Match.State.DONE, "games": GAMES_PER_MATCH, "finished_at": timezone.now()}
    matches = Match.objects.bulk_create(Match(league=league, **ended) for _ in tables)
    seats = []
    for match, (first, second) in zip(matches, tables, strict=True):
        odds = 1 / (1 + 10 ** ((first.pk - second.pk) / BOTS))
        won = sum(chance.random() < odds for _ in range(GAMES_PER_MATCH))
        for position, (bot, wins) in enumerate([(first, won), (second, GAMES_PER_MATCH - won)]):
            seats.append(
                Participation(
                    match=match,
                    position=position,
                    bot=bot,
                    version=bot.version,
                    points=[0.0, float(wins)][:: -1 if position else 1],
                    wins=wins,
                    losses=GAMES_PER_MATCH - wins,
                    decisions=768,
                    seconds=0.1,
                )
            )
    Participation.objects.bulk_create(seats)
    digest = hashlib.sha256(log).hexdigest()
    logs = [MatchLog(match=match, data=log, sha256=digest) for match in matches]
    MatchLog.objects.bulk_create(logs, batch_size=200)


def _chart(league: League) -> None:
    """As many points as the scheduler would have left along the way."""
    league.history.all().delete()
    for row in league.standings.all():
        figures = {"rating": row.rating, "low": row.low, "high": row.high}
        steps = (GAMES_PER_MATCH * round(HISTORY_STEP**n) for n in count())
        RatingPoint.objects.bulk_create(
            RatingPoint(league=league, version_id=row.version_id, games=games, **figures)
            for games in sorted(set(takewhile(row.games.__ge__, steps)))
        )
