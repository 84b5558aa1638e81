"""Matches that are missed or owed, and what the table and the grades say of them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.bots import first_moves
from tests.support.classes import no_moves
from webui.leagues.bots import owning
from webui.leagues.models import Bot, Refit
from webui.leagues.schedule import rulings, undoing
from webui.leagues.standings.audit import discrepancies


@pytest.fixture
def second_round(room, course):
    """Ann has won the first of two rounds, and the second is released."""
    league = course.tournament("gauntlet", ["Ann"], grace="1h", wait_between_rounds=True)
    room.play(league)
    rulings.proceed(league, None)
    room.tick(league)
    return league


def test_a_match_that_is_missed_as_the_gauntlet_closes_scores_nothing(room, course, second_round):
    course.switch("Ann", on=False)
    room.work()
    course.close(second_round)
    assert course.grades(second_round) == {"Ann": ("50.0", "ranked")}
    assert course.match(second_round, "Ann").state == "walkover"
    assert (second_round.state, discrepancies(second_round)) == ("finished", [])


def test_a_later_closing_time_queues_what_was_cut_short(room, course, second_round):
    course.switch("Ann", on=False)
    room.work()
    course.close(second_round)
    course.switch("Ann", on=True)
    course.stop_waiting()
    room.play(course.edit(second_round, closes=None))
    assert course.grades(second_round) == {"Ann": ("100.0", "ranked")}


def test_a_match_that_was_never_offered_is_owed_and_can_be_played_after_the_close(
    room, course, second_round
):
    course.close(second_round)
    assert course.grades(second_round) == {"Ann": ("50.0", "incomplete")}
    owed = course.match(second_round, "Ann")
    assert f"/matches/{owed.pk}/replay/" in course.browser.get("/leagues/cup/organise/").text
    rulings.replay(owed, None, "It was never dealt")
    room.play(second_round)
    assert course.grades(second_round) == {"Ann": ("100.0", "ranked")}


def test_a_round_that_was_never_drawn_is_owed(room, course):
    room.play(league := course.tournament("gauntlet", ["Ann"], wait_between_rounds=True))
    assert course.grades(league) == {"Ann": ("50.0", "waiting")}
    course.close(league)
    assert course.grades(league) == {"Ann": ("50.0", "incomplete")}


@pytest.mark.parametrize(("players", "so_far"), [(2, "50.0"), (3, "")])
def test_a_match_that_a_reference_missed_is_owed(room, course, players, so_far):
    """Three players meet in a single match, so there is no figure without it."""
    league = course.tournament("gauntlet", ["Ann"], players=players)
    course.switch("Reference 2", on=False)
    room.play(league)
    assert course.grades(league) == {"Ann": (so_far, "incomplete")}
    course.switch("Reference 2", on=True)
    rulings.replay(course.match(league, "Reference 2"), None, "It is back")
    room.play(league)
    assert course.grades(league) == {"Ann": ("100.0", "ranked")}


def test_a_disqualified_reference_leaves_every_mark(room, course):
    league = course.tournament("gauntlet", ["Ann"])
    course.switch("Reference 2", on=False)
    room.play(league)
    rulings.disqualify(league.entries.get(bot__name="Reference 2"), None, "It is broken")
    room.play(league)
    assert course.grades(league) == {"Ann": ("100.0", "ranked")}


def test_grades_wait_until_the_tournament_is_over(room, course):
    league = course.league("Cup", course.references(no_moves), format="gauntlet", start="manual")
    course.enter(league, "Ann", "Bo")
    rulings.disqualify(league.entries.get(bot__name="Bo"), None, "Copied code")
    assert course.grades(league) == {"Ann": ("", "waiting"), "Bo": ("", "disqualified")}
    rulings.proceed(league, None)
    room.tick(league)
    assert course.grades(league) == {"Ann": ("", "waiting"), "Bo": ("", "disqualified")}
    room.play(league)
    assert course.grades(league) == {"Ann": ("100.0", "ranked"), "Bo": ("", "disqualified")}


@pytest.mark.parametrize("form", ["gauntlet", "round-robin", "swiss", "knockout"])
def test_where_no_bot_came_none_has_a_rank(room, course, form):
    league = course.tournament(form, students := ["Ann", "Bo", "Cy"])
    for name in students:
        course.switch(name, on=False)
    room.play(league)
    assert {(row["rank"], row["status"]) for row in course.sheet(league, "grades")[:3]} == {
        ("", "never played")
    }
    assert "Winner" not in course.browser.get("/leagues/cup/").text


def test_a_swiss_lists_its_byes(room, course):
    room.play(league := course.tournament("swiss", ["Ann", "Bo", "Cy"], rounds=1))
    rested = next(row for row in course.standings(league) if row["bot"] == "Cy")
    assert (rested["points"], rested["byes"], rested["games"]) == (1, [1], 0)
    assert "bye in round 1" in course.browser.get("/leagues/cup/").text
    assert "Round 1: <bdi>Cy</bdi> had a bye" in course.browser.get("/leagues/cup/matches/").text


def test_the_rounds_that_a_disqualified_bot_missed_never_become_byes(room, course):
    league = course.tournament("swiss", ["Ann", "Bo", "Cy"], rounds=2)
    rulings.disqualify(league.entries.get(bot__name="Cy"), None, "By mistake")
    room.play(league)
    undoing.undo(league.rulings.latest("pk"), None, "Sorry")
    room.play(league)
    assert league.standings.get(bot__name="Cy").points == 0


def test_a_closed_ladder_follows_its_bots_no_more(room, course):
    course.enter(ladder := course.practice, "Ann", "Bo", "Cy")
    room.play(ladder)
    course.switch("Ann", on=False)
    room.probe(course.bots["Ann"])
    course.close(ladder)
    final = course.standings(ladder), course.sheet(ladder, "grades")
    Bot.objects.filter(name="Ann").update(paused_at=timezone.now() - timedelta(days=8))
    Refit.objects.update(ended_at=timezone.now() - timedelta(days=8))
    owning.declare_version(course.bots["Bo"])
    owning.retire(course.bots["Cy"])
    room.play(course.edit(ladder, description="Well played"))
    assert (course.standings(ladder), course.sheet(ladder, "grades")) == final
    # Nor when a ruling has it counted again.
    rulings.void(ladder.matches.counting().first(), None, "To be undone")
    undoing.undo(ladder.rulings.latest("pk"), None, "As planned")
    room.play(ladder)
    assert (course.standings(ladder), course.sheet(ladder, "grades")) == final


def test_a_tournaments_card_shows_the_points_that_order_it(room, course):
    room.play(course.tournament("gauntlet", ["Ann"], references=[no_moves, first_moves]))
    mark = course.standings(course.practice.borrowers.get())[0]["points"]
    assert f"<b>{mark:g}</b> <small>/ 100" in course.browser.get("/").text
