"""When the runner or the engine fails, no bot is blamed and no container is left."""

import asyncio
import os
import signal
import threading
from contextlib import ExitStack

import grpc
import pytest

from arena.bots import greedy
from arena.match.clock import TimeControl
from arena.match.record import Entrant
from arena.sandbox.client import Runner, RunnerBusyError, RunnerFailedError
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.remote import RemotePlayer, play_remotely
from arena.wire.client.trial import run_trial
from benchmarks.rig.cable import Cable
from tests.support.bots import TWO_LINE_BOT, plan_for
from tests.support.programs import eventually
from tests.support.runners import code_of, faults_in, remotes

pytestmark = pytest.mark.slow

GOOD = code_of(TWO_LINE_BOT)
PLAN = plan_for()
STUCK = code_of("import time\ndef decide(decision):\n    print('thinking')\n    time.sleep(9999)")


def play_until_it_thinks(reservation, strike, plan=None):
    """Calls `strike` while the first bot is being asked."""

    def wait_and_strike():
        eventually(lambda: "thinking" in reservation.output(0))
        strike()

    striker = threading.Thread(target=wait_and_strike)
    striker.start()
    try:
        return asyncio.run(play_remotely(plan or PLAN, remotes(reservation), greedy.stand_in))
    finally:
        striker.join()


def test_a_container_that_is_killed_from_outside_is_our_failure(runner, engine):
    eventually(lambda: not runner.containers())
    with runner.client.reserve([STUCK, GOOD], PLAN.seating) as reservation:
        with pytest.raises(RunnerFailedError, match="stopped from outside"):
            play_until_it_thinks(
                reservation,
                lambda: [engine.remove_container(each, force=True) for each in runner.containers()],
            )
        with pytest.raises(RunnerFailedError):
            run_trial(remotes(reservation)[1], PLAN)


def test_a_killed_runner_blames_nobody_and_then_removes_its_own_leftovers_alone(
    start_runner, runner
):
    doomed = start_runner()
    with runner.client.reserve([GOOD], PLAN.seating) as bystander:
        with (
            doomed.client.reserve([STUCK, GOOD], PLAN.seating) as reservation,
            pytest.raises(RunnerFailedError, match="not answering"),
        ):
            play_until_it_thinks(reservation, doomed.kill_leader)
        # A paused container cannot notice that its runner has gone.
        assert doomed.containers()
        doomed.start()
        eventually(lambda: not doomed.containers())
        run_trial(remotes(bystander)[0], PLAN)
    with doomed.client.reserve([GOOD, GOOD], PLAN.seating):
        doomed.stop()
        eventually(lambda: not doomed.containers())


def test_a_frozen_runner_stops_the_clocks(start_runner):
    runner = start_runner()
    bot = code_of(
        "import time\nslept = []\ndef decide(decision):\n    if not slept:\n"
        "        print('thinking'); slept.append(time.sleep(0.5))\n    return decision.moves[0]"
    )

    def freeze():
        runner.signal(signal.SIGSTOP)
        threading.Event().wait(3)
        runner.signal(signal.SIGCONT)

    plan = plan_for(time_control=TimeControl(bank=1.5))
    with runner.client.reserve([bot, GOOD], plan.seating) as reservation:
        assert faults_in(play_until_it_thinks(reservation, freeze, plan)) == [[], []]


def test_a_runner_that_loses_its_engine_blames_nobody_and_recovers(start_runner, tmp_path):
    cable = Cable(tmp_path / "s")
    runner = start_runner(environment={"DOCKER_HOST": cable.address})
    with (
        runner.client.reserve([STUCK, GOOD], PLAN.seating) as reservation,
        pytest.raises(RunnerFailedError, match="lost its container engine"),
    ):
        play_until_it_thinks(reservation, cable.cut)
    for attempt in (runner.client.describe, lambda: runner.client.build(code_of("# new"))):
        with pytest.raises(RunnerFailedError, match="lost its container engine"):
            attempt()
    cable.mend()
    eventually(lambda: not runner.containers())
    assert runner.client.build(code_of(f"{TWO_LINE_BOT}# new")).ok
    runner.stop()
    cable.close()


def test_a_missing_image_is_our_failure(start_runner, engine, tmp_path):
    (tmp_path / "plain").mkdir()
    (tmp_path / "plain/Dockerfile").write_text(
        f"FROM debian:bookworm-slim\nLABEL test={os.urandom(8).hex()}"
    )
    runner = start_runner(extra_runtimes=tmp_path, runtimes="plain")
    eventually(lambda: not runner.containers())
    engine.remove_image(runner.client.describe().runtimes[0].image_id)
    code = code_of({"bot.toml": 'runtime = "plain"\nrun = "cat"'})
    for attempt in (runner.client.describe, lambda: runner.client.build(code)):
        with pytest.raises(RunnerFailedError, match="image of a runtime is gone"):
            attempt()


def test_a_match_takes_its_core_and_memory_together_until_its_connection_ends(start_runner):
    runner = start_runner(cores="0", total_memory_mb=1100)
    with pytest.raises(RunnerFailedError, match="needs 1536 MB"), ExitStack() as held:
        held.enter_context(runner.client.reserve([GOOD] * 3, plan_for(seats=3).seating))
    with runner.client.reserve([GOOD], PLAN.seating):
        with pytest.raises(RunnerBusyError), ExitStack() as held:
            held.enter_context(runner.client.reserve([GOOD], PLAN.seating))
        assert len(runner.containers()) == 1
    eventually(lambda: not runner.containers())
    with runner.client.reserve([GOOD, GOOD], PLAN.seating):
        assert len(runner.containers()) == 2


def test_nothing_is_served_without_the_secret(runner):
    with pytest.raises(RunnerFailedError, match="refused the secret"):
        Runner(runner.address, "not the secret").build(GOOD)
    with runner.client.reserve([GOOD], PLAN.seating) as reservation:
        route = remotes(reservation)[0].route
        with route.open() as channel, pytest.raises(grpc.RpcError) as refused:
            bot_pb2_grpc.BotServiceStub(channel).Decide(
                bot_pb2.DecideRequest(), metadata=route.metadata[1:]
            )
    assert refused.value.code() is grpc.StatusCode.UNAUTHENTICATED


TELLS_ITS_FINISH = """
import os
from arena.sdk.server import start_server
from arena.v1 import bot_pb2, bot_pb2_grpc

class Bot(bot_pb2_grpc.BotServiceServicer):
    def Describe(self, request, context):
        return bot_pb2.DescribeResponse(name=os.urandom(8).hex())

    def Finish(self, request, context):
        print(request, dict(context.invocation_metadata()))
        return bot_pb2.FinishResponse()

start_server(Bot(), os.environ["HOST"], int(os.environ["PORT"])).server.wait_for_termination()
"""


def test_a_bot_is_told_neither_the_seed_nor_the_secret_and_forgets_when_asked(runner):
    toml = 'runtime = "python"\nrun = "python own.py"\nprotocol = "grpc"'
    code = code_of({"bot.toml": toml, "own.py": TELLS_ITS_FINISH})

    async def finish_and_forget(bot):
        async with bot.route.open_async() as channel:
            player = RemotePlayer(bot, channel)
            await player.dismiss(bot_pb2.FinishRequest(match_id="the-match", seed="5eed"))
            await player.forget()
            stub = bot_pb2_grpc.BotServiceStub(channel)
            return await stub.Describe(bot_pb2.DescribeRequest(), metadata=bot.route.metadata)

    with runner.client.reserve([code], PLAN.seating) as reservation:
        (bot,) = reservation.bots
        afterwards = asyncio.run(finish_and_forget(bot.remote(Entrant("mine"))))
        output = eventually(lambda: reservation.output(0))
    assert "the-match" in output
    assert "5eed" not in output
    assert runner.secret not in output
    assert afterwards.name != bot.description.name
