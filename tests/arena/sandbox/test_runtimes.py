"""Bots in each language, built and played in real containers."""

import json
import re
from dataclasses import asdict

import pytest

from arena.folders.packing import pack_path
from arena.kit.starters import LANGUAGES, write_starter
from arena.match.record import Entrant
from arena.sandbox.client import Code, Limits
from arena.wire.client.trial import run_trial
from tests.support.bots import TWO_LINE_BOT, plan_for
from tests.support.folders import LINES_TOML, lines_program, write_folder
from tests.support.manual import blocks
from tests.support.programs import arena, refusal
from tests.support.runners import code_of, play_uploaded

pytestmark = pytest.mark.slow


def starter(tmp_path, language):
    write_starter(folder := tmp_path / language / "my-bot", language)
    packed = pack_path(folder, megabytes=1)
    return Code(packed.sha256, lambda: packed.data)


def test_the_runner_says_what_it_has(runner):
    info = runner.client.describe()
    holds = {
        each["name"]: each["holds"] for each in json.loads(json.dumps(asdict(info)))["runtimes"]
    }
    assert re.match(r"Python 3\.11.*numpy 2", holds["python"])
    assert re.match(r"Node\.js \d+.*@grpc/grpc-js", holds["javascript"])
    assert re.match(r"g\+\+ 12.*libgrpc\+\+-dev", holds["cpp"])
    assert (info.limits, info.cores > 0) == (Limits(), True)


@pytest.mark.thorough
def test_every_starter_plays_as_it_is(runner, tmp_path):
    codes = [starter(tmp_path, language) for language in LANGUAGES]
    builds = [runner.client.build(code) for code in codes]
    assert [build.reason + build.output * (not build.ok) for build in builds] == [""] * len(codes)
    assert {build.runtime for build in builds} == {"python", "javascript", "cpp"}
    plan = plan_for("crapaud", seats=len(codes), games=1)
    faults, _ = play_uploaded(runner, plan, *codes)
    assert faults == [[]] * len(codes)


def test_a_python_bot_has_numpy_the_sdk_and_its_own_files(runner, serve):
    bot = (
        "import numpy, arena.sdk.learn.cassino, helper\n"
        "print(numpy.arange(3).sum(), helper.WORD, open('données/poids.txt').read())\n"
        f"GAMES = ['cassino']\n{TWO_LINE_BOT}"
    )
    code = code_of({"bot.py": bot, "helper.py": "WORD = 'hello'", "données/poids.txt": "é"})
    with runner.client.reserve([code], plan_for().seating) as reservation:
        (bot,) = reservation.bots
        run_trial(bot.remote(Entrant("mine")), plan_for())
        assert (bot.failure, bot.description.games) == (None, {"cassino"})
        assert reservation.output(0) == "3 hello é\n"


def test_bot_toml_has_the_last_word_on_what_a_bot_plays(runner):
    stated = 'name = "Heron"\ngames = ["crapaud"]\ntable_sizes = [3]\n'
    own_server = 'runtime = "python"\nprotocol = "grpc"\nrun = "python serve.py"\n'
    serve = (
        "from arena.bots import HOUSE_BOTS\nfrom arena.sdk import server, service\n"
        "bot = service.BotService(HOUSE_BOTS['random'])\n"
        "server.start_server(bot, '127.0.0.1', 50051).server.wait_for_termination()"
    )
    codes = [
        code_of({"bot.toml": LINES_TOML + stated, "bot.py": lines_program()}),
        code_of({"bot.toml": own_server + stated, "serve.py": serve}),
    ]
    with runner.client.reserve(codes, plan_for().seating) as reservation:
        for bot in reservation.bots:
            said = bot.description
            assert (said.name, said.games, said.table_sizes) == ("Heron", {"crapaud"}, (3,))


def test_the_source_is_read_only_when_the_runner_lacks_the_build(runner):
    code, reads = code_of(f"{TWO_LINE_BOT}# read once"), []
    counted = Code(code.sha256, lambda: reads.append(1) or code.read())
    with runner.client.reserve([counted, counted], plan_for().seating) as reservation:
        assert [bot.failure for bot in reservation.bots] == [None, None]
    assert (runner.client.build(counted).ok, reads) == (True, [1])


@pytest.mark.parametrize(
    ("files", "reason", "output"),
    [
        ({"bot.py": "def decide(:"}, "did not start: it ended with exit code 1", "SyntaxError"),
        ({"bot.py": "import torch"}, "which holds: Python 3.11", "No module named 'torch'"),
        (
            {"bot.toml": 'runtime = "cpp"', "bot.cc": "int main() { oops; }"},
            "did not build: it ended with exit code 1",
            "'oops' was not declared",
        ),
        (
            {"bot.toml": 'runtime = "cpp"', "bot.cc": "#include <boost/any.hpp>"},
            "which holds: g++ 12",
            "boost/any.hpp",
        ),
        (
            {
                "bot.toml": 'runtime = "javascript"\nbuild = "npm install"',
                "bot.js": "",
                "package.json": '{"dependencies": {"lodash": "4"}}',
            },
            "which holds: Node.js",
            "lodash",
        ),
        (
            {"bot.toml": 'runtime = "python"\nbuild = "pip install numpy torch"', "bot.py": ""},
            "which holds: Python 3.11",
            "No matching distribution found for torch",
        ),
        ({"bot.toml": 'runtime = "go"\nrun = "a"'}, "choose from python, javascript, cpp", ""),
        ({"bot.toml": "runtime = python"}, "has a mistake in its bot.toml", "line 1"),
        ({"bot.toml": 'runtime = "cpp"\nrun = "./gone"'}, "exit code 127", "No such file"),
    ],
)
def test_a_bot_that_does_not_build_or_start_is_told_why(runner, files, reason, output):
    build = runner.client.build(code_of(files))
    assert not build.ok
    assert reason in build.reason
    assert output in build.output


def test_a_bot_that_does_not_build_forfeits_with_that_reason(runner):
    broken, good = code_of("def decide(:"), code_of(TWO_LINE_BOT)
    faults, outputs = play_uploaded(runner, plan_for(), broken, good)
    assert faults == [["did not start: it ended with exit code 1"], []]
    assert "SyntaxError" in outputs[0]


def test_a_lines_program_that_prints_no_move_is_told_so(runner, serve):
    code = code_of({"bot.toml": LINES_TOML, "bot.py": lines_program("print('hm', flush=True)")})
    faults, (output,) = play_uploaded(runner, plan_for(), code, beside=[serve("random")])
    assert faults == [["did not answer each line with one move"], []]
    assert 'printed "hm", which is not a move' in output
    assert '"hm"' not in runner.log.read_text()


@pytest.mark.thorough
def test_an_organiser_adds_a_package_a_language_and_an_image_as_the_manual_shows(
    start_runner, tmp_path, serve
):
    package, java, image = blocks("docs/operator/sandbox.md", "dockerfile")
    folders = {"python": package, "java": java, "shell": image}
    write_folder(tmp_path, {f"{name}/Dockerfile": text for name, text in folders.items()})
    runner = start_runner(extra_runtimes=tmp_path, runtimes="python,java,shell")
    holds = {runtime.name: runtime.holds for runtime in runner.client.describe().runtimes}
    assert "sortedcontainers" in holds["python"]
    assert holds["java"].startswith("javac 17")
    shell = 'runtime = "shell"\nrun = "bash bot.sh"\n'
    codes = [
        code_of(f"import sortedcontainers\n{TWO_LINE_BOT}"),
        code_of(
            {
                "bot.toml": blocks("docs/operator/sandbox.md", "toml")[0],
                "Bot.java": blocks("docs/operator/sandbox.md", "java")[0],
            }
        ),
        code_of({"bot.toml": shell, "bot.sh": "while read -r; do echo 0; done"}),
    ]
    assert play_uploaded(runner, plan_for(seats=3, games=1), *codes)[0] == [[], [], []]
    refused = runner.client.build(code_of({"bot.toml": f'{shell}protocol = "grpc"'}))
    assert refused.reason.code == "lines-only"


def test_check_tries_a_bot_in_the_same_container_at_home(engine, tmp_path):
    (file := tmp_path / "heron.py").write_text(
        f"import os\nassert os.getuid() == 65534, 'not in a container'\n{TWO_LINE_BOT}"
    )
    done = arena("bot", "check", file, "--sandbox", "--game", "crapaud", "--json")
    assert (done.returncode, json.loads(done.stdout)["faults"]) == (0, []), done.stderr
    file.write_text("import pytest")
    done = arena("bot", "check", file, "--sandbox")
    assert done.returncode == 2
    assert "No module named 'pytest'" in done.stderr
    assert "which holds: Python 3.11" in done.stderr.splitlines()[-1]
    assert "check the path" in refusal(arena("bot", "check", "greedy", "--sandbox"))
