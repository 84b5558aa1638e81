from datetime import timedelta

import pytest
from django.utils import timezone

from arena.errors import InputError
from tests.support.uploads import BOT
from webui.leagues.lifecycle.archiving import archive, bring_back
from webui.leagues.matches.challenges import challenge
from webui.leagues.members import leaving
from webui.leagues.models import HandIn
from webui.leagues.schedule import rulings
from webui.leagues.schedule.extensions import extend
from webui.leagues.schedule.undoing import undo

BOTS = {"A": "greedy", "B": "random"}


def test_it_leaves_the_front_page_and_the_pickers_for_a_list_of_its_own(room, client):
    league, hidden = room.league(BOTS, name="Old cup"), room.league(name="Class", access="private")
    room.play(league)
    client.force_login(room.user("author"))
    pages = ["/", "/submit/", "/games/cassino/", "/showcase/", "/api/v1/leagues", "/write-a-bot/"]
    lists = ["/archive/", "/api/v1/leagues?archived=true"]

    def naming_it():
        texts = {page: client.get(page).text for page in pages + lists}
        assert all("/leagues/class/" not in text for text in texts.values())
        return [page for page, text in texts.items() if "old-cup" in text or "Old cup" in text]

    assert (naming_it(), "/archive/" in client.get("/").text) == (pages, False)
    for each in (league, league, hidden):
        archive(each, None)
    assert (naming_it(), "/archive/" in client.get("/").text) == (lists, True)
    assert "This league is archived" in client.get("/leagues/old-cup/").text
    assert league.rulings.count() == 1


def test_it_plays_nothing_until_it_is_brought_back(room):
    league = room.league(BOTS, format="round-robin")
    room.tick(league)
    archive(league, None)
    room.tick(league)
    assert (room.work(), league.matches.get().state) == ([], "queued")
    bring_back(league, None)
    room.play(league)
    assert league.state == "finished"


def test_it_takes_no_entry_challenge_ruling_or_setting(course):
    league = course.practice
    course.enter(league, "Ann", "Bo")
    course.room.play(league)
    archive(league, course.teacher)
    ann, bo, match = course.bots["Ann"], course.bots["Bo"], league.matches.first()
    for refused in (
        lambda: course.enter(league, "Cy"),
        lambda: challenge(ann, league, [bo]),
        lambda: rulings.void(match, None, "Why not"),
        lambda: rulings.disqualify(ann.entries.get(), None, "Why not"),
        lambda: course.edit(league, precision=3),
    ):
        with pytest.raises(InputError, match="Practice is archived: bring it back first"):
            refused()
    assert "is archived: bring" in course.browser.post("/leagues/practice/pause/", follow=True).text
    league.refresh_from_db()
    assert (league.paused, league.precision, league.matches.filter(void=True).count()) == (
        False,
        25,
        0,
    )
    assert ann.entries.get().is_active


def test_its_roster_can_still_be_changed_for_the_leagues_that_share_it(course):
    other = course.league("Second term")
    archive(course.practice, None)
    leaving.remove_member(course.member("Ann"))
    assert not course.sees("Ann", other)
    undo(course.practice.rulings.get(kind="remove"), None, "A mistake")
    assert course.sees("Ann", other)


def test_an_archived_assignment_takes_no_hand_in_and_no_extension(exam):
    league, ladder = exam.create(), exam.room.league()
    exam.add_roster()
    author = exam.room.user("author")
    exam.desk.ready(author, "Heron", league, ladder)
    archive(league, None)
    exam.desk.upload(author, "Heron", ladder, text=f"{BOT}# better\n")
    with pytest.raises(InputError, match="is archived"):
        exam.desk.upload(author, "Heron", league, text=f"{BOT}# best\n")
    with pytest.raises(InputError, match="is archived"):
        extend(league, league.roster.get(), timezone.now() + timedelta(days=1), None, "")
    assert (HandIn.objects.count(), league.extensions.count()) == (1, 0)
