"""In this process, on whichever database the tests use."""

import hashlib
import io
import json
import os
import random
import threading
import uuid
from datetime import UTC, datetime, timedelta

import pytest
import zstandard
from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from django.utils import timezone

from arena.errors import InputError
from arena.folders.packing import pack_joined
from tests.releases.shelf import RELEASES
from tests.support.marks import unix_only
from webui.accounts.tokens import create_api_token, user_of_api_token
from webui.leagues.bots.dial_out import bot_with_token
from webui.leagues.models import Bot, League, Match, MatchLog, Ruling, Service, Standing
from webui.leagues.schedule import rulings
from webui.leagues.uploads.builds import claim_build
from webui.leagues.uploads.handing_in import upload_bot
from webui.leagues.uploads.storage import code_of
from workers.backup import restoring, saving, schema
from workers.backup.archive import Archive
from workers.backup.files import back_up_to, restore_from

FIRST_RELEASE = RELEASES[0] / "arena.arenabackup"


@pytest.fixture(autouse=True)
def own_database(transactional_db, tmp_path):
    """A thread of an earlier test may still have the usual file open, which stops a restore."""
    usual = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [copy := str(tmp_path / "own.sqlite3")])
        connection.close()
        connection.settings_dict["NAME"] = copy
    yield
    connection.close()
    connection.settings_dict["NAME"] = usual


@pytest.fixture
def key_file(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    settings.SECRET_KEY_FILE = settings.DATA_DIR / "secret-key"
    settings.SECRET_KEY_FILE.write_text(settings.SECRET_KEY)
    return settings.SECRET_KEY_FILE


@pytest.fixture
def backup(key_file, tmp_path):
    return tmp_path / "arena.arenabackup"


def everything():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


def lines_of(path):
    return zstandard.ZstdDecompressor().stream_reader(path.read_bytes()).read().splitlines(True)


def sealed(lines):
    body = b"".join(lines)
    return zstandard.compress(
        body + b'{"sha256":"%s"}\n' % hashlib.sha256(body).hexdigest().encode()
    )


def with_header(path, **changes):
    first, *rest, _ = lines_of(path)
    header = json.dumps(json.loads(first) | changes, separators=(",", ":"))
    return sealed([header.encode() + b"\n", *rest])


@unix_only
def test_every_row_and_the_key_come_back_exactly(room, backup, key_file, settings):
    league = room.league({"A": "greedy", "B": "random"}, format="round-robin", move_time="33ms")
    room.play(league)
    author = room.user("Zoé")
    api_token, browser = create_api_token(author, 'a "name"\n'), Client()
    browser.force_login(author)
    bot = Bot.objects.create_with_version(name="Heron 🐦")
    bot.owners.add(author)
    league.rulings.create(action="Began")
    rulings.void(league.matches.first(), None, "A dispute")
    Ruling.objects.update(made_at=datetime(2026, 1, 2, 3, 4, 5, 1, UTC))
    League.objects.update(grace=timedelta(days=400, microseconds=999_999))
    Standing.objects.update(rating=0.1 + 0.2, low=-1e-300, high=float("inf"))
    before = everything()

    assert "1 league, 1 account and 1 log" in (said := back_up_to(str(backup)))
    assert "the site's key" in said
    assert backup.stat().st_mode & 0o777 == 0o600
    room.user("Later")
    key_file.write_text("another key")
    restore_from(str(backup), replace=True)

    assert before["leagues.Refit"]
    assert everything() == before | {"leagues.Refit": []}, "the scheduler makes those again"
    voided = league.rulings.get(kind="void").action
    assert (voided.code, voided.params) == ("record-voided", {"number": league.matches.first().pk})
    assert (key_file.read_text(), key_file.stat().st_mode & 0o777) == (settings.SECRET_KEY, 0o600)
    assert (user_of_api_token(api_token), bot_with_token(bot.token)) == (author, bot)
    assert browser.get("/account/").status_code == 200
    assert room.user("Next").pk > author.pk


def test_nothing_comes_back_as_if_it_were_still_running(room, backup):
    league = room.league({"A": "greedy", "B": "random"}, format="round-robin")
    room.tick(league)
    now = timezone.now()
    league.touch(released_at=now - timedelta(days=1))
    Match.objects.update(
        state="running", attempts=3, token=uuid.uuid4(), lease_until=now + timedelta(hours=1)
    )
    Service.objects.create(name="host 1", kind="worker", seen_at=now)
    Bot.objects.update(gateway="gateway:50061", gateway_seen_at=now)
    back_up_to(str(backup))
    restore_from(str(backup), replace=True)

    assert list(Match.objects.values_list("state", "attempts", "token")) == [("queued", 2, None)]
    assert not Service.objects.exists()
    assert set(Bot.objects.values_list("gateway", flat=True)) == {""}
    assert League.objects.get().released_at > now
    assert room.play(league)
    assert MatchLog.objects.count() == 1


def test_others_write_during_a_backup_and_none_of_it_is_in_the_file(room):
    room.league({"A": "greedy"})

    def add_a_league():
        room.league({"B": "random"}, name="Later")
        connection.close()

    class Interrupted(io.BytesIO):
        def write(self, data):
            if writer.ident is None:
                writer.start()
                writer.join(10)
                assert not writer.is_alive()
            return super().write(data)

    writer = threading.Thread(target=add_a_league)
    counts = saving.save(Interrupted())
    assert (counts["leagues.league"], counts["leagues.bot"], League.objects.count()) == (1, 1, 2)


@pytest.mark.slow
def test_code_comes_back_even_if_it_repeats_itself_and_a_build_starts_again(
    room, desk, backup, settings
):
    """Such a ZIP is large, and shrinks to almost nothing in the backup."""
    piece = random.Random(1).randbytes(300_000)
    listing = [("bot.py", len(piece)), *((f"{n}.bin", len(piece)) for n in range(69))]
    code = pack_joined(listing, io.BytesIO(piece * 70), settings.UPLOAD_MB)
    upload = upload_bot(room.user("ann"), "Heron", lambda: code, [room.league()])
    claim_build(upload.pk)
    back_up_to(str(backup))
    restore_from(str(backup), replace=True)
    upload.refresh_from_db()
    assert (upload.state, code_of(upload).read() == code.data) == ("queued", True)


@pytest.mark.slow
def test_a_backup_from_before_a_migration_is_migrated(key_file, backup):
    restore_from(str(FIRST_RELEASE), replace=True)
    latest = schema.applied_migrations()
    earlier = [each for each in latest if each[0] != "leagues" or each[1].startswith("0001")]
    with connection.constraint_checks_disabled():
        MigrationExecutor(connection).migrate([("leagues", "0001_initial")])
    back_up_to(str(backup))
    assert schema.applied_migrations() == earlier
    restore_from(str(backup), replace=True)
    assert schema.applied_migrations() == latest
    assert set(League.objects.values_list("lost_connections_per_day", flat=True)) == {0}
    assert set(MatchLog.objects.values_list("pruned", flat=True)) == {False}


def test_no_cut_and_no_changed_byte_passes_for_another_backup():
    whole = FIRST_RELEASE.read_bytes()
    records = list(Archive("it", io.BytesIO(whole)).records())
    for place in [*range(0, len(whole), 151), len(whole) - 1]:
        with pytest.raises(InputError, match="damaged"):
            Archive("it", io.BytesIO(whole[:place]))
        changed = whole[:place] + bytes([whole[place] ^ 0x10]) + whole[place + 1 :]
        try:
            archive = Archive("it", io.BytesIO(changed))
        except InputError:
            continue
        assert list(archive.records()) == records


def test_a_refused_restore_changes_nothing(room, backup, key_file, monkeypatch):
    room.league({"A": "greedy"})
    lines, whole = lines_of(FIRST_RELEASE), FIRST_RELEASE.read_bytes()
    first_user = next(n for n, line in enumerate(lines) if b'"accounts.user"' in line) + 1
    refusals = [
        (b"", "is not a backup"),
        (b'name = "Cup"\n', "is not a backup"),
        (zstandard.compress(b'{"other":1}\n'), "is not a backup"),
        (zstandard.compress(b"".join(lines[:-1])), "damaged or cut short"),
        (with_header(FIRST_RELEASE, **{"card-arena-backup": 2}), "upgrade Card Arena"),
        (with_header(FIRST_RELEASE, migrations=[["leagues", "9999_new"]]), "upgrade Card Arena"),
        (sealed([*lines[:first_user], *lines[first_user + 1 : -1]]), "cannot take references"),
    ]
    before = everything(), key_file.read_text()
    for data, cause in refusals:
        backup.write_bytes(data)
        with pytest.raises(InputError, match=cause):
            restore_from(str(backup), replace=True)
    backup.write_bytes(whole)
    with pytest.raises(InputError, match="add --replace"):
        restore_from(str(backup), replace=False)
    monkeypatch.setenv("ARENA_SECRET_KEY", key_file.read_text())
    with pytest.raises(InputError, match="ARENA_SECRET_KEY is not the backup's key"):
        restore_from(str(backup), replace=True)
    assert (everything(), key_file.read_text()) == before
    assert list(key_file.parent.iterdir()) == [key_file]


def test_a_restore_is_refused_while_the_database_is_in_use(key_file, monkeypatch):
    monkeypatch.setattr(restoring, "PATIENCE", 0.05)
    other = connection.copy()
    try:
        other.introspection.table_names()
        with pytest.raises(InputError, match="the arena is running"):
            restore_from(str(FIRST_RELEASE), replace=True)
    finally:
        other.close()


def test_a_backup_replaces_only_a_backup_and_only_once_it_is_whole(backup, key_file, monkeypatch):
    with pytest.raises(InputError, match="is not a backup"):
        back_up_to(str(key_file))
    with pytest.raises(InputError, match="cannot write"):
        back_up_to(str(backup.with_name("missing") / "file"))
    backup.write_bytes(FIRST_RELEASE.read_bytes())

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="No space left"):
        back_up_to(str(backup))
    assert backup.read_bytes() == FIRST_RELEASE.read_bytes()
    assert list(backup.parent.glob("*.part")) == []
