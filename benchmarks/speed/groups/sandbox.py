"""Uploaded bots: their share of a core, and what their containers cost. It needs Docker."""

import asyncio
import os
import re
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from arena.bots import greedy
from arena.cli.players import started
from arena.games import GAMES
from arena.games.game import Seating
from arena.match import reasons
from arena.match.clock import TimeControl
from arena.match.plan import Plan
from arena.match.record import Entrant
from arena.match.seed import Seed
from arena.match.tally import tally
from arena.sandbox.client import Code, Runner, RunnerBusyError
from arena.text import counted
from arena.wire.client.remote import RemoteBot, play_remotely
from benchmarks.rig.runner import RunnerProcess, code_of, worker_and_spinners
from benchmarks.speed.row import Row

SLOTS, REPETITIONS, DECISIONS = 8, 7, 12
QUICK = "def decide(decision):\n    return decision.moves[0]\n"


def rows() -> Iterator[Row]:
    settings = {"ARENA_RUNNER_RUNTIMES": "python"}
    with TemporaryDirectory() as scratch:
        with RunnerProcess(folder := Path(scratch), settings) as runner:
            yield _start(runner.client)
            yield _cost(runner.client, folder)
            cores = runner.client.describe().cores
            for seats in (2, 6):
                yield from _share(runner.client, seats)
        # As the manual advises for marks: the first core is left to the engine and the referee.
        with RunnerProcess(folder, settings | {"ARENA_RUNNER_CORES": f"1-{cores - 1}"}) as runner:
            for seats in (2, 6):
                yield from _share(runner.client, seats)


def _play(plan: Plan, bots: Sequence[RemoteBot]) -> bool:
    """Whether the first bot forfeited, other than by leaving as it was meant to."""
    played = asyncio.run(play_remotely(plan, bots, greedy.stand_in))
    return bool(set(tally(played.log.header)[0].faults) - {reasons.EXITED(code=0)})


def _play_uploaded(runner: Runner, plan: Plan, codes: Sequence[Code]) -> tuple[bool, str]:
    """With what the first bot printed."""
    while True:
        with suppress(RunnerBusyError), runner.reserve(codes, plan.seating) as reservation:
            bots = [bot.remote(Entrant(str(i))) for i, bot in enumerate(reservation.bots)]
            return _play(plan, bots), reservation.output(0)


def _load() -> str:
    return f"load average {os.getloadavg()[0]:.1f}"


def _start(runner: Runner) -> Row:
    samples = []
    for number in range(REPETITIONS):
        began = time.monotonic()
        if not runner.build(code_of(f"{QUICK}# {number}")).ok:
            raise RuntimeError("a healthy bot did not start")
        samples.append(time.monotonic() - began)
    work = "a new Python bot: sent to the runner, started and removed"
    return Row(work, samples, _load(), at_most=2, unit=" s")


def _cost(runner: Runner, folder: Path) -> Row:
    (file := folder / "quick.py").write_text(QUICK)
    runner.build(code := code_of(QUICK))
    by_hand, uploaded = [], []
    with started([str(file)] * 2, "cassino", Seed.fresh()) as served:
        for _ in range(REPETITIONS):
            plan, began = Plan(GAMES["cassino"], Seating(2)), time.monotonic()
            _play(plan, served)
            by_hand.append((halfway := time.monotonic()) - began)
            if _play_uploaded(runner, plan, [code, code])[0]:
                raise RuntimeError("a healthy bot forfeited")
            uploaded.append(time.monotonic() - halfway)
    return Row(
        "32 games of two quick Python bots: uploaded, less served by hand",
        [ours - theirs for ours, theirs in zip(uploaded, by_hand, strict=True)],
        f"{median(uploaded):.2f} s and {median(by_hand):.2f} s; {_load()}",
        at_most=2,
        unit=" s",
    )


def _share(runner: Runner, seats: int) -> Iterator[Row]:
    codes = worker_and_spinners(seats, DECISIONS)
    for code in codes:
        runner.build(code)

    def play(_: int) -> tuple[bool, str]:
        plan = Plan(GAMES["crapaud"], Seating(seats), 1, TimeControl(bank=0))
        return _play_uploaded(runner, plan, codes)

    load_before = _load()
    with ThreadPoolExecutor(SLOTS) as slots:
        forfeited, outputs = zip(*slots.map(play, range(SLOTS)), strict=True)
    yield Row(
        f"a bot's share of a core at {seats} seats, the others spinning on 16 threads",
        [float(share) for share in re.findall(r"share (\S+)", "".join(outputs))],
        f"{SLOTS} matches at once on {counted(runner.describe().cores, 'core')}, with no bank; "
        f"{load_before} before",
        at_least=0.85,
        unit="",
    )
    yield Row("of those matches, the ones that it forfeited", [sum(forfeited)], at_most=0, unit="")
