import csv
import json
import os
from pathlib import Path

import pytest

from tests.support.arenas import league_file
from tests.support.marks import thorough
from tests.support.programs import arena, arena_json, refusal

EXAMPLES = sorted((Path(__file__).parents[3] / "examples").glob("*.toml"))
DIES_MIDWAY = (
    "import os\n"
    "def decide(decision):\n"
    "    return os._exit(1) if decision.step > 20 else decision.moves[0]\n"
)
TWO_SLOTS = os.environ | {"ARENA_MATCH_SLOTS": "2"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "form", ["swiss", *map(thorough, ["ladder", "round-robin", "knockout", "gauntlet"])]
)
def test_a_league_runs_to_its_end_with_one_bot_dead_and_one_that_dies(
    tmp_path, dead_bot, serve_file, form
):
    dying, endpoint = serve_file(DIES_MIDWAY)
    bots = {
        "Dead": dead_bot.endpoint,
        "Dying": endpoint,
        "A": "random",
        "B": "random",
        "Greedy": "greedy",
    }
    bots |= {"Reference": "random"} if form == "gauntlet" else {}
    text = league_file(
        bots, format=form, games_per_match=16, grace="1s", bank="1s", matches_per_version=4
    )
    (tmp_path / "cup.toml").write_text(text)
    here = {"cwd": tmp_path, "env": TWO_SLOTS}

    done = arena("league", "run", "cup.toml", "--json", **here)
    assert done.returncode == 0, done.stderr
    standings = json.loads(done.stdout)["standings"]
    assert {"bot", "rating", "low", "high", "games"} <= set(standings[0])
    assert standings[0]["bot"] == "Greedy"
    assert {row["games"] for row in standings if row["bot"] == "Dead"} <= {0}
    assert dying.poll() == 1
    assert "Dead cannot play" in done.stderr
    assert "Traceback" not in done.stderr

    assert arena("league", "audit", "cup", **here).returncode == 0
    assert arena("league", "export", "cup", **here).stdout.split() == [
        *("cup/standings.csv", "cup/results.csv", "cup/logs.zip")
    ]
    rated = {
        row["bot"]: row["rating"]
        for row in arena_json("rate", "cup/results.csv", **here)["standings"]
    }
    assert rated["Greedy"] == pytest.approx(standings[0]["rating"], abs=0.06)


@pytest.mark.slow
def test_apply_says_what_changed_and_how_long_the_league_may_take(tmp_path):
    (tmp_path / "cup.toml").write_text(league_file({"A": "random", "B": "random"}, format="swiss"))
    first = arena("league", "apply", "cup.toml", cwd=tmp_path).stdout
    piped = (tmp_path / "cup.toml").read_text()
    second = arena("league", "apply", "/dev/stdin", cwd=tmp_path, input=piped).stdout
    assert first.startswith("Cup (cup): created.\n1 match in 1 round")
    assert second.startswith("Cup (cup): nothing to change.")

    (tmp_path / "class.csv").write_text("Name;Email\nOne;one@example.org\n")
    links = arena("league", "roster", "cup", "class.csv", cwd=tmp_path).stdout
    (row,) = csv.DictReader(links.lstrip("\ufeff").splitlines())
    assert (row["name"], row["id"], "/join/" in row["link"]) == ("One", "one@example.org", True)
    assert 'did you mean "cup"' in refusal(arena("league", "export", "cuup", cwd=tmp_path))


def test_a_mistake_creates_no_data_folder(tmp_path):
    (tmp_path / "cup.toml").write_text(league_file({}, formt="swiss"))
    assert "cup.toml, line 4" in refusal(arena("league", "run", "cup.toml", cwd=tmp_path))
    assert "there is no arena in" in refusal(arena("league", "export", "cup", cwd=tmp_path))
    assert [path.name for path in tmp_path.iterdir()] == ["cup.toml"]


@pytest.mark.slow
def test_every_example_applies(tmp_path):
    ladders_first = sorted(EXAMPLES, key=lambda path: "seed_from" in path.read_text())
    assert [arena("league", "apply", path, cwd=tmp_path).stderr for path in ladders_first] == [
        *[""] * len(EXAMPLES)
    ]
