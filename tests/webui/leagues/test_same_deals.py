"""A league with `deals = "same"`: its settings, its secret, and its release."""

import csv

import pytest
from django.utils import timezone

from arena.errors import InputError
from arena.match.referee import PlatformError
from tests.support.exams import SAME
from webui.accounts.tokens import create_api_token
from webui.leagues.config.applying import apply_spec
from webui.leagues.config.spec import LeagueSpec, SpecError, read_spec
from webui.leagues.matches.challenges import challenge
from webui.leagues.models import Bot, League, Match
from webui.leagues.schedule import rulings, undoing
from webui.leagues.schedule.releasing import release
from webui.leagues.standings import exports
from webui.leagues.standings.audit import discrepancies
from webui.leagues.standings.result_columns import stored_results
from workers.tasks import referee

REFERENCE = {"name": "Reference", "house": "random", "reference": True}


def seeds(exam, **conditions):
    matches = exam.league.matches.filter(state="done", **conditions)
    return [exam.log(match).header.seed for match in matches]


@pytest.mark.parametrize(
    ("settings", "place", "cure"),
    [
        ({"deals": "same"}, ("deals",), 'add entries = "uploaded"'),
        ({"deals": "sam"}, ("deals",), "same"),
        (SAME | {"bots": [{"name": "A", "endpoint": "a:1"}]}, ("bots", 0, "endpoint"), "as path"),
        (
            {"format": "gauntlet", "bots": [REFERENCE | {"secret": True}]},
            ("bots", 0, "secret"),
            "remove secret",
        ),
    ],
)
def test_settings_that_would_give_a_deal_away_are_refused(settings, place, cure):
    with pytest.raises(SpecError, match=cure) as refusal:
        read_spec({"name": "Exam", "game": "cassino"} | settings)
    assert refusal.value.place == place


def test_copies_get_one_mark_from_deals_that_differ_by_round_and_by_league(exam, caplog):
    caplog.set_level("DEBUG")
    league = exam.create(rounds=2)
    exam.hand_in("Ann"), exam.hand_in("Bo")
    exam.play()
    assert len({row.points for row in league.standings.exclude(rank=None)}) == 1
    assert [len(set(seeds(exam, round=number))) for number in (1, 2)] == [1, 1]
    assert len(used := set(seeds(exam))) == 2
    assert len({life[0].match_id for life in exam.box.lives}) == 4
    assert discrepancies(league) == []
    assert league.deal_secret not in caplog.text
    assert not league.new_plan().same_deals
    assert league.new_plan().seed not in used

    exam.league = apply_spec(LeagueSpec.of(league).model_copy(update={"slug": "copy"})).league
    exam.hand_in("Cy")
    exam.play()
    assert len(used | set(seeds(exam))) == 4


@pytest.mark.slow
def test_a_ladder_deals_each_match_anew_and_rates_all_its_passes_as_one(exam, client):
    league = exam.create({"Greedy": "greedy"}, format="ladder")
    exam.hand_in("Ann")
    exam.play()
    assert len(set(seeds(exam))) == 2
    assert all(exam.log(match).header.same_deals for match in league.matches.counting())
    blocks = [result.block() for result in stored_results(league.matches.counting())]
    assert [[each.games for each in block] for block in blocks] == [[2], [2]]
    assert client.get("/api/v1/leagues/exam/logs.zip").status_code == 200
    assert "each deal is played from each seat" in client.get("/leagues/exam/").text
    with pytest.raises(SpecError, match="changing deals would invalidate"):
        exam.create({"Greedy": "greedy"}, format="ladder", deals="fresh")
    with pytest.raises(InputError, match="nothing to release"):
        release(league, None)


@pytest.mark.slow
def test_a_retry_and_a_replay_keep_the_deals_even_after_the_release(exam, monkeypatch):
    league = exam.create()
    exam.hand_in("Ann")
    exam.start()

    async def fail():
        raise PlatformError("the runner failed")

    with monkeypatch.context() as patch:
        patch.setattr(exam.box, "forget", fail)
        assert exam.room.work() == [True]
    release(league, None)
    league.matches.update(not_before=None)
    exam.play()
    first = league.matches.get()
    rulings.void(first, None, "A test")
    rulings.replay(first, None, "A test")
    exam.play()
    failed, retried, _, replayed, _ = ([r.decisions for r in life] for life in exam.box.lives)
    assert failed == retried == replayed
    assert not league.standings.filter(fresh_deals=True)


def test_with_no_roster_the_end_releases_the_matches_for_good(exam, client):
    league = exam.create()
    exam.hand_in("Ann")
    with pytest.raises(InputError, match="no match yet"):
        release(league, None)
    exam.start()
    assert client.get("/api/v1/leagues/exam").json()["sealed"]
    exam.play()
    assert not client.get("/api/v1/leagues/exam").json()["sealed"]
    line = league.rulings.last()
    assert (line.action, line.automatic) == ("Released the matches", True)
    with pytest.raises(InputError, match="cannot be undone"):
        undoing.undo(line, None, "A test")
    with pytest.raises(InputError, match="released already"):
        release(league, None)


def test_a_league_that_closed_before_any_draw_is_still_sealed_when_it_reopens(exam):
    exam.room.tick(exam.create(closes=timezone.now().isoformat()))
    assert exam.league.state == "finished"
    assert exam.create().is_sealed


def test_with_a_roster_only_an_organiser_releases_them(exam, client):
    league = exam.create()
    exam.add_roster()
    exam.hand_in("Ann")
    exam.play()
    route = f"/api/v1/matches/{league.matches.get().pk}"
    seen = client.get(route).json()
    assert (league.state, seen["sealed"], seen["results"]) == ("finished", True, [])
    assert "sealed: wait until" in client.get(f"{route}/log").text
    token = create_api_token(exam.room.user("teacher", is_organiser=True), "tests")
    post = {"path": "/api/v1/leagues/exam/release", "headers": {"Authorization": f"Bearer {token}"}}
    assert client.post(**post).json()["sealed"] is False
    assert client.post(**post).status_code == 422
    assert len(client.get(route).json()["results"]) == 2
    assert client.get(f"{route}/log").status_code == 200
    assert league.rulings.last().made_by.username == "teacher"


def test_code_that_first_plays_after_the_release_gets_fresh_deals_and_its_mark_says_so(
    exam, client
):
    league = exam.create()
    exam.hand_in("Early"), exam.hand_in("Late")
    exam.start()
    referee(league.matches.order_by("pk")[0].pk)
    client.force_login(exam.room.user("teacher", is_organiser=True))
    question = client.get("/leagues/exam/release/")
    assert question.context["late"] == ["Late"]
    client.post("/leagues/exam/release/")
    exam.play()
    assert len(set(seeds(exam))) == 2
    sheet = b"".join(exports.standings_sheet(league)).decode("utf-8-sig")
    deals = {row["bot"]: row["deals"] for row in csv.DictReader(sheet.splitlines())}
    assert (deals["Early"], deals["Late"]) == ("same", "fresh")
    rows = client.get("/api/v1/leagues/exam/standings").json()["items"]
    assert [row["bot"] for row in rows if row["fresh_deals"]] == ["Late"]
    assert client.get("/leagues/exam/").text.count(">fresh deals<") == 1


def test_a_challenge_has_deals_of_its_own_and_a_secret_bot_waits_for_the_release(exam, client):
    league = exam.create()
    exam.add_roster()
    bot, reference = exam.hand_in("Ann"), league.listed_bots.get()
    friendly = challenge(bot, league, [reference])
    referee(friendly.pk)
    log = f"/api/v1/matches/{friendly.pk}/log"
    assert client.get(log).status_code == 200
    spec = LeagueSpec.of(league)
    spec.bots[0].secret = True
    apply_spec(spec)
    assert client.get(log).status_code == 403
    exam.play()
    assert not exam.log(Match.objects.get(pk=friendly.pk)).header.same_deals
    assert len(set(seeds(exam))) == 2
    with pytest.raises(InputError, match="secret until"):
        challenge(bot, league, [Bot.objects.get(pk=reference.pk)])
    release(league, None)
    assert challenge(bot, league, [Bot.objects.get(pk=reference.pk)]).state == "queued"
    assert client.get(log).status_code == 200


@pytest.mark.parametrize("marks", ["(reference) (secret)", "(Secret)(reference)"])
def test_the_form_takes_the_setting_and_a_secret_bot(room, client, marks):
    client.force_login(room.user("teacher", is_organiser=True))
    form = {"name": "Exam", "game": "cassino", "format": "gauntlet", "access": "open"}
    client.post("/new-league/", form | SAME | {"start": "manual", "bots": f"A = greedy {marks}"})
    assert League.objects.get().is_sealed
    assert "A = greedy (reference) (secret)" in client.get("/leagues/exam/settings/").text
