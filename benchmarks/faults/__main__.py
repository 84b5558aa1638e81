"""Play a league while killing and freezing its services. Exits with 1 if a result suffered."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from random import Random
from typing import Annotated

import psutil
import typer

from benchmarks.faults.mischief import Mischief, catalogue, runner_faults
from benchmarks.faults.season import Season, SeasonOfGuests, SeasonOfUploads
from benchmarks.rig.cable import Cable
from benchmarks.rig.process import Process, is_alive, wait_for
from benchmarks.rig.stack import Stack, stack

LEASE_SECONDS = "3"
SLOTS = 2
MATCHES_A_FAULT = 2
STUCK_AFTER = 120.0
ORPHAN_AFTER = 20.0

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)


@app.command()
def main(
    matches: Annotated[int, typer.Option(min=1, help="At least so many, under Celery.")] = 500,
    faults: Annotated[int, typer.Option(min=0, help="There are 18 kinds.")] = 72,
    kills: Annotated[int, typer.Option(min=0, help="Of arena up, in a league of its own.")] = 8,
    runner: Annotated[int, typer.Option(min=0, help="Faults among uploads; it needs Docker.")] = 20,
    seed: int = 1,
) -> None:
    chance = Random(seed)
    problems = [
        *(_under_celery(matches, faults, chance) if faults else ()),
        *(_under_arena_up(matches, kills, chance) if kills else ()),
        *(_with_uploads(runner, chance) if runner else ()),
    ]
    typer.echo("\n".join(problems) or "Every match has one result, and all of them stand.")
    raise typer.Exit(1 if problems else 0)


def _under_celery(matches: int, faults: int, chance: Random) -> Iterator[str]:
    with stack(ARENA_LEASE_SECONDS=LEASE_SECONDS) as rig:
        postgres, redis = rig.use_servers()
        season = SeasonOfGuests(rig)
        rig.house()
        rig.gateway()
        rig.service("scheduler")
        for name in ("worker 1", "worker 2"):
            rig.service(name, slots=SLOTS)
        season.begin()
        mischief = Mischief(list(catalogue(rig, postgres, redis)), faults, chance)
        yield from _endure(rig, season, mischief, matches, "Under Celery")


def _with_uploads(faults: int, chance: Random) -> Iterator[str]:
    with stack(ARENA_LEASE_SECONDS=LEASE_SECONDS) as rig, closing(Cable(rig.folder / "e")) as cable:
        rig.use_servers()
        rig.house()
        rig.service("scheduler")
        rig.service("worker without a runner")
        season = SeasonOfUploads(rig, rig.runner(DOCKER_HOST=cable.address))
        rig.service("worker 1", slots=SLOTS)
        season.begin()
        mischief = Mischief(list(runner_faults(rig, cable)), faults, chance)
        yield from _endure(rig, season, mischief, MATCHES_A_FAULT * faults, "With uploads")
        if "match" in rig.processes["worker without a runner"].log.read_text():
            yield "a worker without a runner took a match that needs one"
        rig.processes["runner"].stop()


def _endure(
    rig: Stack, season: Season, mischief: Mischief, matches: int, title: str
) -> Iterator[str]:
    struck_after, struck_at, between = 0, time.monotonic(), matches / mischief.count
    while not mischief.is_over:
        mischief.heal_what_is_due()
        played = season.played()
        if played and played >= struck_after + between and (what := mischief.strike()):
            typer.echo(f"After {played} matches, {what}")
            struck_after, struck_at = played, time.monotonic()
            season.after_a_fault()
        if time.monotonic() - struck_at > STUCK_AFTER:
            yield f"the league is stuck\n{rig.last_words()}"
            return
        time.sleep(0.05)
    season.finish(matches)
    typer.echo(f"{title}, with {mischief.count} faults: {season.summary()}.")
    yield from season.problems()


def _under_arena_up(matches: int, kills: int, chance: Random) -> Iterator[str]:
    with stack(ARENA_LEASE_SECONDS=LEASE_SECONDS) as rig:
        rig.use_sqlite()
        season = SeasonOfGuests(rig)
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
