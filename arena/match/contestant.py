"""Getting moves out of one bot: its clock, its retries, and the blame when it fails."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from arena.games.errors import IllegalMoveError
from arena.games.game import Move
from arena.match import reasons
from arena.match.clock import Clock, TimeControl
from arena.match.player import Answer, Call, CallFailedError, ConnectionLostError, Player, Question
from arena.match.record import Entrant, FaultKind, Note
from arena.match.stopwatch import Stopwatch
from arena.text import cut

RETRY_PAUSE = 0.1
MAX_NOTE_BYTES = 1024
MAX_NOTES_BYTES = 64 * 1024
_ERROR_NOT_KEPT = "[Not kept: the bot's different errors in this match have passed 64 KiB.]"
_NOTES_NOT_KEPT = "[No more are kept: the bot's notes in this match have passed 64 KiB.]"


@dataclass(slots=True)
class Chosen:
    move: Move
    seconds: float


@dataclass(frozen=True, slots=True)
class Blame:
    kind: FaultKind
    reason: str


Verdicts = dict[int, Chosen | Blame]
"""By game number."""


@dataclass(slots=True)
class _Wave:
    """One bot's share of it."""

    decisions: int
    started: float
    answered: int = 0


class Contestant:
    def __init__(self, player: Player, control: TimeControl, stopwatch: Stopwatch) -> None:
        self.player = player
        self.notes: list[Note] = []
        self.out_of_time: Blame | None = None
        """Set once the bank is spent, which forfeits every unfinished game."""
        self._clock = Clock(control)
        self._stopwatch = stopwatch
        self._decisions = 0
        self._charged_before = 0.0
        self._disconnected = False
        # Errors have room of their own, so that a talkative bot still learns why it lost.
        self._room = {False: MAX_NOTES_BYTES, True: MAX_NOTES_BYTES}
        self._errors: set[str] = set()

    @property
    def entrant(self) -> Entrant:
        seconds = round(self._charged_before + self._clock.charged, 6)
        return replace(self.player.entrant, decisions=self._decisions, seconds=seconds)

    async def start_afresh(self) -> None:
        """For another pass over the same deals: the bot forgets, and has a new clock."""
        await self.player.forget()
        self._charged_before += self._clock.charged
        self._clock, self.out_of_time = Clock(self._clock.control), None

    async def ask(self, calls: Sequence[Call]) -> Verdicts:
        """A verdict for each question, but for those that the bot ran out of time on.

        A wave has one allowance however it is split, or small batches would buy time.
        """
        async with self.player.turn(self._stopwatch):
            return await self._ask(calls)

    async def _ask(self, calls: Sequence[Call]) -> Verdicts:
        wave = _Wave(sum(len(call.questions) for call in calls), self._stopwatch.now())
        replies: list[tuple[Call, Sequence[Answer] | CallFailedError, float]] = []

        async def ask_each() -> None:
            for call in calls:
                sent = self._stopwatch.now()
                reply = await self._insist(call, wave)
                replies.append((call, reply, self._stopwatch.now() - sent))
                wave.answered += len(call.questions)

        try:
            await self._stopwatch.within(self._clock.limit(wave.decisions), ask_each())
        except TimeoutError:
            self.out_of_time = self._blame_for_lateness(wave.decisions)
        self._clock.charge(wave.decisions, self._stopwatch.now() - wave.started)
        verdicts: Verdicts = {}
        for reply in replies:
            verdicts |= self._verdicts(*reply)
        return verdicts

    async def _insist(self, call: Call, wave: _Wave) -> Sequence[Answer] | CallFailedError:
        self._decisions += len(call.questions)
        self._disconnected = False
        share = len(call.questions) / (wave.decisions - wave.answered)
        while True:
            is_first_try = not (wave.answered or self._disconnected)
            elapsed = 0.0 if is_first_try else self._stopwatch.now() - wave.started
            terms = self._clock.terms(wave.decisions, elapsed)
            try:
                return await call.send(terms._replace(allowed=terms.allowed * share))
            except CallFailedError as failure:
                return failure
            except ConnectionLostError:
                self._disconnected = True
            await asyncio.sleep(RETRY_PAUSE)

    def _verdicts(
        self, call: Call, reply: Sequence[Answer] | CallFailedError, seconds: float
    ) -> Verdicts:
        if isinstance(reply, CallFailedError):
            detail, count = reply.private_detail, len(call.questions)
            if detail and count > 1:
                detail = f"In a call of {count} decisions, any of which may be the cause: {detail}"
            self._keep(call.questions[0], detail, is_error=True)
            return {q.game_number: Blame(FaultKind.ERROR, reply.reason) for q in call.questions}
        by_turn = {(answer.game_number, answer.step): answer for answer in reply}
        share = round(seconds / len(call.questions), 6)
        return {
            q.game_number: self._judge(q, by_turn.get((q.game_number, q.step)), share)
            for q in call.questions
        }

    def _blame_for_lateness(self, count: int) -> Blame:
        given, held = self._clock.control.bank, self._clock.bank
        bank = _rounded(held, digits=3) if held > given else _rounded(given, digits=6)
        if self._disconnected:
            return Blame(FaultKind.CONNECTION_LOST, reasons.CONNECTION_LOST(bank=bank))
        allowed = _rounded(self._clock.allowed(count), digits=3)
        reason = reasons.OUT_OF_TIME(allowed=allowed, count=count, bank=bank)
        return Blame(FaultKind.TIMEOUT, reason)

    def _judge(self, question: Question, answer: Answer | None, seconds: float) -> Chosen | Blame:
        if answer is None:
            return Blame(FaultKind.NO_ANSWER, reasons.NO_ANSWER())
        if answer.note:
            self._keep(question, answer.note, is_error=False)
        if answer.error is not None:
            self._keep(question, answer.error, is_error=True)
            return Blame(FaultKind.ERROR, reasons.REPORTED_ERROR())
        try:
            move = chosen_move(question, answer)
        except IllegalMoveError as objection:
            reason = reasons.ILLEGAL_MOVE(objection=objection.message)
            return Blame(FaultKind.ILLEGAL_MOVE, reason)
        if move is None:
            return Blame(FaultKind.NO_ANSWER, reasons.EMPTY_ANSWER())
        return Chosen(move, seconds)

    def _keep(self, question: Question, text: str, *, is_error: bool) -> None:
        """An error that has come before takes no room. What finds none is said to be missing."""
        text = cut(text, MAX_NOTE_BYTES)
        if text and not (is_error and text in self._errors):
            had_room = self._room[is_error] >= 0
            self._room[is_error] -= len(text.encode())
            if self._room[is_error] < 0:
                text = _ERROR_NOT_KEPT if is_error else _NOTES_NOT_KEPT * had_room
            elif is_error:
                self._errors.add(text)
        if text:
            self.notes.append(Note(question.game_number, question.step, text, is_error))


def _rounded(seconds: float, digits: int) -> float:
    """A whole number comes as an `int`, so that it reads 10 and not 10.0."""
    rounded = float(f"{seconds:.{digits}g}")
    return int(rounded) if rounded.is_integer() else rounded


def chosen_move(question: Question, answer: Answer) -> Move | None:
    moves = question.legal.moves
    if answer.unreadable is not None:
        raise IllegalMoveError(answer.unreadable)
    if answer.index is None:
        return None if answer.move is None else question.view.judge(answer.move)
    if answer.index >= len(moves):
        raise IllegalMoveError(reasons.NO_SUCH_INDEX(index=answer.index, last=len(moves) - 1))
    return moves[answer.index]
