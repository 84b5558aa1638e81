"""A few decisions that show whether a bot can play at all."""

import asyncio
from dataclasses import replace
from itertools import islice
from random import Random

from arena.match.contestant import Blame, Chosen, Contestant
from arena.match.plan import Plan
from arena.match.player import Question
from arena.match.referee import PlatformError
from arena.match.stopwatch import running_stopwatch
from arena.match.table import Table
from arena.messages import Message, Phrase
from arena.text import clean_line
from arena.v1 import bot_pb2
from arena.wire.client.describe import BotUnavailableError, GatewayDownError
from arena.wire.client.remote import RemoteBot, RemotePlayer

GAMES = 3
LONGEST_MOVE = 5.0
"""Somebody is waiting for the verdict, however slow the league's clock is."""
BANK = 5.0
YOUR_BOT = "bot.py"
"""What advice calls a bot that has no address."""

_FAILED = Phrase(
    "trial-failed", "the bot failed every trial move: it %(fault)s. Try it with: %(command)s"
)
_FAILED_SAYING = Phrase(
    "trial-failed-saying",
    "the bot failed every trial move: it %(fault)s (%(words)s). Try it with: %(command)s",
)
_PARTLY_FAILED = Phrase(
    "trial-partly-failed",
    "it failed %(count)d of its %(asked)d trial moves in %(game)s, and may forfeit many games: "
    "find out why with arena bot check",
)


def run_trial(bot: RemoteBot, plan: Plan) -> Message | None:
    """Raises `BotUnavailableError`, with the reason, unless the bot makes one legal move.

    Gives a warning if it failed some of the others.
    If the runner of an uploaded bot fails, it raises that runner's `PlatformError`.
    """
    return asyncio.run(run_trial_async(bot, plan))


async def run_trial_async(bot: RemoteBot, plan: Plan) -> Message | None:
    """`run_trial`, for a caller that has an event loop."""
    control = plan.time_control
    slow_league = control.move_time > LONGEST_MOVE
    hurried = replace(control, move_time=min(control.move_time, LONGEST_MOVE), bank=BANK)
    try:
        contestant, verdicts = await _ask(bot, replace(plan, time_control=hurried))
    except PlatformError:
        if bot.sandbox:
            raise
        raise GatewayDownError from None
    if contestant.out_of_time and slow_league:
        return None
    if legal := sum(isinstance(verdict, Chosen) for verdict in verdicts):
        warning = _PARTLY_FAILED(count=GAMES - legal, asked=GAMES, game=plan.game.id)
        return warning if legal < GAMES else None
    blame = contestant.out_of_time or next(v for v in verdicts if isinstance(v, Blame))
    player = YOUR_BOT if bot.route.relayed else bot.route
    command = f"arena play {plan.game.id} {player} random"
    message = public = _FAILED(fault=blame.reason, command=command)
    errors = (note.text.strip().splitlines() for note in contestant.notes if note.is_error)
    if lines := next(errors, []):
        words = clean_line(lines[-1], 300)
        message = _FAILED_SAYING(fault=blame.reason, words=words, command=command)
    raise BotUnavailableError(message, public, "\n".join(lines))


async def _ask(bot: RemoteBot, plan: Plan) -> tuple[Contestant, list[Chosen | Blame]]:
    async with bot.route.open_async() as channel:
        player = RemotePlayer(bot, channel)
        questions = [_question(plan, number) for number in range(1, GAMES + 1)]
        pulses = [player.pulse] if bot.sandbox and player.pulse else []
        async with running_stopwatch(pulses) as stopwatch:
            contestant = Contestant(player, plan.time_control, stopwatch)
            verdicts = await contestant.ask(player.prepare(plan, questions))
        # Or a bot that is asked to stop would wait for the rest of this match.
        await player.dismiss(bot_pb2.FinishRequest(match_id=plan.match_id))
        return contestant, list(verdicts.values())


def _question(plan: Plan, number: int) -> Question:
    """Game n is asked about at its nth decision, so that the questions differ in kind."""
    table = Table(plan, number, stand_in=lambda view, moves, chance: moves[0])
    chance, decisions = Random(number), table.decisions()
    for _, question in islice(decisions, number):
        table.play(chance.choice(question.legal.moves), seconds=0)
    return question
