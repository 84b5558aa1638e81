"""What follows when somebody leaves the roster, or their account does."""

import pytest
from django.test import Client

from arena.errors import InputError
from tests.support.classes import no_moves
from webui.leagues.bots import owning
from webui.leagues.matches import challenges
from webui.leagues.members import leaving, roster
from webui.leagues.schedule import rulings, undoing

ways_out = pytest.mark.parametrize("leave", [leaving.remove_member, leaving.reissue_link])


def undo(course):
    undoing.undo(course.practice.rulings.exclude(kind="").latest("pk"), None, "By mistake")


@ways_out
def test_access_ends_at_once_in_every_league_of_the_roster_until_that_is_undone(
    room, course, leave
):
    course.enter(course.practice, "Ann", "Bo")
    cup = course.tournament("gauntlet", ["Ann"])
    room.tick(course.practice)
    leave(course.member("Ann"))
    room.play(cup)
    room.play(course.practice)
    assert [course.sees("Ann", league) for league in (course.practice, cup)] == [False, False]
    assert not course.bots["Ann"].participations.exclude(version=None)
    with pytest.raises(InputError, match="is not in Practice"):
        challenges.challenge(course.bots["Bo"], course.practice, [course.bots["Ann"]])
    assert "shut out: ann." in course.browser.get("/leagues/cup/organise/").text

    undo(course)
    room.play(cup)
    assert course.sees("Ann", cup)
    assert course.grades(cup) == {"Ann": ("100.0", "ranked")}


@pytest.mark.parametrize("closed_first", [True, False])
@pytest.mark.parametrize("shares", ["practice", None])
def test_a_final_passes_over_a_member_who_was_taken_off(room, course, closed_first, shares):
    course.enter(course.practice, "Ann", "Bo", "Cy")
    course.scripts["Bo"].answer = course.scripts["Cy"].answer = no_moves
    assert room.play(course.practice)[0] == "Ann"
    if closed_first:
        course.close(course.practice)
    leaving.remove_member(course.member("Ann"))
    seeding = {"seed_from": "practice", "qualifiers": 2, "roster_from": shares}
    final = course.league("Final", format="knockout", start="manual", **seeding)
    rulings.proceed(final, None)
    assert sorted(room.play(final)) == ["Bo", "Cy"]
    assert final.rulings.get(automatic=True).action == "Passed over Ann"
    assert (course.sees("Ann", final), course.sees("Bo", final)) == (False, True)


def test_a_bot_whose_owner_was_taken_off_loses_its_rank_on_an_open_ladder(room, course):
    course.enter(course.practice, "Ann", "Bo")
    room.play(course.practice)
    leaving.remove_member(course.member("Ann"))
    room.play(course.practice)
    assert [
        (row["bot"], row["rank"], row["status"]) for row in course.standings(course.practice)
    ] == [
        ("Bo", 1, "ranked"),
        ("Ann", None, "off the roster"),
    ]


def test_a_shared_bot_plays_on_for_the_partner_who_stays(room, course):
    course.enter(course.practice, "Ann", "Cy")
    bot = course.bots["Ann"]
    owning.accept_co_ownership(course.users["Bo"], owning.invite_co_owner(bot))
    page = f"/leagues/practice/roster/{course.member('Bo').pk}/"
    assert "The account bo stops owning Ann." in course.browser.get(page).text
    course.browser.post(f"{page}remove/")
    assert ([owner.username for owner in bot.owners.all()], len(room.play(course.practice))) == (
        ["ann"],
        2,
    )
    undo(course)
    assert bot.owners.count() == 2


@pytest.mark.parametrize(
    ("marks", "graded"), [("member", ["Ann"]), ("account", ["Eve"])], ids=["stay", "follow"]
)
def test_unlinking_asks_first_and_whose_the_marks_are(room, course, marks, graded):
    room.play(cup := course.tournament("gauntlet", ["Ann"]))
    page = f"/leagues/cup/roster/{course.member('Ann').pk}/link/"
    assert "can no longer see Cup" in course.browser.post(page).text
    assert course.member("Ann").user == course.users["Ann"]
    course.browser.post(page, {"marks": marks})
    roster.import_roster(cup, b"name\nEve")
    roster.join(course.users["Ann"], roster.link_token(course.member("Eve")))
    assert course.grades(cup) == dict.fromkeys(graded, ("100.0", "ranked"))
    with pytest.raises(InputError, match="has joined again"):
        undo(course)


def test_an_unlinked_member_keeps_a_rank_on_a_ladder_that_is_still_open(room, course):
    course.enter(course.practice, "Ann", "Bo")
    room.play(course.practice)
    before = course.sheet(course.practice, "grades")
    leaving.reissue_link(course.member("Ann"))
    course.close(course.practice)
    assert course.sheet(course.practice, "grades") == before


def test_listing_a_removed_member_again_gives_back_the_marks_but_not_the_account(room, course):
    room.play(cup := course.tournament("gauntlet", ["Ann"]))
    leaving.remove_member(course.member("Ann"))
    assert course.grades(cup) == {}
    assert roster.import_roster(cup, b"name\nAnn\nBo").added == 1
    assert (course.grades(cup), course.sees("Ann", cup)) == ({"Ann": ("100.0", "ranked")}, False)


def test_a_final_of_a_private_ladder_is_not_made_public_in_silence(course):
    shown = course.browser.get("/new-league/?final-of=practice").context["form"]
    assert (shown["access"].value(), shown["roster_from"].value()) == ("private", "practice")
    typed = {"name": "Final", "game": "cassino", "format": "knockout", "start": "manual"}
    typed |= {"seed_from": "practice", "access": "open"}
    asked = course.browser.post("/new-league/", typed)
    assert asked.context["form"]["access"].value() == "private"
    assert Client().get("/leagues/final/").status_code == 404
    assert not course.practice.finals.exists()
    insisted = course.browser.post("/new-league/", typed | {"warned": "on"}, follow=True)
    assert "anybody can see this league" in insisted.text
    [warning] = course.api.post("/api/v1/leagues", typed, "application/json").json()["warnings"]
    assert warning.startswith('"Practice" is private')
