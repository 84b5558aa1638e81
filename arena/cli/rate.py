"""`arena rate`: standings from a file of results, by the fit that ladders use."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from arena.cli.output import JsonFlag, print_json, print_table, progress_bar, say
from arena.errors import InputError
from arena.rating.results import COLUMNS, Results, read_results
from arena.sheets import MAX_BYTES, Row, read_sheet
from arena.text import counted, quoted

if TYPE_CHECKING:
    from arena.rating.fit import Fit

app = typer.Typer()

EXACT_UP_TO = 2000
"""Bots. A site's export names each version, so this is more than a site's own limit."""


class Standing(NamedTuple):
    bot: str
    rating: float
    low: float
    high: float
    games: int


@app.command()
def rate(
    path: Annotated[
        Path, typer.Argument(metavar="RESULTS.csv", help="Rows of match,game,side,bot,place.")
    ],
    no_prior: Annotated[
        bool, typer.Option("--no-prior", help="Do not pull the ratings towards their mean.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Rate the bots in a file of results."""
    results = _read(path)
    groups = _ranked_groups(results, no_prior)
    for warning in _warnings(results):
        typer.echo(warning, err=True)
    if as_json:
        standings = [
            {**standing._asdict(), "rank": rank, "group": number}
            for number, group in enumerate(groups, start=1)
            for rank, standing in enumerate(group, start=1)
        ]
        method = "exact" if len(results.games) <= EXACT_UP_TO else "sampled"
        print_json({"standings": standings, "groups": len(groups), "method": method})
    else:
        _print(groups)


def _read(path: Path) -> Results:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        with progress_bar("Reading", data.count(b"\n")) as show_progress:
            return read_results(_reported(read_sheet(data, COLUMNS, COLUMNS), show_progress))
    except OSError as error:
        raise InputError(f"cannot read {path} ({error.strerror}): check the path") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _reported(rows: Iterable[Row], show_progress: Callable[[int], None]) -> Iterator[Row]:
    for row in rows:
        if row.line % 1000 == 0:
            show_progress(row.line)
        yield row


def _warnings(results: Results) -> Iterator[str]:
    if results.unopposed:
        games = counted(len(results.unopposed), "game")
        yield f"Left out {games} with only one side, the first on line {results.unopposed[0]}."
    for names in results.lookalikes():
        yield f"{' and '.join(map(quoted, names))} are rated apart: if one bot, spell it one way."


def _fitted(results: Results, no_prior: bool) -> "Fit":
    # NumPy and SciPy would slow the start of every other command.
    bots = sorted(results.games)
    if len(bots) <= EXACT_UP_TO:
        from arena.rating.fit import PRIOR_SD, fit

        return fit(results.blocks, bots, math.inf if no_prior else PRIOR_SD)
    if no_prior:
        raise InputError(f"--no-prior takes at most {EXACT_UP_TO:,} bots: keep the prior")
    from arena.rating.comparisons import Comparisons
    from arena.rating.sampled import sampled_fit

    return sampled_fit(Comparisons.of_blocks(results.blocks, bots), bots)


def _ranked_groups(results: Results, no_prior: bool) -> list[list[Standing]]:
    """The largest group first, and each by the low end of its intervals."""
    fitted, groups = _fitted(results, no_prior), defaultdict(list)
    for bot in sorted(results.games):
        # Rounded, so that equal records are not told apart by the order of their rows.
        rating, low, high = (round(value, 4) for value in fitted.rating(bot))
        groups[fitted.group(bot)].append(Standing(bot, rating, low, high, results.games[bot]))
    ranked = [sorted(group, key=lambda standing: -standing.low) for group in groups.values()]
    return sorted(ranked, key=len, reverse=True)


def _print(groups: list[list[Standing]]) -> None:
    for number, group in enumerate(groups, start=1):
        if len(groups) > 1:
            say(f"Group {number}")
        print_table(
            ["#", "Bot", "Rating", "Low", "High", "Games"],
            (
                [rank, each.bot, round(each.rating), round(each.low), round(each.high), each.games]
                for rank, each in enumerate(group, start=1)
            ),
        )
        say("")
    say("Ranked by the low end of the 95% interval.")
    if len(groups) > 1:
        say(f"These {len(groups)} groups never met, so a rating counts only within its own group.")
