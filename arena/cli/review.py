"""`arena review`: the moves that cost most."""

from typing import Annotated

import typer

from arena.cli.logs import LogFile
from arena.cli.output import JsonFlag, print_json, print_table, progress_bar, say
from arena.errors import InputError
from arena.match.record import Header
from arena.review import Mistake, Review, review
from arena.text import counted, name_key, quoted, suggestion
from arena.wire.logfile.log import read_log

app = typer.Typer()

SHOWN = 10
TICKS = 1000


@app.command("review")
def review_log(
    path: LogFile,
    bot: Annotated[str, typer.Option(metavar="NAME", help="Only this bot's moves.")] = "",
    game: Annotated[
        list[int] | None,
        typer.Option(min=1, help="Only the game with this number; repeat for more."),
    ] = None,
    show_all: Annotated[bool, typer.Option("--all", help=f"Not only the worst {SHOWN}.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """List the moves that cost most, each with a better one. One side of a game takes 3 s."""
    log, _ = read_log(path)
    if game and max(game) > len(log.games):
        raise InputError(f"there is no game {max(game)}: choose from 1 to {len(log.games)}")
    entrants, games = _entrants(log.header, bot), sorted(set(game or ()))
    reviews: list[Review] = []
    with progress_bar("Reviewing", TICKS * len(entrants)) as show:

        def on_progress(share: float) -> None:
            show(round(TICKS * (len(reviews) + share)))

        for entrant in entrants:
            reviews.append(review(log, entrant, games, on_progress=on_progress))
    mistakes = sorted((m for each in reviews for m in each.mistakes), key=lambda m: -m.loss)
    decisions = sum(each.decisions for each in reviews)
    if as_json:
        print_json({"mistakes": [each._asdict() for each in mistakes], "decisions": decisions})
    else:
        _report(mistakes, decisions, None if show_all else SHOWN, str(path))


def _entrants(header: Header, name: str) -> list[int]:
    names = [entrant.name for entrant in header.entrants]
    found = [n for n, each in enumerate(names) if not name or name_key(each) == name_key(name)]
    if not found:
        raise InputError(f"no bot of this log is called {quoted(name)}: {suggestion(name, names)}")
    return found


def _report(mistakes: list[Mistake], decisions: int, most: int | None, path: str) -> None:
    looked_at = counted(decisions, "decision")
    if not mistakes:
        say(f"No move clearly lost anything, in {looked_at}.")
        return
    rows = [
        [m.game, m.step, m.bot, m.played, m.better, f"{m.loss:.0%} ± {m.margin:.0%}"]
        for m in mistakes[:most]
    ]
    print_table(["Game", "Step", "Bot", "Played", "Better", "Chances lost"], rows)
    more = " --all lists them." * (len(rows) < len(mistakes))
    worst = mistakes[0]
    say(f"\n{counted(len(mistakes), 'clear mistake')} among the worst of {looked_at}.{more}")
    say(f"To see the first: arena bot ask PLAYER {path} --game {worst.game} --step {worst.step}")
