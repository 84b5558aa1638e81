"""`arena bot check`: find a bot's faults before a league does."""

import textwrap
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.check_trials import Outcome, Start, run_trials, started_here
from arena.cli.options import MoveTime, Player
from arena.cli.output import JsonFlag, print_json, print_table, say, status_line
from arena.errors import InputError
from arena.games import find_game
from arena.match.clock import TimeControl
from arena.match.record import FaultKind
from arena.text import counted
from arena.wire.client.checkup import Checkup, Finding
from arena.wire.codec.decision_file import encode_decision_file

app = typer.Typer()

FAULTS_SHOWN = 10

CURES = {
    FaultKind.ILLEGAL_MOVE: "Answer with one of the moves that the decision lists.",
    FaultKind.NO_ANSWER: "Give every decision in a call its own answer, with an index or a move.",
    FaultKind.ERROR: (
        "Fix the error. If the bot is not meant for this game or table size, list those it plays."
    ),
    FaultKind.TIMEOUT: (
        "Stop thinking before decision.time_left (the call's time_allowed_ms) runs out, and load "
        "models at start-up. If the league is slower, give its --move-time. If the bot is not "
        "meant for this game or table size, list those it plays."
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
    sandbox: Annotated[
        bool,
        typer.Option("--sandbox", help="In a container, as if uploaded. Needs Docker or Podman."),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Try a bot on every kind of decision, on very full tables and on a big batch."""
    only = None if game is None else find_game(game).id
    if save:
        _make_folder(save)
    with _starter(player, in_sandbox=sandbox) as start, status_line("Starting the bot") as show:
        outcome = run_trials(player, start, only, TimeControl(move_time / 1000), show)
    rows = [_row(trial, checkups) for trial, checkups in outcome.checkups.items()]
    faults = outcome.faults
    if as_json:
        not_run = [
            {"trial": name, "game": plan.game.id, "seats": plan.seating.seats}
            for name, plan, _ in outcome.not_run
        ]
        print_json({"trials": rows, "faults": list(map(_document, faults)), "not_run": not_run})
    else:
        _report(rows, faults, move_time)
    for line in _omissions(outcome):
        typer.echo(line, err=True)
    if save:
        _save(save, faults)
    raise typer.Exit(1 if faults else 0)


def _starter(player: str, *, in_sandbox: bool) -> AbstractContextManager[Start]:
    if not in_sandbox:
        return nullcontext(partial(started_here, player))
    # Docker's client is slow to load.
    from arena.cli.sandboxed import sandboxed

    return sandboxed(player)


def _omissions(outcome: Outcome) -> Iterator[str]:
    if games := outcome.games_left_out:
        yield f"Not tried, since it lists none of their table sizes: {', '.join(games)}"
    if outcome.not_run:
        yield "Not tried, since it stopped answering (mend that, and check again):"
    for name in dict.fromkeys(trial.name for trial in outcome.not_run):
        games = [trial.plan.game.id for trial in outcome.not_run if trial.name == name]
        yield f"  {name}: {counted(len(games), 'table')}, in {', '.join(dict.fromkeys(games))}"


def _row(trial: str, checkups: Sequence[Checkup]) -> dict[str, object]:
    decisions = sum(checkup.decisions for checkup in checkups)
    return {
        "trial": trial,
        "decisions": decisions,
        "mean_ms": round(1000 * sum(checkup.seconds for checkup in checkups) / decisions, 1),
        "worst_ms": round(1000 * max(c.seconds / c.decisions for c in checkups), 1),
        "faults": sum(len(checkup.findings) for checkup in checkups),
    }


def _games_of(alike: Sequence[Finding]) -> list[str]:
    return list(dict.fromkeys(finding.plan.game.id for finding in alike))


def _detail(finding: Finding) -> str:
    if not finding.suspects:
        return finding.detail
    untraced = f"The cause could not be traced to one of those {len(finding.suspects)} decisions."
    cure = " If the bot is still stuck, restart it with max_batch 1 in Describe, and check again."
    return f"{finding.detail} {untraced}{cure if finding.gave_up else ''}".strip()


def _document(alike: Sequence[Finding]) -> dict[str, object]:
    first = alike[0]
    return {
        "reason": first.blame.reason,
        "detail": _detail(first),
        "cure": CURES[first.blame.kind],
        "count": len(alike),
        "games": _games_of(alike),
    }


def _report(rows: list[dict[str, object]], faults: list[list[Finding]], move_time: int) -> None:
    headings = ["Part", "Decisions", "Mean ms", "Slowest batch, ms", "Faults"]
    print_table(headings, ([*row.values()] for row in rows))
    for number, alike in enumerate(faults[:FAULTS_SHOWN], start=1):
        first = alike[0]
        say(f"\n{number}. It {first.blame.reason}.")
        position = "" if first.suspects else f"{first.question.view}\n"
        lines = [
            f"{counted(len(alike), 'time')}, in {', '.join(_games_of(alike))}. "
            f"The first, with {first.plan.seating.seats} seats:",
            textwrap.indent(f"{position}{_detail(first)}".rstrip(), "  "),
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
            if first.suspects:
                # One from an earlier run would be taken for this fault's.
                path.unlink(missing_ok=True)
                typer.echo(f"Fault {number} has no single decision to save.", err=True)
                continue
            path.write_bytes(encode_decision_file(first.plan, first.question))
        except OSError as error:
            raise InputError(f"cannot write {path} ({error.strerror}): choose another") from None
        typer.echo(f"Saved {path}", err=True)
