"""`arena show` and `arena verify`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.output import JsonFlag, print_json, say
from arena.errors import InputError
from arena.games.cards import spell
from arena.match.record import Chooser, GameResult, Log
from arena.match.replay import positions
from arena.match.verify import VerificationError, verify
from arena.text import counted
from arena.wire.logfile.log import read_log

app = typer.Typer()

LogFile = Annotated[Path, typer.Argument(metavar="LOG", help="A match's log.")]


@app.command("verify")
def verify_log(path: LogFile) -> None:
    """Check a log's seed, deals, moves and results."""
    log, digest = read_log(path)
    header = log.header
    try:
        verify(log)
    except VerificationError as error:
        corrected = header.rules_version != header.game.rules_version
        caveat = f" (it was played by version {header.rules_version} of the rules)" * corrected
        typer.echo(f"{path} does not verify: {error}{caveat}", err=True)
        raise typer.Exit(1) from None
    moves = counted(sum(len(game.steps) for game in log.games), "move")
    say(f"Verified: {counted(len(log.games), 'game')} of {header.game.id}, {moves}.")
    say(f"Seed hash  {header.seed_hash}\nSHA-256    {digest}")


@app.command()
def show(
    path: LogFile,
    game: Annotated[int | None, typer.Option(min=1, help="Only the game with this number.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print the transcript of a match."""
    log, _ = read_log(path)
    header = log.header
    if game is not None and game > len(header.results):
        raise InputError(f"there is no game {game}: choose from 1 to {len(header.results)}")
    results = [result for result in header.results if game in (None, result.number)]
    if as_json:
        games = [game_document(log, result) for result in results]
        print_json({"game": header.game.id, "games": games})
        return
    names = ", ".join(entrant.name for entrant in header.entrants)
    say(f"{header.game.name}: {names}; {header.started_at:%Y-%m-%d %H:%M} UTC")
    for result in results:
        say("\n".join(transcript(log, result)))


def _steps(log: Log, result: GameResult) -> list[dict[str, object]]:
    steps = log.games[result.number - 1].steps
    views = (
        s.view(step.seat) for s, step in zip(positions(log, result.number), steps, strict=False)
    )
    return [
        {"seat": step.seat, "move": str(step.move), "hand": spell(v.hand), "table": v.table_text()}
        for step, v in zip(steps, views, strict=True)
    ]


def game_document(log: Log, result: GameResult) -> dict[str, object]:
    seating = log.header.seating
    sides = list(map(seating.side_of, range(seating.seats)))
    return {
        "number": result.number,
        **({"deal": log.header.deal_of(result)} if log.header.same_deals else {}),
        "players": log.header.names_by_seat(result),
        "scores": [result.scores[side] for side in sides],
        "places": [result.places[side] for side in sides],
        "forfeits": [
            {"seat": seat, "step": fault.step, "reason": fault.reason}
            for fault in result.faults
            for seat, side in enumerate(sides)
            if side == fault.side
        ],
        "steps": _steps(log, result),
    }


def transcript(log: Log, result: GameResult) -> Iterator[str]:
    names = log.header.names_by_seat(result)
    width = max(map(len, names))
    yield (
        f"\nGame {result.number}" + f" (deal {log.header.deal_of(result)})" * log.header.same_deals
    )
    played = zip(log.games[result.number - 1].steps, _steps(log, result), strict=True)
    for number, (step, seen) in enumerate(played, start=1):
        move = f"{step.move}{' (stand-in)' * (step.chooser is Chooser.STAND_IN)}"
        position = f"hand {seen['hand'] or '-':12}  table {seen['table'] or '-'}"
        yield f"{number:4}  {names[step.seat]:{width}}  {move:32}  {position}"
    for fault in result.faults:
        yield f"  Forfeit at step {fault.step}: {names[fault.side]} {fault.reason}"
    for place, side in sorted((place, side) for side, place in enumerate(result.places)):
        yield f"  {place}. {names[side]}, score {result.scores[side]}"
