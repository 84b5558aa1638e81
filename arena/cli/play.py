"""`arena play`: a local match, by the referee that leagues use."""

import asyncio
import math
import time
from pathlib import Path
from typing import Annotated

import typer

from arena.bots import greedy
from arena.cli.log_option import check_writable, save
from arena.cli.options import GameId, MoveTime
from arena.cli.output import JsonFlag, progress_bar
from arena.cli.play_report import report
from arena.cli.players import started
from arena.errors import InputError
from arena.games import find_game, find_seating
from arena.match.clock import TimeControl
from arena.match.plan import DEFAULT_GAMES, MAX_GAMES, Plan
from arena.match.seed import Seed
from arena.wire.client.remote import play_remotely

app = typer.Typer()


@app.command()
def play(
    game: GameId,
    players: Annotated[
        list[str],
        typer.Argument(
            metavar="PLAYER...", help="A bot's file or folder, a house bot or an endpoint."
        ),
    ],
    games: Annotated[
        int, typer.Option(min=1, max=MAX_GAMES, help="Rounded up to whole rotations of the seats.")
    ] = DEFAULT_GAMES,
    teams: Annotated[bool, typer.Option("--teams", help="Each PLAYER fills two seats.")] = False,
    seed: Annotated[str | None, typer.Option(help="Any text, to repeat a match.")] = None,
    log: Annotated[Path | None, typer.Option(help="Save the match's log in this file.")] = None,
    move_time: MoveTime = 200,
    bank: Annotated[
        float, typer.Option(min=0, max=3600, metavar="SECONDS", help="For overruns, in the match.")
    ] = TimeControl.bank,
    match_time: Annotated[
        float,
        typer.Option(
            min=1, max=86_400, metavar="SECONDS", help="After this, a bot's move time is a tenth."
        ),
    ] = TimeControl.match_time,
    as_json: JsonFlag = False,
) -> None:
    """Play a match on this machine."""
    rules = find_game(game)
    if teams and len(players) != 2:
        raise InputError(f"--teams takes one PLAYER for each side: give 2, not {len(players)}")
    seating = find_seating(rules, len(players) * (2 if teams else 1), teams=teams)
    if math.isnan(bank + match_time):
        raise InputError("--bank and --match-time take a number of seconds: give one")
    clock = TimeControl(move_time / 1000, bank=bank, match_time=match_time)
    plan = Plan(
        rules, seating, games, clock, Seed.fresh() if seed is None else Seed.from_text(seed)
    )
    if log:
        check_writable(log, players)
    with (
        started(players, rules.id, plan.seed, seating.seats) as bots,
        progress_bar("Playing", len(plan.game_numbers)) as show_progress,
    ):
        start = time.perf_counter()
        match = asyncio.run(play_remotely(plan, bots, greedy.stand_in, show_progress))
        seconds = time.perf_counter() - start
    if log:
        save(log, match.log)
    report(match, seconds, as_json=as_json)
