from datetime import date

import pytest
from django.utils import timezone

from arena.errors import InputError
from tests.support.uploads import packed
from webui.leagues.config.applying import apply_spec
from webui.leagues.config.spec import LeagueSpec, read_spec
from webui.leagues.lifecycle.archiving import archive
from webui.leagues.lifecycle.copying import copy_course
from webui.leagues.models import League, Source
from webui.leagues.schedule import rulings

ASSIGNMENT = {
    "name": "Homework 2020-21",
    "game": "cassino",
    "format": "gauntlet",
    "entries": "uploaded",
    "deals": "same",
    "access": "private",
    "roster_from": "practice",
    "instructions": "Beat **Mine**.",
    "hold_marks": True,
    "opens": "2020-10-05T12:00+02:00",
    "closes": "2020-10-19T12:00+02:00",
    "bots": [{"name": "Mine", "path": "mine.py", "reference": True, "secret": True, "worth": 7}],
}


@pytest.fixture
def assignment(course, desk, settings):
    settings.LOCAL_TIME_ZONE = "Europe/Paris"
    course.league("Final", format="knockout", seed_from="practice", qualifiers=4)
    course.enter(course.practice, "Ann")
    course.practice.staff.create(user=course.users["Bo"])
    league = apply_spec(read_spec(ASSIGNMENT), None, {"mine.py": packed()}).league
    league.extensions.create(member=course.member("Ann"), until=timezone.now())
    league.touch(deal_secret="00" * 32, unsealed_at=timezone.now())
    archive(league, None)
    return league


def test_a_copy_has_the_settings_and_the_code_and_none_of_the_people(course, assignment):
    ladder, copy, final = copy_course(assignment, "2121/22", None, course.teacher).leagues
    assert [ladder.slug, final.name] == ["practice-2121-22", "Final 2121/22"]
    assert (final.seed_from, final.qualifiers) == (ladder, 4)
    assert final.roster_from == copy.roster_from == ladder
    old, new = (dict(LeagueSpec.of(each)) for each in (assignment, copy))
    differing = {key for key in old if old[key] != new[key]}
    assert differing == {"name", "slug", "roster_from", "opens", "closes", "start"}
    assert copy.listed_bots.get().version.upload.source == Source.objects.get()
    assert (copy.deal_secret, copy.is_sealed, copy.is_archived) == ("", True, False)
    for league in (ladder, copy, final):
        course.room.tick(league)
        assert league.state == "waiting"
        assert [*league.roster, *league.staff.all(), *league.extensions.all()] == []
        assert not league.entries.filter(bot__listed_in=None)
        assert not course.sees("Ann", league)


def test_dates_move_together_and_keep_their_time_of_day_when_the_clocks_change(course, assignment):
    copy = copy_course(course.practice, "2098-99", date(2098, 10, 20), None).leagues[1]
    assert (copy.name, copy.slug) == ("Homework 2098-99", "homework-2098-99")
    copy.refresh_from_db()
    moments = [f"{moment:%F %H:%M}" for moment in (copy.opens, copy.closes)]
    assert (moments, copy.start) == (["2098-10-20 10:00", "2098-11-03 11:00"], "automatic")


def test_a_refusal_copies_nothing(course, assignment):
    course.room.league(name="Final next")
    for suffix, first_day, problem in (
        ("next", None, "slug final-next: choose another suffix"),
        ("later", date(2020, 1, 1), "choose a later first day"),
        ("later", date(9999, 12, 31), "check its year"),
        ("!!", None, "give it a letter"),
    ):
        with pytest.raises(InputError, match=problem):
            copy_course(assignment, suffix, first_day, None)
    assert League.objects.count() == 4


def test_a_copy_that_ends_before_it_has_its_roster_does_not_release_itself(exam):
    exam.create()
    exam.add_roster()
    [exam.league] = copy_course(exam.league, "B", None, None).leagues
    exam.hand_in("Trial")
    rulings.proceed(exam.league, None)
    exam.play()
    assert (exam.league.state, exam.league.is_sealed) == ("finished", True)


def test_a_final_is_not_seeded_from_last_years_ladder(course):
    course.room.league(name="Open ladder")
    course.room.league(name="Cup", format="knockout", seed_from="open-ladder")
    page = course.browser.post("/leagues/cup/copy/", {"suffix": "2027"}, follow=True).text
    assert "Cup 2027 was seeded from Open ladder" in page
    assert League.objects.get(slug="cup-2027").seed_from is None
