"""Putting chosen decisions to a bot, by the referee's own rules, and noting what goes wrong."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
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
    suspects: tuple[Question, ...] = ()
    """If the fault was a whole wave's, and the cause may be any of these, not just `question`."""
    gave_up: bool = False
    """The bot hung or died, and was not merely late."""


@dataclass(frozen=True)
class Checkup:
    decisions: int
    seconds: float
    findings: tuple[Finding, ...]
    gave_up: bool
    """The bot hung or died, so nothing more can be learned from it."""


Wave = Callable[[list[Question]], Awaitable[Checkup]]


def examine(bot: RemoteBot, plan: Plan, questions: Sequence[Question]) -> Checkup:
    """All of `questions` in one wave, as if each came from a game of its own."""
    numbered = [replace(q, game_number=number) for number, q in enumerate(questions, start=1)]
    return asyncio.run(_examine(bot, plan, numbered))


def find_culprit(bot: RemoteBot, finding: Finding) -> Finding:
    """Ask the suspects one at a time. If none turns out to be the cause, the finding keeps them."""
    return asyncio.run(_find_culprit(bot, finding))


@asynccontextmanager
async def _asking(bot: RemoteBot, plan: Plan) -> AsyncIterator[Wave]:
    async with bot.route.open_async() as channel, running_stopwatch() as stopwatch:
        player = RemotePlayer(bot, channel)
        yield partial(_wave, player, plan, stopwatch)
        await player.dismiss(bot_pb2.FinishRequest(match_id=plan.match_id))


async def _examine(bot: RemoteBot, plan: Plan, questions: list[Question]) -> Checkup:
    async with _asking(bot, plan) as wave:
        checkup = await wave(questions)
        if len(checkup.findings) > 1 and not checkup.gave_up:
            checkup = await _narrowed(checkup, wave)
    return checkup


async def _find_culprit(bot: RemoteBot, finding: Finding) -> Finding:
    control = finding.plan.time_control
    spare = control.network_time + (control.bank if finding.gave_up else 0)
    times: list[float] = []
    async with _asking(bot, finding.plan) as wave:
        for question in finding.suspects:
            alone = await wave([question])
            times.append(alone.seconds)
            # Many slow decisions may add up to the fault, and then the slowest stands for them.
            if alone.gave_up or sum(times) > len(times) * control.move_time + spare:
                slowest = finding.suspects[times.index(max(times))]
                took = "" if alone.gave_up else f"Asked alone, this one took {max(times):.2f} s."
                detail = f"{finding.detail} {took}".strip()
                return replace(finding, question=slowest, detail=detail, suspects=())
    return finding


async def _narrowed(checkup: Checkup, wave: Wave) -> Checkup:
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
    calls = player.prepare(plan, questions)
    verdicts = await contestant.ask(calls)
    findings = [
        Finding(plan, question, verdict, _error(contestant.notes, question))
        for question in questions
        if isinstance(verdict := verdicts.get(question.game_number), Blame)
    ]
    seconds, allowed = contestant.entrant.seconds, control.move_time * len(questions)
    if contestant.out_of_time:
        last_call = next(c.questions for c in calls if c.questions[0].game_number not in verdicts)
        hang = Finding(plan, last_call[0], contestant.out_of_time, gave_up=True)
        findings.append(_suspecting(last_call, hang))
    elif seconds > allowed + control.network_time:
        took = (
            f"It took {seconds:.2f} s of {allowed:g} s for {counted(len(questions), 'decision')}."
        )
        late = Blame(FaultKind.TIMEOUT, "was late, which draws on its time bank")
        findings.append(_suspecting(questions, Finding(plan, questions[0], late, took)))
    return Checkup(len(questions), seconds, tuple(findings), bool(contestant.out_of_time))


def _suspecting(questions: Sequence[Question], finding: Finding) -> Finding:
    return replace(finding, suspects=tuple(questions)) if len(questions) > 1 else finding


def _error(notes: Sequence[Note], question: Question) -> str:
    return next((n.text for n in notes if n.is_error and n.game_number == question.game_number), "")
