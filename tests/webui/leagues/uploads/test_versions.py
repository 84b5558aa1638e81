"""Which of a bot's uploads plays, on a ladder and in a tournament."""

import base64
import random

import pytest

from arena.errors import InputError
from tests.support.bots import ScriptedBot
from tests.support.uploads import BOT
from webui.guards.limits import UPLOADS
from webui.leagues.bots import entering, owning, presence
from webui.leagues.bots.readiness import Readiness
from webui.leagues.matches.leases import claim, startable
from webui.leagues.matches.roll_call import UploadedBot, call_roll
from webui.leagues.models import Bot, League, Source, Upload
from webui.leagues.schedule import rulings
from webui.leagues.uploads import handing_in, runners


@pytest.fixture
def ladder(room):
    return room.league({"Greedy": "greedy"}, name="Ladder")


@pytest.fixture
def ann(room):
    return room.user("ann")


def playing(name="Heron"):
    bot = Bot.objects.get(name=name)
    return None if bot.paused_at else bot.version.number


def test_a_version_plays_once_it_is_ready_and_one_that_fails_leaves_the_last(desk, ann, ladder):
    first = desk.upload(ann, "Heron", ladder)
    assert playing() is None
    desk.accept(first)
    second = desk.upload(ann, "heron", text="broken")
    assert (second.version.number, playing()) == (2, 1)
    desk.refuse(second)
    assert playing() == 1
    desk.ready(ann, "Heron", text="mended")
    assert playing() == 3


def test_the_same_files_are_the_same_version(desk, ann, ladder):
    first = desk.upload(ann, "Heron", ladder)
    assert desk.upload(ann, "Heron", ladder) == first
    desk.refuse(first)
    again = desk.upload(ann, "Heron")
    assert (again, again.state, again.output) == (first, "queued", "")
    desk.accept(again)
    desk.ready(ann, "Heron", text="other")
    assert (desk.upload(ann, "Heron").state, playing()) == ("ready", 1)


def test_going_back_while_a_later_upload_is_built_is_not_overruled_by_it(desk, ann, ladder):
    first = desk.ready(ann, "Heron", ladder)
    second = desk.upload(ann, "Heron", text="second")
    with pytest.raises(InputError, match="not passed its trial"):
        handing_in.go_back(second)
    handing_in.go_back(first)
    desk.accept(second)
    assert playing() == 1


def test_a_bot_changes_to_uploaded_and_back_and_keeps_its_name(room, desk, ann, ladder, serve):
    bot = room.enter(ann, "Heron", ladder)
    upload = desk.upload(ann, "Heron")
    assert Bot.objects.get(pk=bot.pk).endpoint == bot.endpoint
    desk.accept(upload)
    presence.note_contact(bot, presence.attempt_contact(bot))
    assert (bot.uploaded, bot.endpoint, bot.version) == (True, "", upload.version)
    assert presence.take_bots_to_probe(League.objects.all(), 10) == []

    late = desk.upload(ann, "Heron", text="late")
    owning.change_endpoint(bot, serve(ScriptedBot(claim_code=ann.claim_code)).endpoint, ann)
    desk.accept(late)
    bot.refresh_from_db()
    assert (bot.uploaded, bot.version.number, playing()) == (False, 4, 4)

    handing_in.go_back(upload)
    owning.dial_out_instead(bot)
    assert (bot.dials_out, playing(), owning.dial_out_token(bot)) == (True, None, bot.token)
    assert ladder.entries.filter(bot=bot).count() == 1


def test_a_bot_that_names_no_league_enters_the_ladders_that_it_plays(room, desk, ann, ladder):
    other = room.league(name="Other", game="crapaud")
    upload = desk.accept(desk.upload(ann, "Heron"), games=["crapaud"])
    assert [entry.league for entry in upload.version.bot.entries.all()] == [other]
    with pytest.raises(InputError, match="does not play cassino"):
        entering.enter(ann, upload.version.bot, ladder)


def test_a_bot_that_names_no_game_stays_out_of_a_plugins_ladder(room, desk, ann, ladder, plugins):
    plugins.write()
    room.league(name="Swap", game="swap")
    upload = desk.accept(desk.upload(ann, "Heron"))
    assert [entry.league for entry in upload.version.bot.entries.all()] == [ladder]


def test_a_refused_upload_leaves_nothing_behind(room, desk, ann, ladder):
    with pytest.raises(InputError, match="already has a bot called"):
        desk.upload(ann, "Greedy", ladder)
    runners.forget_runners()
    with pytest.raises(InputError, match="takes no uploads"):
        desk.upload(ann, "Heron", ladder)
    assert (ann.bots.count(), Source.objects.count()) == (0, 0)


def test_an_owner_builds_only_so_often(desk, ann, ladder, monkeypatch):
    monkeypatch.setattr(UPLOADS, "most", 1)
    desk.upload(ann, "Heron", ladder)
    with pytest.raises(InputError, match="uploaded too often: try again in 60 minutes"):
        desk.upload(ann, "Heron", text="again")


def test_old_code_makes_room_but_never_what_plays_or_was_frozen(room, desk, ann, ladder, settings):
    def heavy(number):
        return base64.b64encode(random.Random(number).randbytes(300_000)).decode()

    settings.STORAGE_PER_OWNER_MB = 1
    cup = room.league({"Greedy": "greedy"}, format="round-robin", start="manual")
    desk.ready(ann, "Heron", ladder, cup, text=heavy(1))
    rulings.proceed(cup, None)
    second, *_ = [desk.ready(ann, "Heron", text=heavy(number)) for number in (2, 3, 4)]
    kept = Upload.objects.exclude(source=None).order_by("pk")
    assert ([each.version.number for each in kept], Source.objects.count()) == ([1, 3, 4], 3)
    with pytest.raises(InputError, match="was deleted to make room"):
        handing_in.go_back(second)
    desk.upload(ann, "Pike", ladder, text=heavy(5))
    with pytest.raises(InputError, match="over 1 MB: retire one"):
        desk.upload(ann, "Newt", ladder, text=heavy(6))


@pytest.fixture
def cup(room):
    settings = {"format": "gauntlet", "entries": "uploaded", "start": "manual"}
    return room.league({"Reference": "greedy"}, **settings)


def roll_call(room, league):
    """The hash of the code that is seated, or else the match's remark."""
    room.tick(league)
    match = league.matches.get()
    league.matches.update(not_before=None)
    if seated := call_roll(claim(match.pk)):
        return next(bot.code.sha256 for bot in seated[1] if isinstance(bot, UploadedBot))
    match.refresh_from_db()
    return match.remark


def test_a_tournament_keeps_the_code_that_it_froze_whatever_the_bot_becomes(room, desk, ann, cup):
    frozen = desk.ready(ann, "Heron", cup)
    rulings.proceed(cup, None)
    desk.ready(ann, "Heron", text="too late")
    assert roll_call(room, cup) == frozen.sha256
    cup.matches.update(state="queued")
    owning.dial_out_instead(frozen.version.bot)
    assert roll_call(room, cup) == frozen.sha256


@pytest.mark.parametrize("works", [True, False])
def test_a_tournament_waits_for_the_verdict_on_an_upload_in_time(room, desk, ann, cup, works):
    earlier = desk.ready(ann, "Heron", cup)
    in_time = desk.upload(ann, "Heron", text="in time")
    rulings.proceed(cup, None)
    assert roll_call(room, cup) == "Waiting for the upload of Heron to be tried."
    too_late = desk.upload(ann, "Heron", text="too late")
    (desk.accept if works else desk.refuse)(in_time)
    desk.accept(too_late)
    assert roll_call(room, cup) == (in_time if works else earlier).sha256


def test_a_bot_with_nothing_that_worked_at_the_start_is_absent_at_once(room, desk, ann, cup):
    desk.refuse(desk.upload(ann, "Heron", cup))
    rulings.proceed(cup, None)
    desk.ready(ann, "Heron", text="too late")
    assert roll_call(room, cup) == "Heron did not play."
    entry = cup.entries.get(reference=False)
    assert "no version that worked" in Readiness([entry.bot]).obstacle(entry)


def test_a_league_of_uploads_takes_no_other_bot(room, desk, ann, ladder):
    cup = room.league({"Greedy": "greedy"}, format="swiss", entries="uploaded", start="manual")
    with pytest.raises(InputError, match="only uploaded bots"):
        entering.submit_bot(ann, "Pike", None, [cup])
    bot = room.enter(ann, "Heron", ladder)
    with pytest.raises(InputError, match="only uploaded bots"):
        entering.enter(ann, bot, cup)
    desk.ready(ann, "Heron", cup)
    owning.dial_out_instead(bot)
    rulings.proceed(cup, None)
    desk.ready(ann, "Heron", text=BOT + "# too late")
    assert roll_call(room, cup) == "Heron did not play."
    assert startable(League.objects.filter(pk=cup.pk)) == []


def test_an_assignment_keeps_what_was_handed_in_though_the_bot_dials_out(room, desk, ann, cup):
    handed_in = desk.ready(ann, "Heron", cup)
    owning.dial_out_instead(handed_in.version.bot)
    rulings.proceed(cup, None)
    assert roll_call(room, cup) == handed_in.sha256
