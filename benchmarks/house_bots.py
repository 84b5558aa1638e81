"""One house bot against another at two seats, through the SDK and in this process.

python benchmarks/house_bots.py search greedy [GAME...] [--games 1000]

Every game has a fresh deal, seats alternate, and every move is judged. It is seeded, so the scores
depend on the machine only where the clock cuts a bot's thinking short.
"""

import random
import statistics
import time
from typing import Annotated

import typer

from arena.bots import HOUSE_BOTS, greedy, house_bot_plays
from arena.games import GAMES, find_game
from arena.games.game import Seating
from arena.match.plan import Plan
from arena.match.seed import Seed
from arena.match.table import Table
from arena.sdk import Decision
from arena.wire.codec.decisions import encode_question


def play(plan: Plan, number: int, names: tuple[str, str], times: list[float]) -> float:
    """The first bot's score. The time of each of its decisions is added to `times`."""
    random.seed(number)
    table = Table(plan, number, greedy.stand_in)
    for entrant, question in table.decisions():
        decision = Decision(encode_question(plan, question), "", plan.time_control.move_time)
        started = time.thread_time()
        move = HOUSE_BOTS[names[entrant]].decide(decision)
        if entrant == 0:
            times.append(time.thread_time() - started)
        table.play(question.view.judge(move), 0)
    result = table.result()
    return 0.5 if result.places == (1, 1) else float(result.places[result.entrants.index(0)] == 1)


def main(
    bot: str,
    opponent: str,
    ids: Annotated[list[str] | None, typer.Argument(help="By default, every game.")] = None,
    games: Annotated[int, typer.Option(min=2)] = 1000,
) -> None:
    both_play = (g for g in GAMES if house_bot_plays(bot, g) and house_bot_plays(opponent, g))
    for game in map(find_game, ids or both_play):
        plan = Plan(game, Seating(2), games, seed=Seed.from_text("house bots"))
        times: list[float] = []
        scores = [play(plan, number, (bot, opponent), times) for number in plan.game_numbers]
        error = statistics.stdev(scores) / len(scores) ** 0.5
        typer.echo(
            f"{game.id:17} {statistics.mean(scores):.1%} ± {error:.1%} of {len(scores)} games; "
            f"{1000 * statistics.mean(times):.1f} ms a decision, {1000 * max(times):.0f} at most"
        )


if __name__ == "__main__":
    typer.run(main)
