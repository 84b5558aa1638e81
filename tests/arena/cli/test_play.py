import json
import os
import subprocess

import pytest

from arena.cli.players import reach
from arena.errors import InputError
from arena.games import GAMES
from arena.v1.bot_pb2 import Answer
from arena.wire.client.endpoint import parse_endpoint
from tests.support.bots import TWO_LINE_BOT, ScriptedBot
from tests.support.programs import ARENA, arena, arena_json, eventually, is_running, refusal


@pytest.fixture
def bot_file(tmp_path):
    def write(source, name="heron.py"):
        (tmp_path / name).write_text(source)
        return tmp_path / name

    return write


def test_the_report_lists_the_players_in_the_order_given(bot_file, serve):
    players = ["random", bot_file(TWO_LINE_BOT), serve("greedy").endpoint, "random"]
    report = arena_json("play", "cassino", *players, "--games", 5)
    assert [p["name"] for p in report["players"]] == ["random", "heron", "greedy", "random 2"]
    assert (report["games"], report["decisions"]) == (8, 8 * 48)
    assert {p["wins"] + p["draws"] + p["losses"] for p in report["players"]} == {8}
    assert report["seconds"] > 0


@pytest.mark.slow
def test_a_seed_repeats_a_match_of_teams(tmp_path):
    def games(seed):
        log = tmp_path / "match.arenalog"
        arena("play", "cassino", "greedy", "random", "--teams", "--seed", seed, "--log", log)
        return arena_json("show", log)["games"]

    played = games("a")
    assert played == games("a") != games("b")
    assert played[0]["players"] == ["greedy", "random", "greedy", "random"]
    assert played[0]["scores"][:2] == played[0]["scores"][2:]


def test_a_file_runs_in_its_own_process_and_its_printing_never_spoils_json(bot_file):
    noisy = bot_file(
        "import os\n"
        "print('loading in', os.getpid())\n"
        "def decide(decision):\n"
        "    os.write(1, b'thinking\\n')\n"
        "    return decision.moves[0]\n"
    )
    command = [*ARENA, "play", "cassino", noisy, "random", "--games", "2", "--json"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    out, err = process.communicate()
    assert json.loads(out)["players"][0]["forfeits"] == 0
    assert err.count("thinking") == 48
    bot_pid = int(err.split()[2])
    assert bot_pid != process.pid
    assert not is_running(bot_pid)


def test_a_bot_does_not_outlive_a_referee_that_is_killed(bot_file):
    stuck = bot_file("import os\ndef decide(d):\n    print(os.getpid())\n    while True: pass\n")
    command = [*ARENA, "play", "cassino", stuck, "random"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        bot_pid = int(process.stderr.readline())
        process.kill()
    eventually(lambda: not is_running(bot_pid))


def test_a_bot_that_raises_forfeits_and_its_author_sees_the_line(bot_file):
    done = arena("play", "crapaud", bot_file("def decide(d):\n    return d.moves[99]\n"), "random")
    assert done.returncode == 0
    assert "heron forfeited 32 games: it reported an error instead of a move" in done.stderr
    assert 'heron.py", line 2, in decide' in done.stderr
    assert "IndexError: list index out of range" in done.stderr


def test_a_file_called_random_in_the_current_folder_does_no_harm(bot_file, tmp_path):
    bot_file(TWO_LINE_BOT, "random.py")
    assert arena_json("play", "cassino", "random.py", "greedy", cwd=tmp_path)["games"] == 32


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("casino random random", 'did you mean "cassino"'),
        ("cassino random", "2 to 6 players, not 1"),
        ("cassino random gredy", 'did you mean "greedy"'),
        ("cassino random missing.py", "there is no file missing.py"),
        ("cassino random quits.py", "quits.py ended while it was loading"),
        ("crapaud random narrow.py", "narrow.py does not play crapaud"),
        ("cassino-royal random narrow.py", "narrow.py does not play cassino-royal"),
        ("cassino-swazi random random random random", "only as two teams"),
        ("cassino random random random random --teams", "one PLAYER for each side"),
        ("cassino random random --games 0", "--games"),
        ("cassino random random --log nowhere/a.arenalog", "cannot write nowhere"),
        ("cassino random random --log narrow.py", "would overwrite the bot"),
        ("cassino random random --sed 1", "--seed"),
    ],
)
@pytest.mark.slow
def test_bad_input_gets_one_line(bot_file, tmp_path, arguments, told):
    bot_file("import os\nos._exit(1)", "quits.py")
    bot_file('GAMES = ["cassino"]\n' + TWO_LINE_BOT, "narrow.py")
    assert told in refusal(arena("play", *arguments.split(), cwd=tmp_path))


@pytest.mark.parametrize(
    ("listed", "wanted"), [(["casino"], None), (["crapaud", "Cassino"], "cassino")]
)
def test_a_bot_that_misspells_its_game_is_told_the_right_id(serve, listed, wanted):
    endpoint = parse_endpoint(serve(ScriptedBot(games=listed)).endpoint)
    with pytest.raises(InputError, match=f'lists "{listed[-1]}", .* did you mean "cassino"'):
        reach("heron", endpoint, wanted)


def test_every_forfeit_is_counted_and_each_reason_has_a_place_to_look(serve):
    def out_of_range(request, context):
        turns = [(decision.game_number, decision.step) for decision in request.decisions]
        return [Answer(game_number=game, step=step, index=900 + game) for game, step in turns]

    endpoint = serve(ScriptedBot(out_of_range, name="heron")).endpoint
    lines = arena("play", "cassino", endpoint, "random", "--games", 6).stderr.splitlines()
    assert "index 902" in lines[1]
    assert lines[1].endswith("(see game 2, step 2)")
    assert lines[3:] == ["heron forfeited 3 more: with --log, arena show lists them all"]


def test_games_lists_every_game_with_its_table_sizes():
    listed = {game["id"]: game["players"] for game in arena_json("games")["games"]}
    assert list(listed) == list(GAMES)
    assert listed["crapaud"] == listed["cassino"] == [2, 3, 4, 5, 6]


def test_moves_lists_a_position():
    assert arena_json("moves", "cassino", "--table", "5♥", "--hand", "3s 8S") == {
        "moves": ["build 8 with 3S: 3S+5H", "trail 3S", "trail 8S"],
        "complete": True,
    }
    assert "is not a card" in refusal(arena("moves", "cassino", "--hand", "1S"))
    assert "try cassino" in refusal(arena("moves", "crapaud", "--hand", "AS"))


def test_moves_takes_what_else_a_swazi_position_needs():
    def moves(*options):
        position = ("--table", "[9:7C+2C] 4C", "--hand", "9S", "--tops", "5H")
        return arena_json("moves", "cassino-swazi", *position, *options)["moves"]

    step = "build 9: [9:7C+2C], 5H+4C"
    assert moves("--must-take", 9, "--first-deal") == ["take 9S: [9:7C+2C]", step]
    assert moves("--played", "--partners", 9) == [step, "end turn"]


@pytest.mark.parametrize("command", ["--help", "play cassino random random --games 2"])
def test_the_authors_commands_do_not_import_django(command):
    done = arena(*command.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "arena.games" in imported
    assert not imported & {"django", "celery"}
