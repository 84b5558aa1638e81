"""All that one runner has: its engine, runtimes, cores and cache."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

from arena.errors import InputError
from arena.games.game import Seating
from arena.sandbox import failures
from arena.sandbox.building import Builder
from arena.sandbox.cache import Cache
from arena.sandbox.capacity import Capacity
from arena.sandbox.containers import Containers
from arena.sandbox.engine import Engine, engine_failures, ping
from arena.sandbox.failures import RunnerFailedError
from arena.sandbox.images import find_images
from arena.sandbox.limits import MB
from arena.sandbox.output import Output
from arena.sandbox.proof import prove_restrictions
from arena.sandbox.running_bot import RunningBot
from arena.sandbox.runtime import inspect_runtime
from arena.sandbox.settings import Settings
from arena.sandbox.shared_core import SharedCore

PATIENCE = 3.0
"""Seconds for which a match waits for a core."""


class Match(NamedTuple):
    id: str
    core: SharedCore
    bots: Sequence[RunningBot | None]
    """None for one that did not build."""


class Host:
    def __init__(self, engine: Engine, settings: Settings, cache: Cache) -> None:
        """Raises `InputError` or `RunnerFailedError` unless it is fit to run strangers' code."""
        self.engine = engine
        self.limits = settings.limits
        self.cache = cache
        self.matches: dict[str, Match] = {}
        cores, memory_mb = _resources(engine, settings)
        self.capacity = Capacity(cores, memory_mb)
        self.containers = containers = Containers(engine, cache.owner, gvisor=settings.gvisor)
        containers.remove_all()
        images = find_images(engine, settings.runtimes, settings.extra_runtimes)
        with ThreadPoolExecutor() as threads:
            inspections = {
                name: threads.submit(inspect_runtime, containers, name, image, cores[-1])
                for name, image in images.items()
            }
        self.runtimes = {name: each.result() for name, each in inspections.items()}
        any_image = next(iter(images.values()))
        prove_restrictions(containers, any_image, cores[-1], gvisor=settings.gvisor)
        self.builder = Builder(containers, self.capacity, cache, self.runtimes, self.limits)

    def require_health(self) -> None:
        ping(self.engine)
        with engine_failures():
            for runtime in self.runtimes.values():
                self.engine.inspect_image(runtime.image_id)

    @contextmanager
    def match(
        self, sha256s: Sequence[str], seating: Seating, is_wanted: Callable[[], bool]
    ) -> Iterator[Match]:
        with ExitStack() as held:
            bots = [self._bot(sha256, seating, held) if sha256 else None for sha256 in sha256s]
            present = [bot for bot in bots if bot]
            memory_mb = self.limits.memory_mb * len(present) * (seating.seats // seating.sides)
            number = held.enter_context(self.capacity.hold(memory_mb, PATIENCE))
            core = SharedCore(self.containers, number, present, is_wanted)
            held.enter_context(closing(core)).start(present)
            match = Match(secrets.token_hex(16), core, bots)
            self.matches[match.id] = match
            held.callback(self.matches.pop, match.id)
            yield match

    def _bot(self, sha256: str, seating: Seating, held: ExitStack) -> RunningBot:
        built = self.cache.find(sha256, self.runtimes.values())
        if not built or not (folder := self.cache.open(built)):
            raise RunnerFailedError(failures.CACHE_TOO_SMALL())
        return RunningBot(built, held.enter_context(folder), seating, self.limits, Output())


def _resources(engine: Engine, settings: Settings) -> tuple[Sequence[int], int]:
    with engine_failures():
        info = engine.info()
    if settings.gvisor and "runsc" not in info.get("Runtimes", {}):
        raise InputError(
            "the container engine has no runtime called runsc: install gVisor and run runsc "
            "install, or unset ARENA_RUNNER_GVISOR"
        )
    cores = settings.cores or range(info["NCPU"])
    if cores[-1] >= info["NCPU"]:
        raise InputError(
            f"the container engine has no core {cores[-1]}: keep ARENA_RUNNER_CORES within "
            f"0-{info['NCPU'] - 1}"
        )
    return cores, settings.total_memory_mb or info["MemTotal"] * 3 // 4 // MB
