"""`arena play`: a local match, by the referee that leagues use."""

import asyncio
import os
import textwrap
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from arena.bots import greedy
from arena.cli.options import GameId
from arena.cli.output import JsonFlag, print_json, print_table, progress_bar
from arena.cli.players import started
from arena.errors import InputError
from arena.games import find_game, find_seating
from arena.match.plan import DEFAULT_GAMES, MAX_GAMES, Plan
from arena.match.referee import PlayedMatch
from arena.match.seed import Seed
from arena.match.tally import Tally, tally
from arena.text import counted
from arena.wire.client.remote import play_remotely
from arena.wire.logfile.log import encode_log

app = typer.Typer()

REASONS_SHOWN = 3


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
    as_json: JsonFlag = False,
) -> None:
    """Play a match on this machine."""
    rules = find_game(game)
    if teams and len(players) != 2:
        raise InputError(f"--teams takes one PLAYER for each side: give 2, not {len(players)}")
    seating = find_seating(rules, len(players) * (2 if teams else 1), teams=teams)
    plan = Plan(rules, seating, games, seed=Seed.fresh() if seed is None else Seed.from_text(seed))
    if log:
        _check_writable(log, players)
    with (
        started(players, rules.id, plan.seed, seating.seats) as bots,
        progress_bar("Playing", len(plan.game_numbers)) as show_progress,
    ):
        start = time.perf_counter()
        match = asyncio.run(play_remotely(plan, bots, greedy.stand_in, show_progress))
        seconds = time.perf_counter() - start
    if log:
        _save(log, encode_log(match.log))
    _report(match, seconds, as_json=as_json)


def _check_writable(log: Path, players: Sequence[str]) -> None:
    """Before the match, which may be long."""
    if log.is_dir() or not os.access(log if log.exists() else log.parent, os.W_OK):
        raise InputError(f"cannot write {log}: give --log a file in a folder that exists")
    if log.suffix == ".py" or str(log) in players:
        raise InputError(f"--log would overwrite the bot {log}: give it a file such as a.arenalog")


def _save(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"cannot write {path} ({error.strerror}): choose another file") from None


def _report(match: PlayedMatch, seconds: float, *, as_json: bool) -> None:
    header = match.log.header
    tallies = tally(header)
    rows = [
        {
            "name": entrant.name,
            "wins": own.wins,
            "draws": own.draws,
            "losses": own.losses,
            "forfeits": own.forfeits,
        }
        for entrant, own in zip(header.entrants, tallies, strict=True)
    ]
    games, decisions = len(header.results), sum(entrant.decisions for entrant in header.entrants)
    if as_json:
        print_json({"players": rows, "games": games, "decisions": decisions, "seconds": seconds})
    else:
        print_table([key.title() for key in rows[0]], ([*row.values()] for row in rows))
        typer.echo(f"{games:,} games, {counted(decisions, 'decision')}, {seconds:.2f} s")
    for entrant, own in enumerate(tallies):
        for line in _forfeits(match, entrant, own):
            typer.echo(line, err=True)


def _forfeits(match: PlayedMatch, entrant: int, own: Tally) -> Iterator[str]:
    header = match.log.header
    name = header.entrants[entrant].name
    examples = {
        fault.reason: f"game {result.number}, step {fault.step}"
        for result in reversed(header.results)
        for fault in result.faults
        if result.entrants[fault.side] == entrant
    }
    shown = own.faults.most_common(REASONS_SHOWN)
    for reason, count in shown:
        yield f"{name} forfeited {counted(count, 'game')}: it {reason} (see {examples[reason]})"
    if rest := own.forfeits - sum(count for _, count in shown):
        yield f"{name} forfeited {rest:,} more: with --log, arena show lists them all"
    if error := next((note for note in match.notes[entrant] if note.is_error), None):
        yield f"Its first error, in game {error.game_number} at step {error.step}:"
        yield textwrap.indent(error.text, "  ")
