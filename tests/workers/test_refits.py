"""Refits are tasks: asked for once, made outside the lock, and safe to lose or repeat."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from webui.leagues import health
from webui.leagues.models import Failure, LadderFit, League, Refit, Service
from webui.leagues.schedule import rulings
from webui.leagues.standings import ratings, refitting
from webui.leagues.standings.audit import discrepancies
from webui.leagues.standings.refit_queue import claim_refit, waiting_refits
from workers.refits import refit
from workers.scheduler import Scheduler

PAIR = {"Greedy": "greedy", "Random": "random"}


def ask():
    Scheduler(League.objects.all()).tend_leagues()
    return waiting_refits(League.objects.all())


def failures():
    return list(Failure.objects.values_list("duty", "league__slug", "detail"))


def test_a_refit_that_is_delivered_twice_is_made_once(room):
    room.league(PAIR)
    [job] = ask()
    assert ask() == [job]
    assert [refit(*job), refit(*job)] == [True, False]
    assert League.objects.get().is_rated


def test_no_fit_is_made_in_a_transaction_or_by_the_scheduler(
    transactional_db, room, monkeypatch, client
):
    fit, in_a_transaction = ratings.fit, []
    monkeypatch.setattr(
        ratings,
        "fit",
        lambda *given: in_a_transaction.append(connection.in_atomic_block) or fit(*given),
    )
    room.play(league := room.league(PAIR))
    client.force_login(room.user("organiser", is_organiser=True))
    assert client.get(f"/matches/{league.matches.first().pk}/void/").status_code == 200
    room.league(PAIR, closes="2020-01-01T00:00Z")
    so_far = len(in_a_transaction)
    assert ask()
    assert len(in_a_transaction) == so_far
    room.play(league)
    assert (league.state, discrepancies(league)) == ("finished", [])
    assert set(in_a_transaction) == {False}


def test_a_slow_refit_does_not_overwrite_a_newer_one(room, monkeypatch):
    room.play(league := room.league(PAIR))
    work_out = refitting.work_out

    def overtaken(counted):
        monkeypatch.setattr(refitting, "work_out", work_out)
        rulings.void(league.matches.first(), None, "Meanwhile")
        refitting.refit(League.objects.get())
        return work_out(counted)

    monkeypatch.setattr(refitting, "work_out", overtaken)
    refitting.refit(league)
    assert [row.games for row in league.standings.all()] == [2, 2]


@pytest.mark.parametrize(
    ("is_claimed", "cause"), [(True, "its worker stopped"), (False, "no worker has taken it")]
)
def test_a_refit_that_is_lost_is_reported_and_asked_for_again(room, is_claimed, cause):
    health.note_alive(Service.Kind.WORKER, slots=1)
    room.league(PAIR)
    [job] = ask()
    if is_claimed:
        claim_refit(*job)
    Refit.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
    assert (ask(), failures()) == ([job], [("refit", "cup", cause)])
    assert (refit(*job), failures()) == (True, [])


def test_a_refit_that_fails_is_reported_and_stops_no_other(room, monkeypatch):
    room.league(PAIR, name="Broken")
    healthy, work_out = room.league(PAIR), refitting.work_out
    monkeypatch.setattr(
        refitting,
        "work_out",
        lambda counted: work_out(counted) if counted.league == healthy else 1 / 0,
    )
    for job in ask():
        refit(*job)
    ask()
    assert (healthy.matches.exists(), failures()) == (
        True,
        [("refit", "broken", "ZeroDivisionError")],
    )


def test_a_ladder_that_has_lost_its_fit_gets_another(room):
    room.play(room.league(PAIR, matches_per_version=1))
    league = room.league(PAIR, matches_per_version=2)
    refitting.refit(league)
    LadderFit.objects.all().delete()
    room.play(league)
    assert league.matches.counting().count() == 2
