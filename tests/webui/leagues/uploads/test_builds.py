"""Whose build goes next, and how builds and matches share the runners' cores."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.support.uploads import BOT
from webui.leagues.matches.leases import startable
from webui.leagues.models import League, Match, Upload
from webui.leagues.uploads import builds, runners
from workers.tasks import referee


@pytest.fixture
def ladder(room):
    return room.league({"Greedy": "greedy", "Random": "random"})


def test_owners_take_turns(room, desk, ladder):
    ann, bo = room.user("ann"), room.user("bo")
    anns = [desk.upload(ann, "Heron", text=f"# {number}") for number in range(3)]
    bos = desk.upload(bo, "Pike")
    lease = builds.claim_build(anns[0].pk)
    assert builds.claim_build(anns[0].pk) is None
    assert builds.in_turn() == [bos.pk]
    lease.refuse("it failed", "")
    assert builds.in_turn() == [bos.pk, anns[1].pk]


def test_a_build_whose_worker_is_lost_is_made_again_and_has_one_verdict(room, desk, ladder):
    upload = desk.upload(room.user("ann"), "Heron")
    lost = builds.claim_build(upload.pk)
    Upload.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
    desk.accept(upload)
    lost.refuse("too late", "")
    assert Upload.objects.get().state == "ready"


def test_builds_go_ahead_of_matches_and_each_holds_a_core(room, desk, ladder):
    house = [entry.bot_id for entry in ladder.entries.all()]
    ours = [desk.ready(room.user(name), name).version.bot_id for name in "abc"]
    tables = [*([bot, house[0]] for bot in ours), house]
    *uploaded, of_the_house = [match.pk for match in Match.objects.queue_all(ladder, tables)]
    assert startable(League.objects.all()) == [*uploaded[:2], of_the_house]
    desk.upload(room.user("d"), "d")
    assert startable(League.objects.all()) == [uploaded[0], of_the_house]


def test_with_no_runner_a_ladder_goes_on_without_its_uploads(room, desk, ladder, client):
    upload = desk.ready(room.user("ann"), "Heron")
    waiting = Match.objects.queue(ladder, [upload.version.bot_id, ladder.listed_bots.first().pk])
    assert referee(waiting.pk) is False, "this worker has no runner"
    runners.note_broken("the runner has lost its container engine")
    assert set(room.play(ladder)) == {"Greedy", "Random"}
    waiting.refresh_from_db()
    assert (waiting.state, waiting.attempts) == ("cancelled", 0)
    client.force_login(room.user("teacher", is_organiser=True))
    status = client.get("/status/").text
    assert "No runner is working" in status
    assert "The runner has lost its container engine" in status
    assert 'arena_services{kind="runner"} 0' in client.get("/metrics").text


def test_an_arena_with_no_uploads_misses_no_runner_and_says_how_to_get_one(room, client):
    client.force_login(room.user("teacher", is_organiser=True))
    assert 'kind="runner"' not in client.get("/metrics").text
    for path in ("/status/", "/submit/", "/upload/", "/runtimes/"):
        page = client.get(path).text
        assert "arena up --uploads" in page
        assert "No runner is working" not in page


def test_a_warning_of_the_trial_is_on_the_versions_page_and_the_assignments(assignment, client):
    assignment.create("Ada")
    upload = assignment.desk.accept(assignment.upload("Ada"), warning="it limps")
    client.force_login(assignment.users["Ada"])
    for path in (upload.get_absolute_url(), "/leagues/exam/assignment/"):
        assert "Version 1 runs, but it limps." in client.get(path).text


def test_with_the_forms_own_ticks_a_new_bot_enters_only_the_ladders_that_it_plays(
    room, desk, ladder, client
):
    room.league(name="Toads", game="crapaud")
    client.force_login(room.user("ann"))
    file = SimpleUploadedFile("bot.py", BOT.encode())
    client.post("/upload/", {"name": "Heron", "leagues": ["cup", "toads"], "file": file})
    upload = desk.accept(Upload.objects.get(), games=("cassino",))
    assert [entry.league for entry in upload.version.bot.entries.all()] == [ladder]
