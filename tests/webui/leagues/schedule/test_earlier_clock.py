"""A tournament that started before unused move time joined the bank keeps its clock."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from arena.wire.logfile.log import decode_header, read_log
from tests.releases.shelf import SHELF
from webui.leagues.models import League, MatchLog
from webui.leagues.schedule import rulings
from webui.leagues.standings.audit import discrepancies, faulty_logs
from workers.backup import schema

PAIR = {"Greedy": "greedy", "Random": "random"}


def carried_over(league):
    logs = MatchLog.objects.filter(match__league=league)
    return [decode_header(bytes(log.data)).time_control.carry_over for log in logs]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_only_a_tournament_that_had_started_keeps_it_even_for_a_replay(room, client):
    started = room.league(PAIR, name="Started", format="round-robin")
    ladder = room.league(PAIR, name="Ladder")
    room.league(PAIR, name="Waiting", format="round-robin", start="manual")
    room.play(started)
    room.play(ladder)
    MigrationExecutor(connection).migrate([("leagues", "0012_entered_again")])
    schema.migrate()
    clocks = dict(League.objects.values_list("slug", "carry_over"))
    assert clocks == {"started": False, "ladder": True, "waiting": True}
    started = room.league(PAIR, name="Started", format="round-robin", description="Edited")
    replayed = rulings.replay(started.matches.get(), None, "A power cut")
    room.play(started)
    assert not decode_header(bytes(replayed.log.data)).time_control.carry_over
    assert [*discrepancies(started), *faulty_logs(started, lambda done: None)] == []
    assert "does not use is lost" in client.get(started.get_absolute_url()).text
    assert "joins its bank" in client.get(ladder.get_absolute_url()).text


def test_one_whose_start_is_taken_back_gets_todays_clock(room):
    league = room.league(PAIR, format="round-robin", start="manual")
    rulings.proceed(league, None)
    league.matches.all().delete()
    league.touch(carry_over=False)
    league = room.league(PAIR, format="round-robin", bank="5s")
    room.play(league)
    assert carried_over(league) == [True]


def test_an_old_log_says_that_unused_time_was_lost():
    log, _ = read_log(SHELF / "0.1.0" / "logs" / "cassino.arenalog")
    assert log.header.time_control.carry_over is False
