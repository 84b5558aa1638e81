"""How long a review takes, and whether ten times as many fresh worlds bear its verdicts out."""

import time
from collections.abc import Iterator
from random import Random

from arena import review
from arena.bots import greedy
from arena.games import GAMES
from arena.games.game import Seating
from arena.match.plan import Plan
from arena.match.record import Log
from arena.match.seed import Seed
from arena.match.table import Table
from benchmarks.rig.logs import log_of
from benchmarks.speed.row import Row

CARELESSNESS = 0.1
"""The share of the reviewed bot's moves that are made at random."""
WORST = 10


def rows() -> Iterator[Row]:
    for game in ("cassino", "crapaud"):
        log, started = careless_match(game), time.process_time()
        found = review.review(log, 0)
        yield Row(
            f"a review of one side of 32 games of `{game}`",
            [time.process_time() - started],
            f"{found.decisions} decisions, {len(found.mistakes)} mistakes",
            at_most=120,
            unit=" s",
        )
        worst = found.mistakes[:WORST]
        again = [_judged_again(log, mistake) for mistake in worst]
        yield Row(
            f"of its worst {WORST}, those that fresh worlds confirm",
            [sum(loss > review.CLEAR * error for loss, error in again)],
            f"mean loss {sum(each.loss for each in worst) / WORST:.3f}; "
            f"afresh {sum(loss for loss, _ in again) / WORST:.3f}",
            at_least=9,
            unit="",
        )


def _judged_again(log: Log, mistake: review.Mistake) -> tuple[float, float]:
    [suspect] = (s for s in review.suspects_in(log, 0, mistake.game) if s.step == mistake.step)
    better = log.header.game.parse_move(mistake.better)
    return suspect.verdict(10 * review.VERDICT, better, purpose="benchmark")


def careless_match(game: str) -> Log:
    plan, chance = Plan(GAMES[game], Seating(2), seed=Seed.from_text("review")), Random(0)
    tables = [Table(plan, number, greedy.stand_in) for number in plan.game_numbers]
    for table in tables:
        for entrant, question in table.decisions():
            moves = question.legal.moves
            is_careless = entrant == 0 and chance.random() < CARELESSNESS
            table.play(
                chance.choice(moves)
                if is_careless
                else greedy.stand_in(question.view, moves, chance),
                0,
            )
    return log_of(plan, tables)
