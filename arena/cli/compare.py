"""`arena compare`: is the new version of a bot stronger than the old?"""

import asyncio
import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from arena.bots import greedy
from arena.cli.log_option import check_writable, save
from arena.cli.options import GameId, MoveTime
from arena.cli.output import JsonFlag, print_json, say, status_line
from arena.cli.players import is_endpoint, started
from arena.games import find_game, find_seating
from arena.match.clock import TimeControl
from arena.match.plan import Plan
from arena.match.record import Log
from arena.match.seed import Seed
from arena.match.tally import tally
from arena.rating.sequential import BOUND, DEFAULT_MARGIN, SequentialTest, Verdict
from arena.text import counted
from arena.wire.client.mirror import Lane, joined, play_in_lanes, scores, stretches

app = typer.Typer()

DEALS_IN_A_MATCH = 16
REASONS_SHOWN = 3
MAX_GAMES_LOGGED = 2000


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
    log: Annotated[
        Path | None, typer.Option(help=f"Save the first {MAX_GAMES_LOGGED:,} games in this file.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play mirrored deals until it is clear whether NEW is stronger than OLD."""
    rules = find_game(game)
    usual_size = 4 if teams else 2
    seating = find_seating(rules, usual_size if players is None else players, teams=teams)
    sides, chosen = seating.sides, Seed.fresh() if seed is None else Seed.from_text(seed)
    plan = Plan(rules, seating, max_games, TimeControl(move_time / 1000), chosen, same_deals=True)
    jobs = jobs or (1 if is_endpoint(old) or is_endpoint(new) else _cores())
    if log:
        check_writable(log, [old, new])
    comparison, was_stopped = Comparison(plan, margin, keeps_logs=bool(log)), False
    try:
        with (
            status_line("Starting the bots") as show,
            started([new, *[old] * (sides - 1)] * jobs, rules.id, chosen, seating.seats) as bots,
        ):
            trusted = [replace(bot, on_trust=True) for bot in bots]
            lanes = [trusted[first : first + sides] for first in range(0, len(bots), sides)]
            asyncio.run(comparison.run(lanes, show))
    except KeyboardInterrupt:
        if not comparison.games:
            raise
        was_stopped = True
    if log:
        save(log, joined(comparison.logs, min(comparison.games, comparison.most_logged)))
    _report(comparison, old, new, was_stopped=was_stopped, as_json=as_json)
    if was_stopped:
        raise typer.Abort


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class Comparison:
    """All that is known so far, so that Ctrl-C loses none of it."""

    def __init__(self, plan: Plan, margin: float, *, keeps_logs: bool) -> None:
        self._plan, self._sides = plan, plan.seating.sides
        # A deal's score moves by half a point against one rival in one of its games.
        self.test = SequentialTest.start(2 * self._sides * (self._sides - 1), margin)
        self.forfeits = Counter[tuple[str, str]]()
        """By NEW or OLD, and the reason."""
        self.logs: list[Log] = []
        self.most_logged = MAX_GAMES_LOGGED // self._sides * self._sides * keeps_logs

    @property
    def games(self) -> int:
        return self.test.blocks * self._sides

    @property
    def evidence(self) -> str:
        elo, low, high = map(round, self.test.estimate)
        return f"{elo:+} Elo ({low:+} to {high:+}) after {counted(self.games, 'game')}."

    async def run(self, lanes: Sequence[Lane], show: Callable[[str], None]) -> None:
        show("Playing the first deals")
        plans = stretches(self._plan, DEALS_IN_A_MATCH)
        async with aclosing(play_in_lanes(plans, lanes, greedy.stand_in)) as played:
            async for log in played:
                self._count(log)
                if self.test.verdict is not Verdict.INCONCLUSIVE:
                    break
                show(f"{self.evidence} Evidence {self.test.llr:+.2f} of ±{BOUND:.2f}.")

    def _count(self, log: Log) -> None:
        if self.games < self.most_logged:
            self.logs.append(log)
        self.test = self.test.after(scores(log.header))
        for entrant, own in enumerate(tally(log.header)):
            self.forfeits.update(
                ("OLD" if entrant else "NEW", why) for why in own.faults.elements()
            )


def _report(
    comparison: Comparison, old: str, new: str, *, was_stopped: bool, as_json: bool
) -> None:
    test, forfeits = comparison.test, comparison.forfeits
    if as_json:
        estimate = {key: round(value, 1) for key, value in test.estimate._asdict().items()}
        counts = {"games": comparison.games, **estimate, "forfeits": forfeits.total()}
        print_json({"verdict": test.verdict, **counts})
    else:
        say("Stopped before a verdict." if was_stopped else _conclusion(test, old, new))
        say(comparison.evidence)
    for (who, reason), count in forfeits.most_common(REASONS_SHOWN):
        typer.echo(f"{who} forfeited {counted(count, 'game')}: it {reason}", err=True)
    if forfeits:
        typer.echo("Forfeits count as losses. To see why: arena bot check PLAYER", err=True)


def _conclusion(test: SequentialTest, old: str, new: str) -> str:
    return {
        Verdict.BETTER: f"{new} is better than {old}.",
        Verdict.NOT_BETTER: f"{new} is not better than {old} by {test.margin:g} Elo.",
        Verdict.INCONCLUSIVE: "The comparison is inconclusive: raise --max-games or --margin.",
    }[test.verdict]
