"""`BotService` for a program that speaks `lines`, however that is started."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable
from queue import Empty, LifoQueue

import grpc

from arena.errors import InputError
from arena.folders.conversation import Conversation, Streams
from arena.folders.lines import MAX_ANSWER_BYTES, decode_line, encode_line
from arena.processes.child import how_it_ended
from arena.sdk.answering import Answers
from arena.sdk.service import Service, failed
from arena.text import quoted
from arena.v1 import bot_pb2

logger = logging.getLogger(__name__)

_POLL = 0.05
_LAST_WORDS = 0.5
"""Seconds for a program that is ending to print what it has kept back."""
_SUSPICIOUS_SILENCE = 1.0
_TRIES, _REST = 10, 1.0
"""After so many failures in a game, with no answer ever, it is tried once in so many seconds."""


class LinesService(Service):
    """It runs a copy of the program for each match that it plays at once."""

    def __init__(
        self, start: Callable[[], Streams], description: bot_pb2.DescribeResponse, secret: str = ""
    ) -> None:
        super().__init__(description, secret)
        self._idle: LifoQueue[_Copy] = LifoQueue()
        self._copies = [_Copy(start, description.name) for _ in range(description.max_matches or 1)]
        for copy in self._copies:
            self._idle.put(copy)

    def close(self) -> None:
        for copy in self._copies:
            copy.end()

    def _answers(self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext) -> Answers:
        deadline = time.monotonic() + request.time_allowed_ms / 1000
        while context.is_active():
            try:
                copy = self._idle.get(timeout=_POLL)
            except Empty:
                continue
            try:
                return copy.answer(request, deadline, context.is_active)
            finally:
                self._idle.put(copy)
        return []


class _ExtraOutputError(InputError):
    def __init__(self, extra: bytes) -> None:
        first_line = extra.partition(b"\n")[0].decode(errors="replace")
        super().__init__(
            f"printed {quoted(first_line)} besides its answers: print exactly one line for each "
            "decision, and send all else to standard error"
        )


class _Record:
    """Of one game. Starting a broken program for every decision would make `check` take minutes."""

    def __init__(self) -> None:
        self.has_answered = False
        self._failures = 0
        self._last_error, self._failed_at = "", 0.0

    def note_failure(self, error: str) -> None:
        self._failures += 1
        self._last_error, self._failed_at = error, time.monotonic()

    def reason_not_to_ask(self) -> str:
        if self.has_answered or self._failures < _TRIES:
            return ""
        if time.monotonic() > self._failed_at + _REST:
            return ""
        return f"Not asked, since it has failed every decision of this game. {self._last_error}"


class _Copy:
    """An answer does not name its decision. So a program that does anything unexpected is ended,
    and the next decision goes to a new one, which has nothing left over to say.
    """

    def __init__(self, start: Callable[[], Streams], name: str) -> None:
        self._start = start
        self._name = name
        self._program: Conversation | None = Conversation(start())
        self._records: defaultdict[str, _Record] = defaultdict(_Record)

    def answer(
        self, request: bot_pb2.DecideRequest, deadline: float, is_wanted: Callable[[], bool]
    ) -> Answers:
        answers: Answers = []
        decisions, trusted = request.decisions[:], 0
        for done, decision in enumerate(decisions):
            if not is_wanted():
                break
            record = self._records[decision.game]
            if reason := record.reason_not_to_ask():
                answers.append(failed(decision, reason))
                continue
            share = (deadline - time.monotonic()) / (len(decisions) - done)
            line = encode_line(decision, request.match_id, share)
            try:
                if (reply := self._ask(line, deadline, is_wanted)) is None:
                    self.end()
                    break
                answers.append(decode_line(decision, reply))
                self._expect_silence()
                record.has_answered = True
            except InputError as error:
                self.end()
                # Which of its lines was the extra one cannot be told.
                first = trusted if isinstance(error, _ExtraOutputError) else done
                record.note_failure(text := f"{self._name} {error}")
                answers[first:] = [failed(each, text) for each in decisions[first : done + 1]]
                trusted = done + 1
        return answers

    def _ask(self, line: bytes, deadline: float, is_wanted: Callable[[], bool]) -> bytes | None:
        """None if the caller gives up first."""
        try:
            program = self._program = self._program or Conversation(self._start())
        except InputError as error:
            raise InputError(f"did not start again: {error}") from None
        self._expect_silence()
        program.send(line)
        asked_at = time.monotonic()
        while (reply := program.take_line(_POLL)) is None:
            if program.has_closed_output or program.exit_code() is not None:
                return _last_line(program)
            if not is_wanted():
                if time.monotonic() > max(deadline, asked_at + _SUSPICIOUS_SILENCE):
                    logger.warning("%s %s", self._name, _why_silent(program, asked_at))
                return None
        return reply

    def _expect_silence(self) -> None:
        if self._program and (extra := self._program.unread):
            raise _ExtraOutputError(extra)

    def end(self) -> None:
        if self._program:
            self._program.end()
        self._program = None


def _last_line(program: Conversation) -> bytes:
    if (reply := program.take_line(_LAST_WORDS)) is not None:
        return reply
    if len(program.unread) > MAX_ANSWER_BYTES:
        raise InputError(
            f"printed a line of over {MAX_ANSWER_BYTES >> 10} KiB: print only the move, and send "
            "all else to standard error"
        )
    given_up_at = time.monotonic() + _LAST_WORDS
    while (code := program.exit_code()) is None and time.monotonic() < given_up_at:
        time.sleep(0.001)
    if code:
        raise InputError(died_unanswered(code))
    what = "closed its output" if code is None else "ended"
    raise InputError(f"{what} before it answered: answer line after line, until the input ends")


def died_unanswered(code: int) -> str:
    return f"{how_it_ended(code)} before it answered: look for the cause in its standard error"


def _why_silent(program: Conversation, asked_at: float) -> str:
    seconds = round(time.monotonic() - asked_at)
    if program.unread:
        return "did not finish its line: end each answer with a line break, and flush the output"
    program.close_input()
    if program.take_line(_LAST_WORDS) is not None:
        return (
            "answered only when its input was closed: read one line at a time, and flush the "
            "output after each answer"
        )
    return (
        f"printed nothing for {seconds} s: answer each line within its time_left, and flush the "
        "output after each answer"
    )
