"""Handing in, extensions, regrades, and what staff upload."""

import pytest

from arena.errors import InputError
from tests.support.courses import CRASHING, GOOD, OTHER, in_hours
from tests.support.uploads import packed
from webui.leagues.bots import entering
from webui.leagues.members.access import readable_record
from webui.leagues.models import Upload
from webui.leagues.schedule import extensions, rulings, undoing
from webui.leagues.standings.audit import discrepancies
from webui.leagues.uploads import handing_in, storage


@pytest.fixture
def course(course, monkeypatch):
    """Against a reference that always forfeits, working code gets 100 and `CRASHING` 50."""
    create, broken = (
        course.create,
        course.room.serve(course.exam.boxes[packed(CRASHING).sha256].script),
    )
    settings = {"bots": {"Reference": broken}, "deals": "fresh"}
    monkeypatch.setattr(
        course, "create", lambda *people, **more: create(*people, **settings | more)
    )
    return course


def undo_the_last(league, kind):
    undoing.undo(league.rulings.filter(kind=kind, undone=False).last(), None, "A mistake")


def test_the_last_good_version_before_the_deadline_is_frozen_however_late_the_start(course):
    course.create("Ada", "Ben", "Cy")
    course.hand_in("Ada", CRASHING)
    good = course.hand_in("Ada", GOOD)
    course.desk.refuse(course.upload("Ada", OTHER))
    course.wait(2)
    for name in ("Ada", "Ben"):
        with pytest.raises(InputError, match=r"deadline of Exam has passed.*ask for an extension"):
            course.upload(name, OTHER)
    assert course.hand_in("Ada", CRASHING, leagues=[]).version.bot.version.number == 1
    course.play()
    assert course.frozen("Ada") == good
    assert course.marks() == {"Ada": 100, "Ben": 0, "Cy": 0}


@pytest.mark.parametrize("verdict", ["ready", "failed", "for another game"])
def test_the_freeze_waits_for_the_verdict_on_an_upload_that_was_in_time(course, verdict):
    league = course.create("Ada")
    first, last = course.hand_in("Ada", GOOD), course.upload("Ada", OTHER)
    course.wait(2)
    course.room.tick(league)
    course.room.work()
    assert (league.matches.get().state, course.marks()) == ("queued", {"Ada": None})
    if verdict == "failed":
        course.desk.refuse(last)
    else:
        course.desk.accept(last, games=["cassino" if verdict == "ready" else "crapaud"])
    league.matches.update(not_before=None)
    course.play()
    assert course.frozen("Ada") == (last if verdict == "ready" else first)
    assert course.marks() == {"Ada": 100}


@pytest.mark.parametrize("had_one", [True, False])
def test_an_upload_counts_from_its_arrival_though_the_marking_ends_while_it_is_checked(
    course, monkeypatch, had_one
):
    league = course.create("Ada", "Ben")
    course.hand_in("Ben")
    if had_one:
        course.hand_in("Ada", CRASHING)

    def slowly():
        league.touch(opens=in_hours(0))
        course.play()
        assert league.state == "finished"
        return packed(GOOD)

    course.desk.accept(handing_in.upload_bot(course.users["Ada"], "Bot of Ada", slowly, [league]))
    assert course.marks() == {"Ada": None, "Ben": 100}
    course.play()
    assert course.marks() == {"Ada": 100, "Ben": 100}


def test_a_ladder_bot_is_handed_in_with_its_last_good_version_beneath_a_pending_one(course):
    league = course.create("Ada")
    ladder = course.room.league(access="private", roster_from="exam")
    good = course.hand_in("Ada", GOOD, [ladder])
    broken = course.upload("Ada", OTHER, [ladder])
    for _ in range(2):
        entering.enter(course.users["Ada"], good.version.bot, league)
    course.desk.refuse(broken)
    work = course.grades()["Ada"].work
    assert (work.hand_in.upload, work.runs, work.problem) == (good, True, "the bot did not start")


def test_what_is_handed_in_is_not_deleted_to_make_room(course, settings):
    course.create("Ada")
    spare, handed_in = course.hand_in("Ada", CRASHING), course.hand_in("Ada", GOOD)
    course.wait(2)
    course.hand_in("Ada", OTHER, leagues=[])
    settings.STORAGE_PER_OWNER_MB = 0
    with pytest.raises(InputError):
        storage.make_room(course.users["Ada"])
    assert list(Upload.objects.filter(source=None)) == [spare]
    assert Upload.objects.get(pk=handed_in.pk).source


def test_an_extension_is_for_the_group_and_holds_up_nobody_else(course):
    league = course.create("Ada:pair", "Ben:Pair", "Cy")
    course.hand_in("Ada", CRASHING)
    course.hand_in("Cy")
    for _ in range(2):
        extensions.extend(league, course.members["Ada"], until := in_hours(5), None, "Ill")
        extensions.extend(league, course.members["Ben"], until, None, "Ill")
    assert league.rulings.count() == 2
    course.wait(2)
    course.play()
    assert (league.state, league.matches.count()) == ("finished", 1)
    assert course.marks() == {"Ada": None, "Ben": None, "Cy": 100}
    with pytest.raises(InputError, match="deadline"):
        course.upload("Cy", OTHER)
    course.desk.accept(course.desk.upload(course.users["Ben"], "Bot of Ada", league, text=OTHER))
    course.wait(4)
    course.play()
    assert course.marks() == {"Ada": 100, "Ben": 100, "Cy": 100}
    assert (league.state, league.matches.count(), discrepancies(league)) == ("finished", 2, [])
    assert not readable_record(course.users["Cy"], league)


@pytest.mark.parametrize(("earlier", "mark"), [(CRASHING, 50), (None, 0)])
def test_an_extension_after_the_marking_can_be_undone_and_given_again(course, earlier, mark):
    league = course.create("Ada", "Ben")
    course.hand_in("Ben")
    if earlier:
        course.hand_in("Ada", earlier)
    course.wait(2)
    course.play()
    for _ in range(2):
        assert course.marks()["Ada"] == mark
        extensions.extend(league, course.members["Ada"], in_hours(1), None, "")
        course.hand_in("Ada", GOOD)
        course.play()
        assert course.marks() == {"Ada": None, "Ben": 100}
        course.wait(2)
        course.play()
        assert course.marks()["Ada"] == 100
        # Or the earlier upload would be in time again.
        course.wait(2)
        undo_the_last(league, "extend")
        course.play()
    assert course.marks()["Ada"] == mark
    assert league.matches.count() == (3 if earlier else 2), "each version had one chance"
    assert discrepancies(league) == []


def test_an_extension_that_could_not_be_used_is_refused(course):
    league = course.create("Ada", closes=in_hours(9))
    member = course.members["Ada"]
    for hours, cure in {-1: "choose a later", 0.5: "choose a later", 10: "closing time"}.items():
        with pytest.raises(InputError, match=cure):
            extensions.extend(league, member, in_hours(hours), None, "")
    with pytest.raises(InputError, match="has no deadline"):
        extensions.extend(course.room.league(roster_from="exam"), member, in_hours(2), None, "")


def test_a_regrade_plays_the_frozen_code_and_can_be_undone(course):
    league = course.create("Ada", "Ben", rounds=2)
    frozen = course.hand_in("Ada", CRASHING)
    course.hand_in("Ben")
    course.wait(2)
    course.play()
    course.hand_in("Ada", OTHER, leagues=[])
    entry, first = league.entries.get(frozen=frozen.pk), league.matches.first()
    rulings.void(first, None, "The machine was ill")
    rulings.regrade(entry, None, "So was this one")
    with pytest.raises(InputError, match="still to be played"):
        rulings.regrade(entry, None, "A double click")
    del course.exam.boxes[frozen.sha256]
    course.play()
    assert course.marks() == {"Ada": 100, "Ben": 100}
    assert set(entry.bot.participations.values_list("version", flat=True)) == {frozen.pk}
    with pytest.raises(InputError, match="first undo “Regraded"):
        undo_the_last(league, "void")
    undo_the_last(league, "regrade")
    undo_the_last(league, "void")
    course.play()
    assert course.marks() == {"Ada": 50, "Ben": 100}


def test_staff_hand_in_after_the_deadline_for_those_with_and_without_an_account(course):
    league = course.create("Ada", "ben:pair", "cy:pair")
    own = course.hand_in("Ada", CRASHING)
    course.wait(2)
    course.play()
    for name in ("Ada", "ben"):
        course.desk.accept(extensions.hand_in_for(league, course.members[name], packed(), None))
        extensions.hand_in_for(league, course.members[name], packed(), None)
    assert league.rulings.filter(kind="hand-in").count() == 2
    course.play()
    assert course.marks() == {"Ada": 100, "ben": 100, "cy": 100}
    assert course.users["Ada"].bots.get().version == own.version, "her ladder bot is as it was"
    course.join("cy")
    assert course.users["cy"].bots.get() == course.grades()["ben"].bot
    for _ in range(2):
        undo_the_last(league, "hand-in")
    course.play()
    assert course.marks() == {"Ada": 50, "ben": 0, "cy": 0}


def test_a_disqualification_that_is_undone_does_not_let_late_code_in(course):
    league = course.create("Ada", "Ben")
    in_time = course.hand_in("Ada", CRASHING)
    course.hand_in("Ben")
    rulings.disqualify(in_time.version.bot.entries.get(), None, "A doubt")
    course.wait(2)
    course.play()
    course.hand_in("Ada", GOOD, leagues=[])
    undo_the_last(league, "disqualify")
    course.play()
    assert course.marks() == {"Ada": 50, "Ben": 100}
