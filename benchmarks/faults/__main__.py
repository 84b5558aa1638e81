"""Play a league while killing and freezing its services. Exits with 1 if a result suffered."""

import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Annotated

import psutil
import typer

from benchmarks.faults.mischief import Mischief, catalogue
from benchmarks.faults.season import Season
from benchmarks.rig.process import Process, is_alive, wait_for
from benchmarks.rig.stack import stack

LEASE_SECONDS = "3"
SLOTS = 2
STUCK_AFTER = 120.0
ORPHAN_AFTER = 20.0

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)


@app.command()
def main(
    matches: Annotated[int, typer.Option(min=1, help="At least so many, under Celery.")] = 500,
    faults: Annotated[int, typer.Option(min=0, help="There are 18 kinds.")] = 72,
    kills: Annotated[int, typer.Option(min=0, help="Of arena up, in a league of its own.")] = 8,
    seed: int = 1,
) -> None:
    chance = Random(seed)
    problems = [
        *(_under_celery(matches, faults, chance) if faults else ()),
        *(_under_arena_up(matches, kills, chance) if kills else ()),
    ]
    typer.echo("\n".join(problems) or "Every match has one result, and all of them stand.")
    raise typer.Exit(1 if problems else 0)


def _under_celery(matches: int, faults: int, chance: Random) -> Iterator[str]:
    with stack(ARENA_LEASE_SECONDS=LEASE_SECONDS) as rig:
        postgres, redis = rig.use_servers()
        season = Season(rig)
        rig.house()
        rig.gateway()
        rig.service("scheduler")
        for name in ("worker 1", "worker 2"):
            rig.service(name, slots=SLOTS)
        season.begin()
        mischief = Mischief(list(catalogue(rig, postgres, redis)), faults, chance)
        struck_after, struck_at = 0, time.monotonic()
        while not mischief.is_over:
            mischief.heal_what_is_due()
            played = season.played()
            is_due = played is not None and played >= struck_after + matches / faults
            if played and is_due and (what := mischief.strike()):
                typer.echo(f"After {played} matches, {what}")
                struck_after, struck_at = played, time.monotonic()
            if time.monotonic() - struck_at > STUCK_AFTER:
                yield f"the league is stuck\n{rig.last_words()}"
                return
            time.sleep(0.05)
        season.finish(matches)
        typer.echo(f"Under Celery, with {mischief.struck} faults: {season.summary()}.")
        yield from season.problems()


def _under_arena_up(matches: int, kills: int, chance: Random) -> Iterator[str]:
    with stack(ARENA_LEASE_SECONDS=LEASE_SECONDS) as rig:
        rig.use_sqlite()
        season = Season(rig)
        arena = rig.arena_up(SLOTS)
        season.begin()
        for number in range(kills):
            more = chance.uniform(0.5, 1) * matches / (kills + 1)
            yield from _kill(arena, season, (season.played() or 0) + more, whole=bool(number % 2))
            arena.start()
        season.finish(matches)
        typer.echo(f"Under arena up, killed {kills} times: {season.summary()}.")
        yield from season.problems()


def _kill(arena: Process, season: Season, after: float, *, whole: bool) -> Iterator[str]:
    arena.wait_until(lambda: (season.played() or 0) >= after, "arena up")
    children = arena.children
    arena.kill_leader()
    for child in children if whole else ():
        with suppress(psutil.NoSuchProcess):
            child.kill()
    typer.echo(f"After {season.played()} matches, arena up{' and its children' * whole}: SIGKILL")
    try:
        wait_for(lambda: not any(map(is_alive, children)), "its children", ORPHAN_AFTER)
    except TimeoutError:
        for orphan in filter(is_alive, children):
            yield f"arena up left an orphan: {' '.join(orphan.cmdline())}"
            orphan.kill()


if __name__ == "__main__":
    app()
