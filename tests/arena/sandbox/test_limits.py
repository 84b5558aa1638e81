"""Bots of our own that misbehave inside their containers, and what they can see from there."""

import json
import textwrap
import time

import pytest

from arena.match.clock import TimeControl
from arena.sandbox.container import Container
from arena.sandbox.images import find_images
from arena.sandbox.limits import Limits
from arena.sandbox.output import KEPT_BYTES, Output
from arena.wire.logfile.log import decode_header, encode_log
from tests.support.bots import TWO_LINE_BOT, plan_for, referee
from tests.support.folders import LINES_TOML, lines_program
from tests.support.programs import eventually
from tests.support.runners import code_of, faults_in, own_runner, play_uploaded, remotes

pytestmark = pytest.mark.slow

GOOD = code_of(TWO_LINE_BOT)
FORKS = "while True:\n    if not os.fork(): time.sleep(60); os._exit(0)"


def doing(body):
    """A bot that runs `body` at each decision."""
    indented = textwrap.indent(body, "    ")
    header = "import json, os, sys, time\nmemory = []\ndef decide(decision):"
    return code_of(f"{header}\n{indented}\n    return decision.moves[0]\n")


@pytest.fixture(scope="module")
def strict(engine, tmp_path_factory):
    limits = {"memory_mb": 128, "processes": 64, "tmp_mb": 4, "folder_mb": 8, "output_mb": 1}
    with own_runner(tmp_path_factory, build_memory_mb=128, **limits) as process:
        yield process
        eventually(lambda: not process.containers())


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("while True: memory.append(b'x' * 2**20)", "passed its limit of 128 MB of memory"),
        (
            "os.system('head -c 200M /dev/zero | tail -c 200M'); time.sleep(60)",
            "passed its limit of 128 MB of memory",
        ),
        (FORKS, "passed its limit of 64 processes and threads"),
        ("open('/tmp/big', 'wb').write(bytes(5 * 2**20))", "passed its limit of 4 MB in /tmp"),
        ("open('big', 'wb').write(bytes(9 * 2**20))", "passed its limit of 8 MB in its own folder"),
        ("while True: print('x' * 1000)", "passed its limit of 1 MB of output"),
        ("os._exit(3)", "ended with exit code 3"),
    ],
    ids=["memory", "a child's memory", "forks", "tmp", "folder", "output", "exit"],
)
def test_a_bot_that_passes_a_limit_fails_alone_with_the_limit_named(strict, body, reason):
    plan = plan_for()
    with strict.client.reserve([doing(body), GOOD], plan.seating) as reservation:
        played = referee(plan, *remotes(reservation))
        output = reservation.output(0)
    assert faults_in(played) == [[reason], []]
    assert len(output.encode()) < KEPT_BYTES + 100
    assert ("bytes cut]" in output) == ("output" in reason)
    stored = decode_header(encode_log(played.log)).results[0].faults[0].reason
    assert stored.code == faults_in(played)[0][0].code


def test_a_flood_that_has_filled_the_engines_buffers_does_not_keep_its_container(
    engine, containers, monkeypatch
):
    remove, image = Container.remove, find_images(engine, ["python"], None)["python"]
    monkeypatch.setattr(Container, "remove", lambda self: time.sleep(1) or remove(self))
    with containers.new(image, ["bash", "-c", "yes >&2"], 0, Limits(output_mb=1)) as container:
        container.start(Output(), lambda data: None)
        # Sooner than the call to the engine would be given up.
        eventually(lambda: not engine.containers(all=True, filters={"id": container.id}), 25)
        assert container.verdict == "passed its limit of 1 MB of output"


@pytest.mark.parametrize(
    ("each_line", "reason"),
    [
        ("while True: print('\\n' * 9999)", "passed its limit of 1 MB of output"),
        ("sys.exit(4)", "ended with exit code 4"),
    ],
)
def test_so_does_a_lines_program(strict, each_line, reason):
    code = code_of({"bot.toml": LINES_TOML, "bot.py": lines_program(each_line)})
    assert play_uploaded(strict, plan_for(), code, GOOD)[0] == [[reason], []]


@pytest.mark.parametrize("body", ["while True: pass", "time.sleep(9999)"])
def test_a_bot_that_never_answers_runs_out_of_time(strict, body):
    plan = plan_for(time_control=TimeControl(bank=0.5))
    (own, others), _ = play_uploaded(strict, plan, doing(body), GOOD)
    assert ({reason.code for reason in own}, others) == ({"out-of-time"}, [])


def test_an_error_within_the_limits_costs_only_its_game(strict):
    bot = doing("assert (decision.game_number, decision.seat) != (1, 0)")
    plan = plan_for(games=4)
    with strict.client.reserve([bot, GOOD], plan.seating) as reservation:
        results = referee(plan, *remotes(reservation)).log.header.results
    assert [[fault.reason.code for fault in game.faults] for game in results] == [
        ["reported-error"],
        *[[]] * 3,
    ]


def built_by(command):
    return code_of({"bot.toml": f"runtime = 'python'\nbuild = '{command}'", "bot.py": TWO_LINE_BOT})


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        ("yes", "1 MB of output"),
        ("head -c 200M /dev/zero | tail -c 200M", "128 MB of memory"),
        ("head -c 9M /dev/zero > big", "8 MB in its own folder"),
        ("truncate -s 100G sparse", "8 MB in its own folder"),
    ],
)
def test_a_build_has_limits_too(strict, command, limit):
    assert strict.client.build(built_by(command)).reason == (
        f"did not build: it passed its limit of {limit}"
    )


def test_a_build_or_a_start_that_never_ends_is_stopped(start_runner):
    runner = start_runner(build_seconds=1, start_seconds=1)
    build = runner.client.build(built_by("echo begun; sleep 9999"))
    assert (build.reason, build.output) == ("did not build: it passed its limit of 1 s", "begun\n")
    build = runner.client.build(code_of("import time; time.sleep(9999)"))
    assert build.reason == "did not start: it passed its limit of 1 s"
    eventually(lambda: not runner.containers())


LOOK_AROUND = """
import glob, json, os

def can_write(folder):
    try:
        open(f"{folder}/mark-{NAME}", "w").close()
    except OSError:
        return False
    return True

def decide(decision):
    if not looked:
        looked.append(True)
        marks = [mark for folder in FOLDERS for mark in glob.glob(f"{folder}/mark-*")]
        print(json.dumps({
            "interfaces": [line.split(":")[0].strip() for line in open("/proc/net/dev")][2:],
            "user": os.getuid(),
            "cores": len(os.sched_getaffinity(0)),
            "marks": marks,
            "writable": [folder for folder in FOLDERS if can_write(folder)],
            "files": sorted(glob.glob("/work/*/*.*")),
            "environments": [open(file).read() for file in glob.glob("/proc/[0-9]*/environ")],
            "sockets": glob.glob("/run/*.sock") + glob.glob("/var/run/*.sock"),
        }))
    return decision.moves[0]

looked, FOLDERS = [], ["/", "/etc", "/var/tmp", "/opt/python", "/tmp", "/dev/shm", "/work/bot"]
"""


def test_a_bot_sees_no_network_no_secret_no_other_bot_and_nothing_of_its_past(runner):
    codes = [
        code_of({"bot.py": f"NAME = {name!r}{LOOK_AROUND}", f"{name}.txt": ""}) for name in "ab"
    ]
    sights = []
    # The first has two passes.
    for plan in (plan_for(same_deals=True), plan_for()):
        with runner.client.reserve(codes, plan.seating) as reservation:
            assert faults_in(referee(plan, *remotes(reservation))) == [[], []]
            for index, name in enumerate("ab"):
                lines = reservation.output(index).splitlines()
                sights += [(name, json.loads(line)) for line in lines]
    assert len(sights) == 6
    for name, sight in sights:
        environments = "".join(sight.pop("environments"))
        assert "PORT=" in environments
        assert runner.secret not in environments
        assert "ARENA_" not in environments
        assert sight == {
            "interfaces": ["lo"],
            "user": 65534,
            "cores": 1,
            "marks": [],
            "writable": ["/tmp", "/dev/shm", "/work/bot"],
            "files": sorted([f"/work/bot/{name}.txt", "/work/bot/bot.py"]),
            "sockets": [],
        }


def test_partners_have_a_container_each(runner):
    bot = code_of(
        "import os\nME = os.urandom(8).hex()\ndef decide(decision):\n"
        "    print(decision.game_number, decision.seat, ME)\n    return decision.moves[0]\n"
    )
    faults, (output, _) = play_uploaded(runner, plan_for(seats=4, teams=True), bot, GOOD)
    asked = {tuple(line.split()) for line in output.splitlines()}
    assert faults == [[], []]
    assert len({(game, seat) for game, seat, _ in asked}) == 4
    assert len({(game, container) for game, _, container in asked}) == len(asked) == 4


OWN_SERVER = """
import grpc, os, psutil
from arena.sdk.server import start_server
from arena.v1 import bot_pb2, bot_pb2_grpc

class Bot(bot_pb2_grpc.BotServiceServicer):
    def Describe(self, request, context):
        return bot_pb2.DescribeResponse(draining=True)

    def Decide(self, request, context):
        %s

listening = start_server(Bot(), os.environ["HOST"], int(os.environ["PORT"]))
listening.server.wait_for_termination()
"""


@pytest.mark.parametrize(
    ("decide", "code"),
    [
        ("context.abort(grpc.StatusCode.FAILED_PRECONDITION, 'é' * 1000)", "call-failed"),
        ("context.abort(grpc.StatusCode.UNAVAILABLE, '')", "connection-lost"),
        ("return bot_pb2.DecideResponse(answers=[{'note': 'x' * 2**20}])", "call-failed-with-hint"),
        ("[p.kill() for p in psutil.process_iter() if p.name() == 'socat']", "hung-up"),
    ],
    ids=["a status like ours", "unavailable", "too large", "no connection"],
)
def test_a_bot_cannot_pass_its_failure_off_as_ours(strict, serve, decide, code):
    toml = 'runtime = "python"\nrun = "python own.py"\nprotocol = "grpc"'
    bot = code_of({"bot.toml": toml, "own.py": OWN_SERVER % decide})
    plan = plan_for(time_control=TimeControl(bank=1 if code == "connection-lost" else 10))
    (own, others), _ = play_uploaded(strict, plan, bot, beside=[serve("random")])
    assert ({reason.code for reason in own}, others) == ({code}, [])
