"""Each ruling says what it will change, changes that, and can be undone."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.errors import InputError
from tests.support.classes import no_moves
from webui.leagues.matches import leases
from webui.leagues.models import Ruling
from webui.leagues.schedule import rulings, undoing
from webui.leagues.standings.audit import discrepancies

REASON = {"reason": "A test"}


@pytest.fixture
def marks(room, course):
    """Ann has won one match and drawn the other."""
    league = course.tournament("gauntlet", ["Ann"], wait_between_rounds=True)
    room.play(league)
    course.scripts["Ann"].answer = no_moves
    rulings.proceed(league, None)
    room.play(league)
    assert course.grades(league) == {"Ann": ("75.0", "ranked")}
    return league


def undo_the_last(league):
    undoing.undo(league.rulings.exclude(kind="").filter(undone=False).latest("pk"), None, "Sorry")


def test_a_void_raises_no_mark_and_its_match_can_be_played_again(room, course, marks):
    rulings.void(drawn := course.match(marks, "Ann", round=2), None, "A power cut")
    assert course.grades(marks) == {"Ann": ("50.0", "incomplete")}
    rulings.replay(drawn, None, "The power is back")
    assert course.grades(marks) == {"Ann": ("50.0", "waiting")}
    with pytest.raises(InputError, match="still to be played"):
        rulings.replay(drawn, None, "A double click")
    room.play(marks)
    assert course.grades(marks) == {"Ann": ("75.0", "ranked")}
    with pytest.raises(InputError, match="counts in its place"):
        rulings.replay(drawn, None, "Once more")


def test_a_replay_that_a_bot_does_not_come_to_leaves_the_old_result(room, course, marks):
    course.switch("Ann", on=False)
    again = rulings.replay(won := course.match(marks, "Ann", round=1), None, "A regrade")
    room.play(marks)
    again.refresh_from_db()
    assert again.remark == f"Ann could not play. Match {won.pk} still stands."
    assert (marks.state, course.grades(marks)) == ("finished", {"Ann": ("75.0", "ranked")})


def test_a_replay_replaces_the_old_result_when_it_is_played_and_until_it_is_undone(
    room, course, marks
):
    before = course.standings(marks)
    rulings.replay(course.match(marks, "Ann", round=1), None, "A regrade")
    assert course.grades(marks) == {"Ann": ("75.0", "waiting")}
    room.play(marks)
    assert course.grades(marks) == {"Ann": ("50.0", "ranked")}
    undo_the_last(marks)
    room.play(marks)
    assert (course.standings(marks), discrepancies(marks)) == (before, [])
    assert marks.matches.counting().count() == 2


def test_undoing_a_replay_that_is_being_played_takes_it_from_its_worker(course, marks):
    again = rulings.replay(course.match(marks, "Ann", round=1), None, "A regrade")
    lease = leases.claim(again.pk)
    undo_the_last(marks)
    assert not lease.renew()
    assert course.grades(marks) == {"Ann": ("75.0", "ranked")}


def test_rulings_on_one_match_are_undone_from_the_last_and_each_only_once(room, course, marks):
    rulings.void(drawn := course.match(marks, "Ann", round=2), None, "A power cut")
    first = marks.rulings.latest("pk")
    rulings.replay(drawn, None, "The power is back")
    with pytest.raises(InputError, match="first undo “Replayed match"):
        undoing.undo(first, None, "Out of order")
    undo_the_last(marks)
    undoing.undo(first, None, "In order")
    with pytest.raises(InputError, match="undone already"):
        undoing.undo(first, None, "Twice")
    with pytest.raises(InputError, match="cannot be undone"):
        undoing.undo(marks.rulings.latest("pk"), None, "The undoing itself")
    assert course.grades(marks) == {"Ann": ("75.0", "ranked")}


def test_a_held_match_that_was_voided_is_held_again(room, course):
    room.tick(league := course.tournament("round-robin", ["Ann", "Bo"]))
    league.matches.update(state="held")
    rulings.void(league.matches.get(), None, "We cannot play it")
    room.play(league)
    undo_the_last(league)
    room.tick(league)
    assert (league.state, league.matches.get().state) == ("running", "held")


@pytest.mark.parametrize("before_the_start", [True, False])
def test_undoing_a_disqualification_gives_back_the_matches_that_it_cost(
    room, course, before_the_start
):
    league = course.league("Cup", course.references(no_moves), format="gauntlet", start="manual")
    course.enter(league, "Ann", "Bo")
    steps = [
        lambda: rulings.disqualify(league.entries.get(bot__name="Ann"), None, "The wrong bot"),
        lambda: rulings.proceed(league, None),
    ]
    for step in steps if before_the_start else steps[::-1]:
        step()
    room.play(league)
    undo_the_last(league)
    room.play(league)
    assert course.grades(league) == {"Ann": ("100.0", "ranked"), "Bo": ("100.0", "ranked")}


def bracket(course, path):
    page = course.browser.get(path).text
    lines = re.findall(r'<span class="([a-z ]*)"><small>\d+</small><bdi title="(\w+)"', page)
    return lines, re.findall(r"Winner: <b><bdi>(\w+)", page)


@pytest.fixture
def knockout(room, course):
    """Ann beats Di, and Bo beats Cy. The final waits."""
    league = course.tournament("knockout", ["Ann", "Bo", "Cy", "Di"], wait_between_rounds=True)
    course.scripts["Cy"].answer = course.scripts["Di"].answer = no_moves
    room.play(league)
    course.scripts["Bo"].answer = no_moves
    return league


@pytest.mark.parametrize("path", ["/leagues/cup/", "/leagues/cup/projector/"])
@pytest.mark.parametrize("after_the_final", [True, False])
def test_a_disqualified_bot_wins_no_knockout(room, course, knockout, path, after_the_final):
    steps = [
        lambda: rulings.disqualify(knockout.entries.get(bot__name="Ann"), None, "Copied code"),
        lambda: rulings.proceed(knockout, None),
    ]
    for step in steps[::-1] if after_the_final else steps:
        step()
        first, *_ = room.play(knockout)
    lines, winners = bracket(course, path)
    assert {look for look, name in lines if name == "Ann"} == {"out struck"}
    assert (lines[-1], winners, first) == (("through", "Bo"), ["Bo"], "Bo")


def test_undoing_a_walkover_in_a_knockout_redraws_what_followed_from_it(room, course):
    league = course.tournament("knockout", ["Ann", "Bo", "Cy"])
    course.scripts["Ann"].answer = course.scripts["Cy"].answer = no_moves
    rulings.disqualify(league.entries.get(bot__name="Bo"), None, "The wrong bot")
    room.play(league)
    wrong_final = course.match(league, "Cy", round=2)
    undo_the_last(league)
    assert room.play(league)[:2] == ["Bo", "Ann"]
    wrong_final.refresh_from_db()
    assert wrong_final.void
    assert [row["owed"] for row in course.standings(league)] == [0, 0, 0]


def test_a_preview_says_what_the_ruling_then_does_and_changes_nothing_itself(course, marks):
    route = f"matches/{course.match(marks, 'Ann', round=2).pk}/void"
    rulings_before, before = Ruling.objects.count(), course.standings(marks)
    [change] = course.get(route).json()["changes"]
    assert (change["before"]["points"], change["after"]) == (
        75,
        {"rank": 1, "points": 50, "rating": None, "status": "incomplete"},
    )
    assert (Ruling.objects.count(), course.standings(marks)) == (rulings_before, before)
    assert course.get("leagues/cup").json()["state"] == "finished"
    course.api.post(f"/api/v1/{route}", REASON, "application/json")
    assert course.grades(marks) == {"Ann": ("50.0", "incomplete")}

    line = course.get("leagues/cup/record").json()["items"][0]
    assert (line["action_code"]["code"], line["can_be_undone"]) == ("record-voided", True)
    route = f"leagues/cup/record/{line['id']}/undo"
    assert course.get(route).json()["changes"][0]["after"]["points"] == 75
    assert course.api.post(f"/api/v1/{route}", REASON, "application/json").json()["undone"]
    assert course.grades(marks) == {"Ann": ("75.0", "ranked")}


def test_on_the_site_a_ruling_is_shown_then_made_and_then_undone_from_the_record(course, marks):
    page = f"/leagues/cup/disqualify/?bot={course.bots['Ann'].pk}"
    assert re.search(r"rank 1.*\bno rank.*disqualified", course.browser.get(page).text, re.S)
    course.browser.post(page, REASON | {"bot": course.bots["Ann"].pk})
    assert course.grades(marks)["Ann"][1] == "disqualified"
    [link] = re.findall(r'href="([^"]+/undo/)"', course.browser.get("/leagues/cup/record/").text)
    assert "Undo “Disqualified Ann”?" in course.browser.get(link).text
    record = course.browser.post(link, REASON, follow=True).text
    assert ("<s>Disqualified Ann</s>" in record, "/undo/" in record) == (True, False)
    assert "undone already" in course.browser.post(link, REASON, follow=True).text
    assert course.grades(marks) == {"Ann": ("75.0", "ranked")}


def test_the_audit_takes_no_lock_and_writes_nothing(course, marks):
    rulings.void(course.match(marks, "Ann"), None, "So that the standings are behind")
    with CaptureQueriesContext(connection) as queries:
        assert discrepancies(marks) == []
    assert {query["sql"].split()[0] for query in queries} <= {"SELECT", "DECLARE"}
    assert not any("advisory" in query["sql"] for query in queries)
