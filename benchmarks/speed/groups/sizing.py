"""What grows with the number of bots. These have no target: they make the sizing table."""

import time
from collections.abc import Callable, Iterator, Sequence
from random import Random

from arena.rating.blocks import Block, block_of
from arena.rating.fit import Fit, fit
from arena.rating.pairing import Matchmaker
from benchmarks.rig.process import wait_for
from benchmarks.rig.stack import listening_guests, new_league, stack
from benchmarks.speed.row import Row
from webui.leagues.bots.presence import PROBE_EVERY
from webui.leagues.models import Bot

SIZES, MATCHES_EACH, GAMES, REPEATS = (100, 1000), 40, 32, 3
PROBED = 100
TERMS = ((100, 14), (100, 140), (1000, 14))
"""Bots, and the versions of each."""
MATCHES_A_VERSION = 25


def rows() -> Iterator[Row]:
    for size in SIZES:
        yield from _ladder(size)
    for size, versions in TERMS:
        yield _term(size, versions)
    yield _probes()


def _milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def _match(bots: Sequence[int], chance: Random) -> Block:
    wins = chance.randint(8, 24)
    return block_of(chance.sample(bots, 2), [[0, wins], [GAMES - wins, 0]], GAMES)


def _term(size: int, versions: int) -> Row:
    chance, current = Random(size), list(range(size))
    blocks: list[Block] = []
    for version in range(size, size * versions):
        current[chance.randrange(size)] = version
        blocks += (_match(current, chance) for _ in range(MATCHES_A_VERSION))
    fits = [_milliseconds(lambda: fit(blocks, current)) for _ in range(REPEATS)]
    work = f"the fit of {size:,} bots with {versions} versions each"
    return Row(work, fits, f"{len(blocks):,} matches", unit=" ms")


def _ladder(size: int) -> Iterator[Row]:
    chance, bots = Random(size), range(size)
    blocks = [_match(bots, chance) for _ in range(size * MATCHES_EACH // 2)]

    def refit() -> Fit:
        return fit(blocks, bots)

    matchmaker = Matchmaker(refit(), {bot: [bot] for bot in bots}, 2, GAMES, chance)

    def choose() -> None:
        matchmaker.expect(matchmaker.next_table(bots, bots) or ())

    fits = [_milliseconds(refit) for _ in range(REPEATS)]
    yield Row(f"the fit of {size:,} bots", fits, f"{MATCHES_EACH} matches each", unit=" ms")
    tables = [_milliseconds(choose) for _ in range(5 * REPEATS)]
    yield Row(f"choosing a table among {size:,} bots", tables, unit=" ms")


def _probes() -> Row:
    with stack() as rig:
        postgres, _ = rig.use_servers()
        guests = listening_guests(PROBED)
        rig.host(guests)
        new_league(guests, format="ladder", start="manual")
        scheduler = rig.service("scheduler")
        wait_for(lambda: not Bot.objects.filter(described_at=None).exists(), "the first probes")
        before = scheduler.cpu_seconds() + postgres.cpu_seconds()
        time.sleep(seconds := 2 * PROBE_EVERY.total_seconds())
        share = (scheduler.cpu_seconds() + postgres.cpu_seconds() - before) / seconds
    detail = "the scheduler and PostgreSQL"
    return Row(f"probing {PROBED} idle bots", [100 * share], detail, unit="% of a core")
