"""A course that 0.1.0 ran, with a roster and rulings, keeps its standings and its marks."""

import csv
import json
import shutil
import sqlite3
import subprocess
import sys
import urllib.request
from contextlib import closing

import pytest

from tests.releases.course import TEACHERS_TOKEN
from tests.releases.shelf import SHELF, as_far_as
from tests.releases.surface import ROOT
from tests.support.bots import ScriptedBot
from tests.support.programs import arena, eventually

COURSE = SHELF / "course-0.1.0"


@pytest.fixture
def folder(tmp_path):
    shutil.unpack_archive(COURSE / "data.zip", tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture(params=["data folder", "backup", "postgres"])
def opened(request, tmp_path, monkeypatch):
    if request.param == "data folder":
        return request.getfixturevalue("folder")
    if request.param == "postgres":
        monkeypatch.setenv("ARENA_DATABASE_URL", request.getfixturevalue("postgres_url"))
    done = arena("restore", COURSE / "arena.arenabackup", "--data", tmp_path / "data")
    assert done.returncode == 0, done.stderr
    return tmp_path / "data"


def read(contents):
    """Each database lists a bot's opponents in an order of its own."""

    def in_order(row):
        row.get("versus", []).sort(key=lambda each: each["bot_id"])
        return row

    return json.loads(contents, object_hook=in_order)


@pytest.mark.slow
def test_it_opens_with_the_same_standings_and_marks(opened, tmp_path):
    opening = [sys.executable, "-m", "tests.releases.course", opened]
    now = read(subprocess.check_output(opening, cwd=ROOT, timeout=120))
    then = read((COURSE / "contents.json").read_bytes())
    assert as_far_as(now, then) == then
    arena("league", "export", "marks", "--data", opened, "--out", tmp_path)
    assert (tmp_path / "grades.csv").read_bytes() == (COURSE / "grades.csv").read_bytes()


@pytest.mark.slow
def test_the_upgrade_says_who_loses_access_and_the_audit_where_todays_rules_differ(folder):
    audit = arena("league", "audit", "marks", "--data", folder)
    assert audit.returncode == 0
    assert "\"Winner's bot\": points is 87.5; today's rules give 43.75" in audit.stdout
    assert [line.partition("the account ")[2] for line in audit.stderr.splitlines()] == [
        f'"{name}" is not on the roster of {slug}: it can no longer see the league'
        for slug in ("practice", "marks")
        for name in ("removed", "unlinked")
    ]


@pytest.mark.slow
def test_the_teacher_can_undo_its_rulings_and_start_its_final(folder, start_arena, serve):
    said = "the bot failed every trial move: it said KeyError: 'secret'. Try it with: arena play"
    with closing(sqlite3.connect(folder / "arena.sqlite3")) as database, database:
        ours = serve(ScriptedBot()).endpoint
        database.execute("UPDATE leagues_bot SET endpoint = ? WHERE endpoint != ''", [ours])
        database.execute(
            "UPDATE leagues_bot SET paused_at = '2026-01-01', probe_at = '2999-01-01', "
            "paused_reason = ? WHERE name LIKE 'Winner%'",
            [said],
        )
    running = start_arena()

    def as_teacher(route, body=None):
        headers = {"Authorization": f"Bearer {TEACHERS_TOKEN}"}
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{running.url}/api/v1/{route}", data, headers)
        return running.open(request).decode("utf-8-sig")

    def lines(slug):
        return json.loads(as_teacher(f"leagues/{slug}/record"))["items"]

    winner = as_teacher("bots/6")
    assert "failed every trial move" in winner
    assert "KeyError" not in winner

    for line in lines("marks"):
        if line["action"].startswith(("Voided", "Disqualified")):
            as_teacher(f"leagues/marks/record/{line['id']}/undo", {"reason": "On appeal"})
    rows = csv.DictReader(as_teacher("leagues/marks/grades.csv").splitlines())
    grades = {row["name"]: (row["status"], row["games"]) for row in rows}
    assert (grades["Winner"], grades["Cheat"]) == (("ranked", "16"), ("ranked", "16"))

    as_teacher("leagues/final/start", {})
    assert {line["action"] for line in lines("final")} == {
        "Started the league",
        "Passed over Removed's bot",
        "Passed over Unlinked's bot",
    }
    table = eventually(lambda: json.loads(as_teacher("leagues/final/standings"))["items"])
    assert len(table) == 4
