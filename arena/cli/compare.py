"""`arena compare`: is the new version of a bot stronger than the old?"""

import asyncio
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Annotated

import typer

from arena.bots import greedy
from arena.cli.options import GameId, MoveTime
from arena.cli.output import JsonFlag, print_json, say, status_line
from arena.cli.players import is_endpoint, started
from arena.games import find_game, find_seating
from arena.match.clock import TimeControl
from arena.match.plan import Plan, whole_rotations
from arena.match.seed import Seed
from arena.match.tally import tally
from arena.rating.sequential import BOUND, DEFAULT_MARGIN, SequentialTest, Verdict
from arena.text import counted
from arena.wire.client.mirror import Lane, Mirrored, play_in_lanes

app = typer.Typer()

DEALS_IN_A_MATCH = 16
REASONS_SHOWN = 3

Forfeits = Counter[tuple[str, str]]
"""By NEW or OLD, and the reason."""


@app.command()
def compare(
    game: GameId,
    old: Annotated[str, typer.Argument(help="A bot's file or folder, a house bot or an endpoint.")],
    new: Annotated[str, typer.Argument(help="The one that may be stronger.")],
    players: Annotated[
        int | None, typer.Option(help="Seats at the table: 2, or 4 in teams. OLD fills the rest.")
    ] = None,
    teams: Annotated[bool, typer.Option("--teams", help="Each fills two seats.")] = False,
    margin: Annotated[
        int, typer.Option(min=1, max=400, help="The gain to look for, in Elo.")
    ] = DEFAULT_MARGIN,
    max_games: Annotated[int, typer.Option(min=1, help="Give up after this many.")] = 20_000,
    move_time: MoveTime = 200,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=256, help="Matches at once: one a core, or 1 with an endpoint."),
    ] = None,
    seed: Annotated[str | None, typer.Option(help="Any text, to repeat the deals.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play mirrored deals until it is clear whether NEW is stronger than OLD."""
    rules = find_game(game)
    usual_size = 4 if teams else 2
    seating = find_seating(rules, usual_size if players is None else players, teams=teams)
    sides = seating.sides
    plan = Plan(
        rules,
        seating,
        whole_rotations(DEALS_IN_A_MATCH, seating),
        TimeControl(move_time / 1000),
        Seed.fresh() if seed is None else Seed.from_text(seed),
    )
    jobs = jobs or (1 if is_endpoint(old) or is_endpoint(new) else _cores())
    forfeits: Forfeits = Counter()
    with (
        status_line("Starting the bots") as show,
        started([new, *[old] * (sides - 1)] * jobs, rules.id, plan.seed, seating.seats) as bots,
    ):
        lanes = [bots[first : first + sides] for first in range(0, len(bots), sides)]
        test = asyncio.run(_run(plan, lanes, margin, -(-max_games // sides), forfeits, show))
    games = test.blocks * sides
    if as_json:
        estimate = {key: round(value, 1) for key, value in test.estimate._asdict().items()}
        print_json(
            {"verdict": test.verdict, "games": games, **estimate, "forfeits": forfeits.total()}
        )
    else:
        say(f"{_conclusion(test, old, new)}\n{_evidence(test, sides)}")
    for (who, reason), count in forfeits.most_common(REASONS_SHOWN):
        typer.echo(f"{who} forfeited {counted(count, 'game')}: it {reason}", err=True)
    if forfeits:
        typer.echo("Forfeits count as losses. To see why: arena bot check PLAYER", err=True)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


async def _run(
    plan: Plan,
    lanes: Sequence[Lane],
    margin: float,
    max_deals: int,
    forfeits: Forfeits,
    show: Callable[[str], None],
) -> SequentialTest:
    sides = plan.seating.sides
    # A deal's score moves by half a point against one rival in one of its games.
    test = SequentialTest.start(2 * sides * (sides - 1), margin)
    show("Playing the first deals")
    async with aclosing(play_in_lanes(_plans(plan, max_deals), lanes, greedy.stand_in)) as played:
        async for mirrored in played:
            test = test.after(mirrored.scores[: max_deals - test.blocks])
            forfeits.update(_forfeits(mirrored))
            if test.verdict is not Verdict.INCONCLUSIVE:
                break
            show(f"{_evidence(test, sides)} Evidence {test.llr:+.2f} of ±{BOUND:.2f}.")
    return test


def _plans(plan: Plan, max_deals: int) -> Iterator[Plan]:
    for dealt in range(0, max_deals, plan.games):
        seed = Seed(plan.seed.derive(f"compare/{dealt}").to_bytes(32))
        yield replace(plan, seed=seed, games=min(plan.games, max_deals - dealt))


def _forfeits(mirrored: Mirrored) -> Iterator[tuple[str, str]]:
    for tested, match in enumerate(mirrored.matches):
        for entrant, own in enumerate(tally(match.log.header)):
            for reason in own.faults.elements():
                yield "NEW" if entrant == tested else "OLD", reason


def _conclusion(test: SequentialTest, old: str, new: str) -> str:
    return {
        Verdict.BETTER: f"{new} is better than {old}.",
        Verdict.NOT_BETTER: f"{new} is not better than {old} by {test.margin:g} Elo.",
        Verdict.INCONCLUSIVE: "The comparison is inconclusive: raise --max-games or --margin.",
    }[test.verdict]


def _evidence(test: SequentialTest, sides: int) -> str:
    elo, low, high = map(round, test.estimate)
    return f"{elo:+} Elo ({low:+} to {high:+}) after {counted(test.blocks * sides, 'game')}."
