"""The manual's links lead somewhere, and its bots play."""

import re
from pathlib import Path

import pytest
from google.protobuf import json_format

from arena.sdk import Decision
from arena.v1 import bot_pb2
from tests.support.programs import arena_json
from webui.leagues.league_file import LeagueFile
from webui.leagues.spec import LeagueSpec, ListedBot

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def first_block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, anchor)


@pytest.mark.parametrize("page", ["README.md", "docs/sdk.md"])
def test_the_bot_that_a_page_shows_plays(tmp_path, page):
    (tmp_path / "bot.py").write_text(first_block(page, "python"))
    report = arena_json("play", "cassino", tmp_path / "bot.py", "random", "--games", 4)
    assert report["players"][0]["forfeits"] == 0


def test_the_protocol_page_shows_a_request_with_the_right_moves():
    request = json_format.Parse(first_block("docs/protocol.md", "json"), bot_pb2.DecideRequest())
    decision = Decision(request.decisions[0], request.match_id, seconds=1)
    assert tuple(decision.moves) == decision.view.legal_moves().moves


def test_the_training_loop_that_the_manual_shows_finishes_its_game():
    names = {}
    exec(first_block("docs/learning.md", "python"), names)
    assert (names["table"].agents, names["over"]) == ([], True)


def test_the_league_page_shows_a_valid_file_and_names_every_key():
    assert LeagueFile("cup.toml", first_block("docs/leagues.md", "toml").encode()).spec.bots
    text = (ROOT / "docs/leagues.md").read_text()
    keys = {*LeagueSpec.model_fields, *ListedBot.model_fields} - {"bots"}
    assert {key for key in keys if f"`{key}`" not in text} == set()
