"""What `arena play` says of a match."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from statistics import fmean
from typing import Any

import typer

from arena.cli.output import print_json, print_table
from arena.games.game import share_beaten
from arena.match.record import GameResult, Header, Log
from arena.match.referee import PlayedMatch
from arena.match.replay import positions
from arena.match.tally import Tally, tally
from arena.rating.scores import score_interval
from arena.text import counted

REASONS_SHOWN = 3
GAMES_ACCOUNTED = 1000
"""Where the points came from is found by playing the games again."""

Row = dict[str, Any]


def report(match: PlayedMatch, seconds: float, *, as_json: bool) -> None:
    header = match.log.header
    tallies, points = tally(header), _points(match.log)
    rows = [_row(header, n, own) | {"points": points[n]} for n, own in enumerate(tallies)]
    games, decisions = len(header.results), sum(entrant.decisions for entrant in header.entrants)
    if as_json:
        print_json({"players": rows, "games": games, "decisions": decisions, "seconds": seconds})
    else:
        _print_tables(header, rows)
        typer.echo(f"\n{games:,} games, {counted(decisions, 'decision')}, {seconds:.2f} s")
    for entrant, own in enumerate(tallies):
        for line in _forfeits(match, entrant, own):
            typer.echo(line, err=True)


def _row(header: Header, number: int, own: Tally) -> Row:
    def share(result: GameResult) -> float:
        return share_beaten(result.places, result.entrants.index(number))

    entrant = header.entrants[number]
    scores = [fmean(map(share, games)) for _, games in groupby(header.results, header.deal_of)]
    low, high = score_interval(len(scores), sum(scores), sum(score**2 for score in scores))
    return {
        "name": entrant.name,
        "wins": own.wins,
        "draws": own.draws,
        "losses": own.losses,
        "forfeits": own.forfeits,
        "score": round(fmean(scores), 4),
        "low": round(low, 4),
        "high": round(high, 4),
        "by_seat": [
            round(fmean(share(game) for game in header.results if game.entrants[side] == number), 4)
            for side in range(header.seating.sides)
        ],
        "decisions": entrant.decisions,
        "seconds": entrant.seconds,
    }


def _points(log: Log) -> dict[int, list[Row]]:
    """Each entrant's mean in a game, by source. A game that was cut short says nothing of that."""
    header = log.header
    whole = [result for result in header.results if not result.faults][:GAMES_ACCOUNTED]
    sums: dict[int, Counter[str]] = defaultdict(Counter)
    for result in whole:
        moves = [step.move for step in log.games[result.number - 1].steps]
        sources = header.game.points_by_source(positions(log, result.number), moves)
        for source, by_side in (sources | {"in all": list(result.scores)}).items():
            for entrant, points in zip(result.entrants, by_side, strict=True):
                sums[entrant][source] += points
    return {
        entrant: [
            {"source": source, "mean": round(total / len(whole), 3)}
            for source, total in sums[entrant].items()
        ]
        for entrant in range(len(header.entrants))
    }


def _print_tables(header: Header, rows: list[Row]) -> None:
    counts = ["name", "wins", "draws", "losses", "forfeits"]
    print_table(
        [*map(str.title, counts), "Score (95% interval)"],
        (
            [*(row[key] for key in counts), "{score:.0%} ({low:.0%} to {high:.0%})".format(**row)]
            for row in rows
        ),
    )
    seats = ["seats 0 and 2", "seats 1 and 3"] if header.seating.teams else None
    lines = [
        [f"Score in {seats[side] if seats else f'seat {side}'}"]
        + [f"{row['by_seat'][side]:.0%}" for row in rows]
        for side in range(header.seating.sides)
    ]
    lines += [
        [f"Points a game: {each['source']}", *(f"{row['points'][n]['mean']:.2f}" for row in rows)]
        for n, each in enumerate(rows[0]["points"])
    ]
    allowed = f"{1000 * header.time_control.move_time:g}"
    each_took = (1000 * row["seconds"] / max(row["decisions"], 1) for row in rows)
    lines.append([f"ms a decision (limit {allowed})", *(f"{ms:.1f}" for ms in each_took)])
    typer.echo()
    print_table(["", *(row["name"] for row in rows)], lines)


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
