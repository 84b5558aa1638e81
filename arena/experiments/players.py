"""Who may play in an experiment: a `decide` function, or a house bot by its name."""

from collections.abc import Callable
from random import Random
from typing import Any

from arena.bots import REPEATABLE, check_house_bot
from arena.games.game import Game, Move
from arena.match.plan import Plan
from arena.match.player import Question
from arena.sdk import Decision

Player = Callable[[Decision], Any] | str
Chooser = Callable[[Plan, Question, Random], Move]


def chooser(player: Player, game: Game[Move]) -> Chooser:
    """An error of the bot's, or an illegal move, is raised: an experiment has no forfeits."""
    if isinstance(player, str):
        check_house_bot(player, game.id)

    def choose(plan: Plan, question: Question, chance: Random) -> Move:
        where = question.step, plan.time_control.move_time, question.game_number
        decision = Decision.of(game.id, plan.seating, question.view, question.recent, *where)
        move = REPEATABLE[player](decision, chance) if isinstance(player, str) else player(decision)
        if any(move is listed for listed in question.legal.moves):
            return move
        if not isinstance(move, str | type(question.legal.moves[0])):
            raise TypeError(f"decide returned {move!r}: return one of decision.moves")
        return question.view.judge(game.parse_move(move) if isinstance(move, str) else move)

    return choose
