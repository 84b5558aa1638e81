"""The manual's links lead somewhere, and its bots play."""

import json
import re
import textwrap
from dataclasses import fields

import pytest
from google.protobuf import json_format

from arena.experiments import start
from arena.folders.lines import encode_line
from arena.folders.manifest import KEYS
from arena.games import GAMES
from arena.games.cassino import Cassino, variants
from arena.games.game import Seating
from arena.plugin.testing import check_game
from arena.sdk import CassinoMove, CassinoView, CrapaudMove, CrapaudView, Decision
from arena.sdk.learn import encode
from arena.v1 import bot_pb2
from tests.releases.surface import PLUGIN_NAMES
from tests.support.games import random_play
from tests.support.manual import PAGES, ROOT, blocks, read
from tests.support.programs import arena_json, require
from webui.leagues.config.league_file import LeagueFile
from webui.leagues.config.spec import LeagueSpec, ListedBot


def first_block(page, language):
    return blocks(page, language)[0]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, anchor)


@pytest.mark.parametrize("page", ["README.md", "docs/author/python.md"])
def test_the_bot_that_a_page_shows_plays(tmp_path, page):
    (tmp_path / "bot.py").write_text(first_block(page, "python"))
    report = arena_json("play", "cassino", tmp_path / "bot.py", "random", "--games", 4)
    assert report["players"][0]["forfeits"] == 0


def test_the_folder_that_the_manual_shows_plays(tmp_path):
    require("node")
    for name, language in [("bot.toml", "toml"), ("bot.js", "javascript")]:
        (tmp_path / name).write_text(first_block("docs/author/any-language.md", language))
    report = arena_json("play", "cassino", tmp_path, "random", "--games", 2)
    assert report["players"][0]["forfeits"] == 0


def test_the_folders_page_shows_the_line_that_is_sent_and_names_every_key():
    request = json_format.Parse(
        first_block("docs/reference/protocol.md", "json"), bot_pb2.DecideRequest()
    )
    shown = json.loads(first_block("docs/reference/folders.md", "json"))
    sent = json.loads(encode_line(request.decisions[0], shown["match_id"], 0.2))
    assert shown.pop("view").items() <= sent.pop("view").items()
    assert shown == sent
    assert [
        key for key in (*KEYS, *sent) if f"`{key}`" not in read("docs/reference/folders.md")
    ] == []


def test_the_protocol_page_shows_a_request_with_the_right_moves():
    request = json_format.Parse(
        first_block("docs/reference/protocol.md", "json"), bot_pb2.DecideRequest()
    )
    decision = Decision(request.decisions[0], request.match_id, seconds=1)
    assert tuple(decision.moves) == decision.view.legal_moves().moves


def test_the_training_loop_that_the_manual_shows_finishes_its_game():
    names = {}
    exec(first_block("docs/author/learning.md", "python"), names)
    assert (names["table"].agents, names["over"]) == ([], True)


def test_the_fragments_that_the_manual_shows_work_in_a_bot(tmp_path, monkeypatch):
    _, network, rows = blocks("docs/author/learning.md", "python")
    playout = textwrap.indent(blocks("docs/author/python.md", "python")[1], "    ")
    (tmp_path / "net.py").write_text(f"{network}model = lambda _, moves: moves.sum(axis=1)")
    (tmp_path / "playout.py").write_text(
        f"import random\ndef decide(decision):\n{playout}    return decision.moves[-won]"
    )
    monkeypatch.chdir(tmp_path)
    options = ["--games", 2, "--log", "match.arenalog", "--seed", "manual"]
    report = arena_json("play", "cassino", "net.py", "playout.py", *options)
    assert [player["forfeits"] for player in report["players"]] == [0, 0]
    names = {}
    exec(rows, names)
    assert names["example"][0]["action_mask"][names["example"][1]]


def test_the_variant_that_the_manual_shows_is_the_one_that_is_played():
    exec(
        first_block("docs/contributor/built-in-games.md", "python"),
        dict(vars(variants)),
        shown := {},
    )
    (variant,) = shown.values()

    def played(game):
        *steps, (last, _) = random_play(game, Seating(2), seed=1)
        return game.name, [move for _, move in steps], last.result()

    assert played(Cassino(variant)) == played(GAMES[variant.id])


def test_the_game_and_the_house_rule_that_the_manual_shows_are_sound(plugins):
    shown = blocks("docs/designer/first-game.md", "python")
    assert shown[-1] in read("examples/house-rule/src/arena_hearts_cassino/__init__.py")
    plugins.write(shown[0])
    check_game("highest-card", games=4)


def test_the_reference_for_designers_has_every_public_name():
    text = read("docs/reference/plugins.md")
    assert [name for _, name in PLUGIN_NAMES if not re.search(rf"`(self\.)?{name}\b", text)] == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\((docs/[^)#]*\.md)\)", read("README.md").split("## Manual")[1])
    pages = {page for page in PAGES[1:] if page.parent.name != "games"}
    assert {ROOT / each for each in listed} == pages


def test_the_league_page_shows_a_valid_file_and_names_every_key():
    assert LeagueFile(
        "cup.toml", first_block("docs/reference/league-file.md", "toml").encode()
    ).spec.bots
    text = read("docs/reference/league-file.md")
    keys = {*LeagueSpec.model_fields, *ListedBot.model_fields} - {"bots"}
    assert {key for key in keys if f"`{key}`" not in text} == set()


@pytest.mark.parametrize("game", ["Cassino", "Crapaud"])
def test_the_offsets_of_the_encoding_leave_no_gap_and_reach_its_end(game):
    section = read("docs/reference/encoding.md").split(f"## {game}")[1].split("##")[0]
    seen = encode(start(game.lower(), 3, seed=1).decision())
    _, *tables = section.split("| Offset |")
    for table, size in zip(tables, [len(seen["observation"]), seen["moves"].shape[1]], strict=True):
        spans = {
            (eval(offset.replace("×", "*"), {"seat": n, "side": n, "seats": 3}), int(length))
            for offset, length in re.findall(r"(?m)^\| (\d[^|]*) \| (\d+) \|", table)
            for n in range(3)
        }
        assert [at for first, length in sorted(spans) for at in range(first, first + length)] == [
            *range(size)
        ]


def test_the_sdks_page_defines_every_field_of_a_view_and_of_a_move():
    kinds = (CassinoView, CassinoMove, CrapaudView, CrapaudMove)
    names = {field.name for kind in kinds for field in fields(kind)} - {"variant", "seating"}
    assert {name for name in names if f"`{name}`" not in read("docs/reference/sdk.md")} == set()


def test_the_experiments_that_the_manual_shows_run(capsys):
    exec(
        "".join(blocks("docs/author/experiments.md", "python")).replace("deals=100", "deals=5"), {}
    )
    assert re.fullmatch(r"\d.*% .* in 10 games\n\(\d+, \d+\)\n", capsys.readouterr().out)
