"""A ladder with sampled intervals and shortlists. The limits are lowered, so that bots can play."""

import pytest
from django.utils import timezone

from arena.rating import pairing
from webui.leagues.models import Bot
from webui.leagues.standings import ratings
from webui.leagues.standings.audit import discrepancies
from webui.leagues.standings.refitting import refit

BOTS = {f"Bot {number}": ["greedy", "random"][number % 2] for number in range(8)}


@pytest.fixture(autouse=True)
def _sooner(monkeypatch):
    monkeypatch.setattr(ratings, "EXACT_UP_TO", 5)
    monkeypatch.setattr(pairing, "SHORTLIST", 4)


def figures(league):
    return {
        row.bot_id: (row.matches, row.games, row.score, row.versus)
        for row in league.standings.all()
    }


def test_everybody_who_can_play_is_rated_and_the_audit_keeps_to_the_method(
    room, client, monkeypatch
):
    league = room.league(BOTS)
    for number in range(3):
        away = Bot.objects.create_with_version(
            name=f"Away {number}", paused_at=timezone.now(), paused_reason="off"
        )
        league.entries.create(bot=away)
    assert sorted(room.play(league)) == list(BOTS)
    assert all(row.matches >= 2 and row.group == 1 for row in league.standings.all())
    assert not league.matches.filter(state="cancelled").exists()
    assert client.get("/api/v1/leagues/cup").json()["rating_method"] == "sampled"

    monkeypatch.setattr(ratings, "EXACT_UP_TO", 300)
    assert discrepancies(league) == []
    sampled = figures(league)
    refit(league)
    assert (league.rating_method, figures(league)) == ("exact", sampled)


def test_a_table_of_three_with_an_absentee_gets_the_exact_fits_ratings(room, monkeypatch):
    bots = dict(list(BOTS.items())[:6])
    league = room.league(bots, players=3, games_per_match=6, matches_per_version=4)
    room.play(league)
    league.matches.first().participations.filter(position=1).update(version=None, absent=True)
    refit(league)
    sampled = dict(league.standings.values_list("bot", "rating"))
    monkeypatch.setattr(ratings, "EXACT_UP_TO", 300)
    refit(league)
    assert sampled == pytest.approx(dict(league.standings.values_list("bot", "rating")), abs=8)
