"""A state machine plays each format, and is shown to notice faults that are put in."""

from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from arena.match.seed import Seed
from arena.rating.formats.tournament import mean_score
from tests.support.bots import first_moves
from tests.support.classes import STUDENTS, no_moves
from tests.webui.leagues.any_course.machine import AnyCourse
from webui.leagues.models import League
from webui.leagues.schedule import starting
from webui.leagues.standings import counting
from webui.leagues.standings.counting import Counted
from webui.pages import brackets
from workers import league_scheduler

pytestmark = pytest.mark.slow


@pytest.fixture
def run(room, course, monkeypatch):
    new_plan = League.new_plan

    def reseed():
        seeds = (Seed.from_text(str(number)) for number in count())
        monkeypatch.setattr(
            League, "new_plan", lambda self: replace(new_plan(self), seed=next(seeds))
        )
        monkeypatch.setattr(league_scheduler, "Random", lambda: Random(0))

    def run(form, courses, steps):
        reseed()
        course.enter(course.practice, *STUDENTS)
        room.play(course.practice)
        references = course.references(no_moves, first_moves) if form == "gauntlet" else {}
        options = settings(
            max_examples=courses,
            stateful_step_count=steps,
            phases=[Phase.generate],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        )
        machine = partial(AnyCourse, course, form, references, reseed)
        run_state_machine_as_test(lambda: machine(), settings=options)

    return run


@pytest.mark.parametrize("form", League.Format.values)
def test_any_course_keeps_every_promise(run, form, request):
    run(form, courses=request.config.getoption("courses"), steps=25)


def leave_missing_matches_out_of_a_final_mark(monkeypatch):
    placings = Counted.placings.func

    def faulty(counted):
        if not (counted.league.ended_at and counted.league.has_closed):
            return placings(counted)
        results = counted.tournament.results_by_bot()
        played = {
            bot: [m for m in own if m.scores and not m.absent] for bot, own in results.items()
        }
        return {
            bot: placing._replace(points=100 * mean_score(bot, played[bot]))
            for bot, placing in placings(counted).items()
        }

    monkeypatch.setattr(Counted, "placings", property(faulty))


def let_the_bracket_ignore_disqualifications(monkeypatch):
    line = brackets._line

    def faulty(*arguments):
        true = line(*arguments)
        return replace(true, unranked_as="") if true.unranked_as == "disqualified" else true

    monkeypatch.setattr(brackets, "_line", faulty)


def seed_a_final_without_asking_the_roster(monkeypatch):
    for module in (starting, counting):
        monkeypatch.setattr(module, "barred_bots", lambda *_: set())


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("put_in", "form", "found"),
    [
        (leave_missing_matches_out_of_a_final_mark, "gauntlet", "not out of every match"),
        (let_the_bracket_ignore_disqualifications, "knockout", "bracket and the table disagree"),
        (seed_a_final_without_asking_the_roster, "knockout", "off the roster plays"),
    ],
)
def test_the_machine_finds_a_fault_that_is_put_in(run, monkeypatch, put_in, form, found):
    put_in(monkeypatch)
    with pytest.raises(AssertionError, match=found):
        run(form, courses=40, steps=25)
