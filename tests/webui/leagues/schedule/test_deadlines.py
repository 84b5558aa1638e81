"""Handing in, extensions, regrades, and what staff upload."""

import pytest

from arena.errors import InputError
from tests.support.assignments import CRASHING, GOOD, OTHER, in_hours
from tests.support.uploads import packed
from webui.leagues.bots import entering
from webui.leagues.members.access import readable_record
from webui.leagues.models import League, Upload
from webui.leagues.schedule import extensions, rulings, undoing
from webui.leagues.standings.audit import discrepancies
from webui.leagues.uploads import handing_in, storage
from workers.scheduler import Scheduler


@pytest.fixture
def assignment(assignment, monkeypatch):
    """Against a reference that always forfeits, working code gets 100 and `CRASHING` 50."""
    create, broken = (
        assignment.create,
        assignment.room.serve(assignment.exam.boxes[packed(CRASHING).sha256].script),
    )
    settings = {"bots": {"Reference": broken}, "deals": "fresh"}
    monkeypatch.setattr(
        assignment, "create", lambda *people, **more: create(*people, **settings | more)
    )
    return assignment


def undo_the_last(league, kind):
    undoing.undo(league.rulings.filter(kind=kind, undone=False).last(), None, "A mistake")


def test_the_last_good_version_before_the_deadline_is_frozen_however_late_the_start(assignment):
    assignment.create("Ada", "Ben", "Cy")
    assignment.hand_in("Ada", CRASHING)
    good = assignment.hand_in("Ada", GOOD)
    assignment.desk.refuse(assignment.upload("Ada", OTHER))
    assignment.wait(2)
    for name in ("Ada", "Ben"):
        with pytest.raises(InputError, match=r"deadline of Exam has passed.*ask for an extension"):
            assignment.upload(name, OTHER)
    assert assignment.hand_in("Ada", CRASHING, leagues=[]).version.bot.version.number == 1
    assignment.play()
    assert assignment.frozen("Ada") == good
    assert assignment.marks() == {"Ada": 100, "Ben": 0, "Cy": 0}


@pytest.mark.parametrize("verdict", ["ready", "failed", "for another game"])
def test_the_freeze_waits_for_the_verdict_on_an_upload_that_was_in_time(assignment, verdict):
    league = assignment.create("Ada")
    first, last = assignment.hand_in("Ada", GOOD), assignment.upload("Ada", OTHER)
    assignment.wait(2)
    assignment.room.tick(league)
    assignment.room.work()
    assert (league.matches.get().state, assignment.marks()) == ("queued", {"Ada": None})
    if verdict == "failed":
        assignment.desk.refuse(last)
    else:
        assignment.desk.accept(last, games=["cassino" if verdict == "ready" else "crapaud"])
    league.matches.update(not_before=None)
    assignment.play()
    assert assignment.frozen("Ada") == (last if verdict == "ready" else first)
    assert assignment.marks() == {"Ada": 100}


@pytest.mark.parametrize("had_one", [True, False])
def test_an_upload_counts_from_its_arrival_though_the_marking_ends_while_it_is_checked(
    assignment, monkeypatch, had_one
):
    league = assignment.create("Ada", "Ben")
    assignment.hand_in("Ben")
    if had_one:
        assignment.hand_in("Ada", CRASHING)

    def slowly():
        league.touch(opens=in_hours(0))
        assignment.play()
        assert league.state == "finished"
        return packed(GOOD)

    assignment.desk.accept(
        handing_in.upload_bot(assignment.users["Ada"], "Bot of Ada", slowly, [league])
    )
    assert assignment.marks() == {"Ada": None, "Ben": 100}
    assignment.play()
    assert assignment.marks() == {"Ada": 100, "Ben": 100}


def test_a_ladder_bot_is_handed_in_with_its_last_good_version_beneath_a_pending_one(assignment):
    league = assignment.create("Ada")
    ladder = assignment.room.league(access="private", roster_from="exam")
    good = assignment.hand_in("Ada", GOOD, [ladder])
    broken = assignment.upload("Ada", OTHER, [ladder])
    for _ in range(2):
        entering.enter(assignment.users["Ada"], good.version.bot, league)
    assignment.desk.refuse(broken)
    work = assignment.grades()["Ada"].work
    assert (work.hand_in.upload, work.runs, work.problem) == (good, True, "the bot did not start")


def test_what_is_handed_in_is_not_deleted_to_make_room(assignment, settings):
    assignment.create("Ada")
    spare, handed_in = assignment.hand_in("Ada", CRASHING), assignment.hand_in("Ada", GOOD)
    assignment.wait(2)
    assignment.hand_in("Ada", OTHER, leagues=[])
    settings.STORAGE_PER_OWNER_MB = 0
    with pytest.raises(InputError):
        storage.make_room(assignment.users["Ada"])
    assert list(Upload.objects.filter(source=None)) == [spare]
    assert Upload.objects.get(pk=handed_in.pk).source


def test_an_extension_is_for_the_group_and_holds_up_nobody_else(assignment):
    league = assignment.create("Ada:pair", "Ben:Pair", "Cy")
    assignment.hand_in("Ada", CRASHING)
    assignment.hand_in("Cy")
    for _ in range(2):
        extensions.extend(league, assignment.members["Ada"], until := in_hours(5), None, "Ill")
        extensions.extend(league, assignment.members["Ben"], until, None, "Ill")
    assert league.rulings.count() == 2
    assignment.wait(2)
    assignment.play()
    assert (league.state, league.matches.count()) == ("finished", 1)
    assert assignment.marks() == {"Ada": None, "Ben": None, "Cy": 100}
    with pytest.raises(InputError, match="deadline"):
        assignment.upload("Cy", OTHER)
    assignment.desk.accept(
        assignment.desk.upload(assignment.users["Ben"], "Bot of Ada", league, text=OTHER)
    )
    assignment.wait(4)
    assignment.play()
    assert assignment.marks() == {"Ada": 100, "Ben": 100, "Cy": 100}
    assert (league.state, league.matches.count(), discrepancies(league)) == ("finished", 2, [])
    assert not readable_record(assignment.users["Cy"], league)


@pytest.mark.parametrize(("earlier", "mark"), [(CRASHING, 50), (None, 0)])
def test_an_extension_after_the_marking_can_be_undone_and_given_again(assignment, earlier, mark):
    league = assignment.create("Ada", "Ben")
    assignment.hand_in("Ben")
    if earlier:
        assignment.hand_in("Ada", earlier)
    assignment.wait(2)
    assignment.play()
    for _ in range(2):
        assert assignment.marks()["Ada"] == mark
        extensions.extend(league, assignment.members["Ada"], in_hours(1), None, "")
        assignment.hand_in("Ada", GOOD)
        assignment.play()
        assert assignment.marks() == {"Ada": None, "Ben": 100}
        assignment.wait(2)
        assignment.play()
        assert assignment.marks()["Ada"] == 100
        # Or the earlier upload would be in time again.
        assignment.wait(2)
        undo_the_last(league, "extend")
        assignment.play()
    assert assignment.marks()["Ada"] == mark
    assert league.matches.count() == (3 if earlier else 2), "each version had one chance"
    assert discrepancies(league) == []


def test_no_mark_is_final_between_the_end_of_an_extension_and_the_new_standings(assignment):
    league = assignment.create("Ada", "Ben")
    assignment.desk.refuse(assignment.upload("Ada", OTHER))
    assignment.hand_in("Ben")
    assignment.wait(2)
    assignment.play()
    assert assignment.marks() == {"Ada": 0, "Ben": 100}
    extensions.extend(league, assignment.members["Ada"], in_hours(1), None, "")
    assignment.hand_in("Ada")
    assignment.play()
    assignment.wait(2)
    # The scheduler's turns and the match, with no refit between them.
    scheduler = Scheduler(League.objects.all())
    for step in (scheduler.tend_leagues, scheduler.tend_leagues, assignment.room.work):
        step()
        assert assignment.marks()["Ada"] is None
    assert (league.state, assignment.marks()["Ben"]) == ("running", 100)
    assignment.play()
    assert assignment.marks() == {"Ada": 100, "Ben": 100}


def test_an_extension_that_could_not_be_used_is_refused(assignment):
    league = assignment.create("Ada", closes=in_hours(9))
    member = assignment.members["Ada"]
    for hours, cure in {-1: "choose a later", 0.5: "choose a later", 10: "closing time"}.items():
        with pytest.raises(InputError, match=cure):
            extensions.extend(league, member, in_hours(hours), None, "")
    with pytest.raises(InputError, match="has no deadline"):
        extensions.extend(assignment.room.league(roster_from="exam"), member, in_hours(2), None, "")


def test_a_regrade_plays_the_frozen_code_and_can_be_undone(assignment):
    league = assignment.create("Ada", "Ben", rounds=2)
    frozen = assignment.hand_in("Ada", CRASHING)
    assignment.hand_in("Ben")
    assignment.wait(2)
    assignment.play()
    assignment.hand_in("Ada", OTHER, leagues=[])
    entry, first = league.entries.get(frozen=frozen.pk), league.matches.first()
    rulings.void(first, None, "The machine was ill")
    rulings.regrade(entry, None, "So was this one")
    with pytest.raises(InputError, match="still to be played"):
        rulings.regrade(entry, None, "A double click")
    del assignment.exam.boxes[frozen.sha256]
    assignment.play()
    assert assignment.marks() == {"Ada": 100, "Ben": 100}
    assert set(entry.bot.participations.values_list("version", flat=True)) == {frozen.pk}
    with pytest.raises(InputError, match="first undo “Regraded"):
        undo_the_last(league, "void")
    undo_the_last(league, "regrade")
    undo_the_last(league, "void")
    assignment.play()
    assert assignment.marks() == {"Ada": 50, "Ben": 100}


def test_staff_hand_in_after_the_deadline_for_those_with_and_without_an_account(assignment):
    league = assignment.create("Ada", "ben:pair", "cy:pair")
    own = assignment.hand_in("Ada", CRASHING)
    assignment.wait(2)
    assignment.play()
    for name in ("Ada", "ben"):
        assignment.desk.accept(
            extensions.hand_in_for(league, assignment.members[name], packed(), None)
        )
        extensions.hand_in_for(league, assignment.members[name], packed(), None)
    assert league.rulings.filter(kind="hand-in").count() == 2
    assignment.play()
    assert assignment.marks() == {"Ada": 100, "ben": 100, "cy": 100}
    assert assignment.users["Ada"].bots.get().version == own.version, "her ladder bot is as it was"
    assignment.join("cy")
    assert assignment.users["cy"].bots.get() == assignment.grades()["ben"].bot
    for _ in range(2):
        undo_the_last(league, "hand-in")
    assignment.play()
    assert assignment.marks() == {"Ada": 50, "ben": 0, "cy": 0}


def test_a_disqualification_that_is_undone_does_not_let_late_code_in(assignment):
    league = assignment.create("Ada", "Ben")
    in_time = assignment.hand_in("Ada", CRASHING)
    assignment.hand_in("Ben")
    rulings.disqualify(in_time.version.bot.entries.get(), None, "A doubt")
    assignment.wait(2)
    assignment.play()
    assignment.hand_in("Ada", GOOD, leagues=[])
    undo_the_last(league, "disqualify")
    assignment.play()
    assert assignment.marks() == {"Ada": 50, "Ben": 100}
