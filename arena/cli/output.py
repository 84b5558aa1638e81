"""Printing for people and for programs."""

import json
import logging
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
SILENCE = 10.0
"""Seconds."""


def log_to_terminal() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")


def say(text: str) -> None:
    """Print text that may hold a user's words."""
    typer.echo(_encodable(text))


def _encodable(text: str) -> str:
    """On Windows a pipe or a file gets the local code page, which lacks most characters."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def print_json(document: object) -> None:
    typer.echo(json.dumps(document, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of numbers are set to the right. No cell is taken for markup."""
    cells = list(rows)
    table = Table(box=None, pad_edge=False)
    for column, heading in enumerate(headings):
        numeric = all(_is_a_number(row[column]) for row in cells)
        table.add_column(
            Text(_encodable(heading)), justify="right" if numeric else "left", overflow="fold"
        )
    for row in cells:
        table.add_row(*(Text(_encodable(str(cell))) for cell in row))
    Console().print(table)


def _is_a_number(cell: object) -> bool:
    return isinstance(cell, int | float) or bool(re.fullmatch(r"-?\d+(\.\d+|%)", str(cell)))


@contextmanager
def progress_bar(description: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how much is done. It draws on a terminal only."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(description, total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def status_line(text: str) -> Iterator[Callable[[str], None]]:
    """For work with no known end: yields a function that changes the text.

    Where there is no terminal to draw on, it prints a line now and then.
    """
    console, due = Console(stderr=True), time.monotonic() + SILENCE

    def show(news: str) -> None:
        nonlocal due
        line.update(task, description=news)
        if not console.is_terminal and time.monotonic() > due:
            typer.echo(news, err=True)
            due = time.monotonic() + SILENCE

    columns = SpinnerColumn("line"), TextColumn("{task.description}", markup=False)
    with Progress(
        *columns,
        TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as line:
        task = line.add_task(text, total=None)
        yield show
