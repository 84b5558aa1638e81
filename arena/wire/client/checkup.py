"""Putting chosen decisions to a bot, by the referee's own rules, and noting what goes wrong."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from arena.match.contestant import Blame, Contestant
from arena.match.plan import Plan
from arena.match.player import Question
from arena.match.record import FaultKind, Note
from arena.match.stopwatch import Stopwatch, running_stopwatch
from arena.text import counted
from arena.v1 import bot_pb2
from arena.wire.client.remote import RemoteBot, RemotePlayer


@dataclass(frozen=True)
class Finding:
    plan: Plan
    question: Question
    blame: Blame
    detail: str = ""
    """The bot's own words, such as a traceback."""


@dataclass(frozen=True)
class Checkup:
    decisions: int
    seconds: float
    findings: tuple[Finding, ...]
    gave_up: bool
    """The bot hung or died, so nothing more can be learned from it."""


def examine(bot: RemoteBot, plan: Plan, questions: Sequence[Question]) -> Checkup:
    """All of `questions` in one wave, as if each came from a game of its own."""
    numbered = [replace(q, game_number=number) for number, q in enumerate(questions, start=1)]
    return asyncio.run(_examine(bot, plan, numbered))


async def _examine(bot: RemoteBot, plan: Plan, questions: list[Question]) -> Checkup:
    async with bot.route.open_async() as channel, running_stopwatch() as stopwatch:
        player = RemotePlayer(bot, channel)
        wave = partial(_wave, player, plan, stopwatch)
        checkup = await wave(questions)
        if len(checkup.findings) > 1 and not checkup.gave_up:
            checkup = await _narrowed(checkup, wave)
        await player.dismiss(bot_pb2.FinishRequest(match_id=plan.match_id))
    return checkup


async def _narrowed(
    checkup: Checkup, wave: Callable[[list[Question]], Awaitable[Checkup]]
) -> Checkup:
    """One crash can fail a whole call, so each decision that met an error is asked again alone.

    If none fails alone, the batch was the cause, and the findings stand.
    """
    errors = [each for each in checkup.findings if each.blame.kind is FaultKind.ERROR]
    others = [each for each in checkup.findings if each.blame.kind is not FaultKind.ERROR]
    culprits: list[Finding] = []
    for error in errors:
        alone = await wave([error.question])
        culprits += alone.findings
        if alone.gave_up:
            checkup = replace(checkup, gave_up=True)
            break
    return replace(checkup, findings=(*culprits, *others)) if culprits else checkup


async def _wave(
    player: RemotePlayer, plan: Plan, stopwatch: Stopwatch, questions: list[Question]
) -> Checkup:
    control = plan.time_control
    contestant = Contestant(player, control, stopwatch)
    verdicts = await contestant.ask(player.prepare(plan, questions))
    findings = [
        Finding(plan, question, verdict, _error(contestant.notes, question))
        for question in questions
        if isinstance(verdict := verdicts.get(question.game_number), Blame)
    ]
    seconds, allowed = contestant.entrant.seconds, control.move_time * len(questions)
    if contestant.out_of_time:
        unanswered = next(q for q in questions if q.game_number not in verdicts)
        findings.append(Finding(plan, unanswered, contestant.out_of_time))
    elif seconds > allowed + control.network_time:
        took = (
            f"It took {seconds:.2f} s of {allowed:g} s for {counted(len(questions), 'decision')}."
        )
        late = Blame(FaultKind.TIMEOUT, "was late, which draws on its time bank")
        findings.append(Finding(plan, questions[0], late, took))
    return Checkup(len(questions), seconds, tuple(findings), bool(contestant.out_of_time))


def _error(notes: Sequence[Note], question: Question) -> str:
    return next((n.text for n in notes if n.is_error and n.game_number == question.game_number), "")
