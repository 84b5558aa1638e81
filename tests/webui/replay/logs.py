"""Logs to replay, played at the referee's own table with no bots to start."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from random import Random
from subprocess import Popen
from typing import Any

from arena.bots import greedy
from arena.games import find_game
from arena.games.crapaud.view import View as CrapaudView
from arena.games.game import Move, Seating, View
from arena.match.plan import Plan
from arena.match.record import Entrant, FaultKind, Header, Log
from arena.match.seed import Seed
from arena.match.table import Table
from webui.replay.schema import Frame, Replay

Strategy = Callable[[View[Move], Sequence[Move], Random], Move]
Watch = Callable[[Log], tuple[str, Popen[str]]]
"""Serves a log, and gives the address and the server."""

NAMES = ("Heron", "Otter", "Magpie", "Badger", "Newt", "Stoat")
REASON = "made an illegal move: <i>{0}</i> is not a card"


def at_random(view: View[Move], moves: Sequence[Move], chance: Random) -> Move:
    return chance.choice(moves)


def preferring(*beginnings: str) -> Strategy:
    """Plays the first move that begins with the earliest of `beginnings` that any does."""

    def choose(view: View[Move], moves: Sequence[Move], chance: Random) -> Move:
        return next(move for text in beginnings for move in moves if str(move).startswith(text))

    return choose


def played(
    game: str,
    seats: int = 2,
    *,
    teams: bool = False,
    strategy: Strategy = greedy.stand_in,
    names: Sequence[str] = NAMES,
    forfeits: Mapping[int, int] | None = None,
    games: int = 1,
    seed: str = "replay",
) -> Log:
    """`forfeits` gives, for a step, the side that forfeits just before it."""
    plan = Plan(find_game(game), Seating(seats, teams), seed=Seed.from_text(seed))
    tables = [Table(plan, number, greedy.stand_in) for number in range(1, games + 1)]
    for table in tables:
        chance, due = Random(seed), dict(forfeits or {})
        for _, question in table.decisions():
            if question.step in due:
                entrant = table.result().entrants[due.pop(question.step)]
                table.forfeit(entrant, FaultKind.ILLEGAL_MOVE, REASON)
            else:
                table.play(strategy(question.view, question.legal.moves, chance), 0.0125)
    header = Header(
        match_id=plan.match_id,
        game=plan.game,
        rules_version=plan.game.rules_version,
        seating=plan.seating,
        entrants=tuple(map(Entrant, names[: plan.seating.sides])),
        seed=plan.seed,
        seed_hash=plan.seed.hash,
        time_control=plan.time_control,
        started_at=datetime(2026, 1, 1, tzinfo=UTC),
        results=tuple(table.result() for table in tables),
    )
    return Log(header, tuple(table.record() for table in tables))


def moments(replay: Replay) -> Iterator[tuple[Frame, dict[str, Any]]]:
    table: dict[str, Any] = {}
    for frame in replay["frames"]:
        table = table | frame["changes"]
        yield frame, table


def dawdling(view: View[Move], moves: Sequence[Move], chance: Random) -> Move:
    """Makes Crapaud long: it throws back what it draws for half of every round."""
    assert isinstance(view, CrapaudView)
    if view.players[view.seat].turns >= 10:
        return greedy.stand_in(view, moves, chance)
    return preferring("take stock", f"discard {view.taken}")(view, moves, chance)


def hoarding(view: View[Move], moves: Sequence[Move], chance: Random) -> Move:
    """Draws in Crapaud until the cards run out, and never discards."""
    return preferring("take stock", "take", "keep")(view, moves, chance)
