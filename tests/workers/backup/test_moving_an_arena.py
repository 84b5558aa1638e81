"""The commands themselves, between real databases."""

import json
import os
import subprocess

import psycopg
import pytest
import zstandard

from tests.support.arenas import league_file
from tests.support.programs import ARENA, arena, eventually, refusal

pytestmark = pytest.mark.slow

ENDLESS = league_file(
    {"Greedy": "greedy", "Random": "random", "Other": "random"},
    format="ladder",
    precision=1,
    matches_per_version=1000,
)


def tables(backup):
    """Each model's rows, as the file has them."""
    text = zstandard.ZstdDecompressor().stream_reader(backup).read()
    header, *records, _ = map(json.loads, text.splitlines())
    found = {"key": header["key"]}
    for record in records:
        if isinstance(record, dict):
            fields, rows = record["fields"], found.setdefault(record["model"], [])
        else:
            rows.append(dict(zip(fields, record, strict=True)))
    return found


def run(*arguments, **options):
    done = subprocess.run([*ARENA, *arguments], capture_output=True, timeout=120, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_backup_taken_during_play_goes_to_postgresql_and_back(
    start_arena, postgres_url, tmp_path
):
    playing = start_arena(league=ENDLESS)
    eventually(lambda: len(playing.matches("cup", "done")) >= 5 and playing.leaders("cup"))
    served = {
        match["id"]: playing.download(f"/api/v1/matches/{match['id']}/log")
        for match in playing.matches("cup", "done")
    }
    first = tmp_path / "first.arenabackup"
    run("backup", first, "--data", playing.data)
    assert "is running" in refusal(arena("restore", first, "--data", playing.data, "--replace"))
    taken = tables(first.read_bytes())
    assert len(playing.matches("cup", "done")) > len(taken["leagues.matchlog"]) >= len(served)
    playing.stop()
    assert playing.errors() == ""

    on_postgres = {"env": os.environ | {"ARENA_DATABASE_URL": postgres_url}, "cwd": tmp_path}
    with psycopg.connect(postgres_url) as database:
        database.execute("CREATE TABLE not_ours AS SELECT 1")
    run("restore", "-", input=first.read_bytes(), **on_postgres)
    second = run("backup", "-", **on_postgres)
    with psycopg.connect(postgres_url) as database:
        assert database.execute("SELECT * FROM not_ours").fetchall() == [(1,)]
        logs = dict(database.execute("SELECT match_id, data FROM leagues_matchlog"))
    assert served.items() <= logs.items()

    run("restore", "-", "--data", playing.data, "--replace", input=second)
    back = tables(run("backup", "-", "--data", playing.data))
    assert back == tables(second)
    for kept in ("key", "leagues.standing", "leagues.matchlog", "leagues.participation"):
        assert back[kept] == taken[kept] != []
    states = [match["state"] for match in back["leagues.match"]]
    assert (states.count("done"), "running" in states) == (len(logs), False)

    resumed = start_arena(ARENA_DATABASE_URL=postgres_url)
    newest = max(match["id"] for match in back["leagues.match"])
    eventually(lambda: any(match["id"] > newest for match in resumed.matches("cup", "done")))
    assert resumed.errors() == ""
