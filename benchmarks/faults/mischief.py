"""The faults, and doing them in a seeded order."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

import psutil
from celery import Celery
from django.db import Error, connection
from django.db.models.functions import Now

from benchmarks.rig.cable import Cable
from benchmarks.rig.process import Process
from benchmarks.rig.servers import Postgres, Redis
from benchmarks.rig.stack import Stack
from webui.leagues.models import League, Match, Refit

LONGEST = 6.0
"""Seconds for which a fault may last. It is longer than both the lease and the bots' bank."""
SERVICES = ("worker 1", "worker 2", "scheduler", "gateway", "house")

Heal = Callable[[], None]


class Fault(NamedTuple):
    name: str
    victim: str
    strike: Callable[[], Heal | None]
    finds_its_victim: Callable[[], bool] = lambda: True


def catalogue(rig: Stack, postgres: Postgres, redis: Redis) -> Iterator[Fault]:
    for victim in SERVICES:
        yield Fault("SIGKILL", victim, partial(_stop, rig.processes[victim], signal.SIGKILL))
        yield Fault("SIGSTOP", victim, partial(_freeze, rig.processes[victim]))
    yield Fault("SIGKILL of a slot", "worker 1", partial(_kill_a_slot, rig.processes["worker 1"]))
    workers = [rig.processes[name] for name in SERVICES if name.startswith("worker")]
    for number in (signal.SIGKILL, signal.SIGSTOP):
        strike = partial(_signal_refitters, workers, number)
        yield Fault(f"{number.name} in mid-refit", "refitters", strike, partial(_catch, workers))
    yield Fault("flush", "redis", redis.flush)
    yield Fault("SIGKILL", "redis", partial(_stop, redis, signal.SIGKILL))
    yield Fault("tasks delivered again", "redis", partial(_deliver_again, redis))
    yield Fault("restart", "postgres", partial(_stop, postgres, signal.SIGINT))
    yield Fault("crash", "postgres", partial(_stop, postgres, signal.SIGQUIT))


def runner_faults(rig: Stack, cable: Cable) -> Iterator[Fault]:
    for victim in ("runner", "worker 1"):
        yield Fault("SIGKILL", victim, partial(_stop, rig.processes[victim], signal.SIGKILL))
        yield Fault("SIGSTOP", victim, partial(_freeze, rig.processes[victim]))
    yield Fault("cut off from the engine", "runner", partial(_cut, cable))


def _cut(cable: Cable) -> Heal:
    cable.cut()
    return cable.mend


def _stop(process: Process, number: int) -> Heal:
    process.stop(number)
    return process.start


def _freeze(process: Process) -> Heal:
    process.signal(signal.SIGSTOP)
    return partial(process.signal, signal.SIGCONT)


def _kill_a_slot(worker: Process) -> None:
    with suppress(psutil.NoSuchProcess, StopIteration):
        next(child for child in worker.children if not _is_refitter(child)).kill()


def _is_refitter(process: psutil.Process) -> bool:
    return "refitter" in process.cmdline()


def _signal_refitters(workers: Sequence[Process], number: int) -> Heal:
    struck = []
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            for refitter in filter(_is_refitter, worker.children):
                refitter.send_signal(number)
                struck.append(refitter)

    def thaw() -> None:
        for refitter in struck:
            with suppress(psutil.NoSuchProcess):
                refitter.resume()

    return thaw


def _catch(workers: Sequence[Process]) -> bool:
    """A refit is soon over, so the refitters are frozen first, and thawed if none has one."""
    thaw = _signal_refitters(workers, signal.SIGSTOP)
    try:
        if Refit.objects.filter(token__isnull=False, lease_until__gt=Now()).exists():
            return True
    except Error:
        connection.close()
    thaw()
    return False


def _deliver_again(redis: Redis) -> None:
    """For matches that are done, running and next in the queue, and for refits old and new."""
    ids = Match.objects.order_by("pk").values_list("pk", flat=True)
    begun, queued = ids.exclude(state=Match.State.QUEUED), ids.filter(state=Match.State.QUEUED)
    with Celery(broker=redis.url, set_as_current=False, fixups=[]) as sender:
        for match_id in [*begun.reverse()[:10], *queued[:10]] * 2:
            sender.send_task("arena.referee", [match_id], queue="matches")
        for league, revision in League.objects.values_list("pk", "revision"):
            for each in [1, revision] * 2:
                sender.send_task("arena.refit", [league, each], queue="refits")


class Mischief:
    """Faults overlap, but no victim has two at once. Each kind comes up before any is repeated."""

    def __init__(self, kinds: list[Fault], count: int, chance: Random) -> None:
        self._to_come = [
            (fault, chance.uniform(0, LONGEST)) for fault in islice(cycle(kinds), count)
        ]
        chance.shuffle(self._to_come)
        self._ailing: dict[str, tuple[float, Heal]] = {}
        self.count = count

    @property
    def is_over(self) -> bool:
        return not self._to_come and not self._ailing

    def strike(self) -> str | None:
        """Do the next fault that can be done, and say what it was."""
        for index, (fault, seconds) in enumerate(self._to_come):
            if fault.victim not in self._ailing and fault.finds_its_victim():
                del self._to_come[index]
                if not (heal := fault.strike()):
                    return f"{fault.victim}: {fault.name}"
                self._ailing[fault.victim] = time.monotonic() + seconds, heal
                return f"{fault.victim}: {fault.name}, for {seconds:.1f} s"
        return None

    def heal_what_is_due(self) -> None:
        for victim, (due, heal) in list(self._ailing.items()):
            if due <= time.monotonic():
                heal()
                del self._ailing[victim]
