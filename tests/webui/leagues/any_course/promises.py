"""What must hold of a league after any step. It is read as its users read it."""

import re
from typing import NamedTuple

import pytest

from tests.support.classes import STUDENTS
from webui.leagues.models import Member, Participation
from webui.leagues.schedule.previews import lines_of
from webui.leagues.standings.audit import discrepancies
from webui.leagues.standings.refitting import bring_up_to_date

OUT = ("disqualified", "retired", "off the roster")
FIGURES = ("rank", "bot", "rating", "games", "score", "points", "status")


class Sight(NamedTuple):
    state: str
    standings: list
    grades: dict
    off_the_roster: set
    seeded: set
    played: set
    """The match and the bot's name, for each seat that was taken."""


def table(league):
    bring_up_to_date(league)
    lines = lines_of(league, league.standings.select_related("bot"))
    return {bot.name: line for bot, line in lines.items()}


def look(course, league):
    seats = Participation.objects.filter(match__league=league).exclude(version=None)
    return Sight(
        state=course.get(f"leagues/{league.slug}").json()["state"],
        standings=course.standings(league),
        grades={row["name"]: row for row in course.sheet(league, "grades")},
        off_the_roster={*STUDENTS} - {each.name for each in Member.objects.exclude(user=None)},
        seeded={entry.bot.name for entry in league.entries.exclude(seed=None)},
        played=set(seats.values_list("match", "bot__name")),
    )


def check(course, league, now, before, *, was_ruled):
    assert discrepancies(league) == [], "the standings differ from the audit's"
    all_agree(course, league, now)
    outsiders_stay_out(course, league, now, before)
    if league.format == "gauntlet":
        marks_are_out_of_every_match(league, now)
    if now.state == "finished":
        assert not league.matches.unfinished(), "a finished league has a match to play"
    if before and before.state == "finished" and not was_ruled:
        problem = "a finished league has changed with no ruling"
        assert (now.state, now.standings) == (before.state, before.standings), problem
        for name, grade in now.grades.items():
            if (earlier := before.grades.get(name)) and earlier["bot"]:
                assert grade == earlier, problem


def all_agree(course, league, now):
    order = [(str(row["rank"]), row["bot"]) for row in now.standings]
    for path in ("", "projector/"):
        page = course.browser.get(f"/leagues/{league.slug}/{path}").text
        has_a_bracket = 'class="bracket' in page
        if has_a_bracket:
            bracket_agrees(page, now)
        if not (path and has_a_bracket):
            shown = re.findall(r'class="number rank rank-(\w+)".*?<bdi>(.*?)</bdi>', page, re.S)
            assert shown == order, "the table and the API disagree"
    sheet = {row["bot"]: row for row in course.sheet(league, "standings")}
    assert [(row["rank"] or "None", bot) for bot, row in sheet.items()] == order
    for row in now.standings:
        if points := sheet[row["bot"]]["points"]:
            assert float(points) == pytest.approx(row["points"], abs=1e-3)
        if grade := now.grades.get(row["bot"]):
            line = sheet[row["bot"]]
            assert [grade[key] for key in FIGURES] == [line[key] for key in FIGURES], (
                "the grades and the table disagree"
            )


def bracket_agrees(page, now):
    problem = "the bracket and the table disagree"
    lines = re.findall(r'<span class="([a-z ]*)"><small>\d+</small><bdi title="(\w+)"', page)
    out = {row["bot"] for row in now.standings if row["status"] in OUT}
    assert all((look == "out struck") == (name in out) for look, name in lines), problem
    first = [row["bot"] for row in now.standings if row["rank"] == 1]
    final = page.rpartition('class="bracket-round"')[2].partition("</ol>")[0]
    winners = re.findall(r'class="through"><small>\d+</small><bdi title="(\w+)"', final)
    named = re.findall(r"Winner: <b><bdi>(\w+)", page)
    assert {*winners, *named} <= {*first}, problem
    assert now.state != "finished" or {*winners} <= {*named}, problem


def outsiders_stay_out(course, league, now, before):
    if before is None or before.off_the_roster != now.off_the_roster or before.seeded != now.seeded:
        blind = {name for name in STUDENTS if not course.sees(name, league)}
        assert blind == now.off_the_roster, "somebody off the roster sees the league"
    if before:
        newly = {name for _, name in now.played - before.played} | (now.seeded - before.seeded)
        assert not newly & now.off_the_roster, "somebody off the roster plays"


def marks_are_out_of_every_match(league, now):
    """Worked out afresh: the share won of each match that was played, over all that are due."""
    barred = set(league.entries.filter(reference=True, state="disqualified").values_list("bot"))
    due = (2 - len(barred)) if league.players == 2 else int(not barred)
    for row in now.standings:
        seats = Participation.objects.filter(
            bot=row["bot_id"], match__league=league, match__state="done", match__void=False
        )
        shares = [
            sum(seat.points) / seat.match.games / (league.players - 1)
            for seat in seats
            if not barred & set(seat.match.participations.values_list("bot"))
        ]
        if row["status"] != "reference" and row["points"] is not None:
            assert len(shares) <= due, "a match counts twice"
            mark = 100 * sum(shares) / max(due, 1)
            assert row["points"] == pytest.approx(mark), "a mark is not out of every match"
