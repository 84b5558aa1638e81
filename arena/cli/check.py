"""`arena bot check`: find a bot's faults before a league does."""

import textwrap
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.options import MoveTime, Player
from arena.cli.output import JsonFlag, print_json, print_table, say, status_line
from arena.cli.players import started
from arena.errors import InputError
from arena.games import GAMES, find_game
from arena.games.game import Game, Move
from arena.match import specimens
from arena.match.clock import TimeControl
from arena.match.plan import Plan
from arena.match.player import Question
from arena.match.record import FaultKind
from arena.match.seed import Seed
from arena.text import counted
from arena.wire.client.checkup import Checkup, Finding, examine
from arena.wire.client.describe import describe
from arena.wire.codec.decision_file import encode_decision_file

app = typer.Typer()

SEED = Seed.from_text("check")
BIG_BATCH = 256
FAULTS_SHOWN = 10

CURES = {
    FaultKind.ILLEGAL_MOVE: "Answer with one of the moves that the decision lists.",
    FaultKind.NO_ANSWER: "Give every decision in a call its own answer, with an index or a move.",
    FaultKind.ERROR: "Fix the error. If the bot is not meant for this game, list those it plays.",
    FaultKind.TIMEOUT: (
        "Stop thinking before decision.time_left (the call's time_allowed_ms) runs out, and load "
        "models at start-up. If the league is slower, give its --move-time."
    ),
    FaultKind.CONNECTION_LOST: "The bot's process ended or closed its port: look in its output.",
}


@app.command()
def check(
    player: Player,
    game: Annotated[str | None, typer.Option(help="By default, all that the bot plays.")] = None,
    move_time: MoveTime = 200,
    save: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep each fault's decision there, for arena bot ask."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Try a bot on every kind of decision, on very full tables and on a big batch."""
    only = None if game is None else find_game(game).id
    if save:
        _make_folder(save)
    trials: dict[str, list[Checkup]] = {}
    with status_line("Starting the bot") as show, started([player], only, SEED) as (bot,):
        played = {only} if only else describe(bot.route).games
        games = [rules for rules in GAMES.values() if rules.id in played]
        for trial, plan, questions in _trials(games, TimeControl(move_time / 1000)):
            show(f"{plan.game.id}, {plan.seating.seats} seats: {trial}")
            checkup = examine(bot, plan, questions)
            trials.setdefault(trial, []).append(checkup)
            if checkup.gave_up:
                break
    rows = [_row(trial, checkups) for trial, checkups in trials.items()]
    faults = _alike([f for checkups in trials.values() for c in checkups for f in c.findings])
    if as_json:
        print_json({"trials": rows, "faults": list(map(_document, faults))})
    else:
        _report(rows, faults, move_time)
    if save:
        _save(save, faults)
    raise typer.Exit(1 if faults else 0)


def _trials(
    games: Sequence[Game[Move]], control: TimeControl
) -> Iterator[tuple[str, Plan, list[Question]]]:
    plans = [Plan(game, game.seatings[0], time_control=control, seed=SEED) for game in games]
    for plan in plans:
        for seating in plan.game.seatings:
            table = replace(plan, seating=seating)
            yield "every kind of decision", table, specimens.every_kind(table)
        # One to a call, so that quick decisions cannot hide a slow one.
        for question in specimens.fullest(plan):
            yield "very full tables", plan, [question]
    yield "a big batch", plans[0], specimens.many(plans[0], BIG_BATCH)


def _row(trial: str, checkups: Sequence[Checkup]) -> dict[str, object]:
    decisions = sum(checkup.decisions for checkup in checkups)
    return {
        "trial": trial,
        "decisions": decisions,
        "mean_ms": round(1000 * sum(checkup.seconds for checkup in checkups) / decisions, 1),
        "worst_ms": round(1000 * max(c.seconds / c.decisions for c in checkups), 1),
        "faults": sum(len(checkup.findings) for checkup in checkups),
    }


def _alike(findings: Sequence[Finding]) -> list[list[Finding]]:
    """Grouped by likely cause: the same kind of fault, from the same lines of code if it says."""
    groups: dict[Hashable, list[Finding]] = {}
    for finding in findings:
        cause = finding.blame.reason.partition(":")[0], *finding.detail.splitlines()[:-1]
        groups.setdefault(cause, []).append(finding)
    return list(groups.values())


def _games_of(alike: Sequence[Finding]) -> list[str]:
    return list(dict.fromkeys(finding.plan.game.id for finding in alike))


def _document(alike: Sequence[Finding]) -> dict[str, object]:
    first = alike[0]
    return {
        "reason": first.blame.reason,
        "detail": first.detail,
        "cure": CURES[first.blame.kind],
        "count": len(alike),
        "games": _games_of(alike),
    }


def _report(rows: list[dict[str, object]], faults: list[list[Finding]], move_time: int) -> None:
    headings = ["Trial", "Decisions", "Mean ms", "Worst call's mean", "Faults"]
    print_table(headings, ([*row.values()] for row in rows))
    for number, alike in enumerate(faults[:FAULTS_SHOWN], start=1):
        first = alike[0]
        say(f"\n{number}. It {first.blame.reason}.")
        lines = [
            f"{counted(len(alike), 'time')}, in {', '.join(_games_of(alike))}. The first:",
            textwrap.indent(f"{first.question.view}\n{first.detail}".rstrip(), "  "),
            CURES[first.blame.kind],
        ]
        say(textwrap.indent("\n".join(lines), "   "))
    if not faults:
        say(f"No faults, with {move_time} ms allowed for each decision.")
    elif len(faults) > FAULTS_SHOWN:
        say(f"\n--json lists {len(faults) - FAULTS_SHOWN} more.")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make {folder} ({error.strerror}): choose another") from None


def _save(folder: Path, faults: list[list[Finding]]) -> None:
    for number, (first, *_) in enumerate(faults, start=1):
        path = folder / f"fault-{number}.decision"
        try:
            path.write_bytes(encode_decision_file(first.plan, first.question))
        except OSError as error:
            raise InputError(f"cannot write {path} ({error.strerror}): choose another") from None
        typer.echo(f"Saved {path}", err=True)
