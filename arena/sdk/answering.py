"""Putting a call's decisions to an author's function, in whichever form it is written."""

import asyncio
import reprlib
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import wait
from functools import partial
from typing import Any

from arena.errors import InputError
from arena.games import find_game
from arena.match.contestant import MAX_NOTE_BYTES
from arena.sdk.bot import Bot
from arena.sdk.decision import Decision
from arena.sdk.main_thread import MainThread
from arena.sdk.missing_file import missing_file_cure
from arena.text import clean, counted, cut
from arena.v1 import bot_pb2
from arena.wire.codec.families import codec_for

Answers = list[bot_pb2.Answer]

_POLL = 0.1
"""Seconds between looks at whether the caller of an async bot is still waiting."""


class Answerer:
    def __init__(self, bot: Bot, main_thread: MainThread | None = None) -> None:
        self._bot = bot
        self._main_thread = main_thread
        self._loop = None
        if bot.is_async:
            self._loop = main_thread.event_loop() if main_thread else _start_loop()

    def __call__(self, request: bot_pb2.DecideRequest, is_wanted: Callable[[], bool]) -> Answers:
        """Whatever the author's code does, each answer tells what happened."""
        deadline = time.monotonic() + request.time_allowed_ms / 1000
        work = partial(self._answer, request, deadline, is_wanted)
        return self._main_thread.call(work) if self._main_thread and not self._loop else work()

    def _answer(
        self, request: bot_pb2.DecideRequest, deadline: float, is_wanted: Callable[[], bool]
    ) -> Answers:
        if not (self._loop or self._bot.batched) or not request.decisions:
            return self._in_turn(request, deadline, is_wanted)
        seconds = deadline - time.monotonic()
        decisions = [Decision(message, request.match_id, seconds) for message in request.decisions]
        if self._loop is None:
            return self._attempt(decisions)
        work = asyncio.run_coroutine_threadsafe(self._at_once(decisions), self._loop)
        while not wait([work], _POLL).done:
            if not is_wanted():
                work.cancel()
                return []
        return work.result()

    def _in_turn(
        self, request: bot_pb2.DecideRequest, deadline: float, is_wanted: Callable[[], bool]
    ) -> Answers:
        answers: Answers = []
        match_id, messages = request.match_id, request.decisions[:]
        for message in messages:
            if not is_wanted():
                break
            share = (deadline - time.monotonic()) / (len(messages) - len(answers))
            answers += self._attempt([Decision(message, match_id, share)])
        return answers

    async def _at_once(self, decisions: list[Decision]) -> Answers:
        groups = [decisions] if self._bot.batched else [[decision] for decision in decisions]
        answered = await asyncio.gather(*map(self._attempt_async, groups))
        return [answer for answers in answered for answer in answers]

    def _attempt(self, decisions: list[Decision]) -> Answers:
        turn = Turn(self._bot, decisions)
        try:
            return turn.answers(self._bot.decide(turn.argument))
        except BaseException as error:  # noqa: BLE001 - even sys.exit() must only lose its games
            return turn.failures(error)

    async def _attempt_async(self, decisions: list[Decision]) -> Answers:
        turn = Turn(self._bot, decisions)
        try:
            return turn.answers(await self._bot.decide(turn.argument))
        except BaseException as error:  # noqa: BLE001 - or sys.exit() would stop the loop
            return turn.failures(error)


def _start_loop() -> asyncio.AbstractEventLoop:
    """One for the bot's whole life, because clients and locks belong to the loop that used them."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="decide", daemon=True).start()
    return loop


class Turn:
    """One call of the author's function: what goes in, and what its outcome means."""

    def __init__(self, bot: Bot, decisions: Sequence[Decision]) -> None:
        self._batched = bot.batched
        self._folder = bot.folder
        self._decisions = decisions
        # Copies, because the bot is free to sort or shuffle its own lists.
        self._listed = [list(decision.moves) for decision in decisions]
        self.argument = list(decisions) if bot.batched else decisions[0]

    def answers(self, returned: object) -> Answers:
        if not self._batched:
            return [_answer(self._decisions[0], self._listed[0], returned)]
        choices: list[object] = []
        if isinstance(returned, Iterable) and not isinstance(returned, str):
            choices += returned
        if len(choices) != len(self._decisions):
            return self._errors(
                f"decide_batch returned {reprlib.repr(returned)} for "
                f"{counted(len(self._decisions), 'decision')}: return a list with a move for each"
            )
        return list(map(_answer, self._decisions, self._listed, choices))

    def failures(self, error: BaseException) -> Answers:
        return self._errors(_short_traceback(error, missing_file_cure(error, self._folder)))

    def _errors(self, text: str) -> Answers:
        return [_reply(decision, error=cut(text, MAX_NOTE_BYTES)) for decision in self._decisions]


def _answer(decision: Decision, listed: list[object], choice: object) -> bot_pb2.Answer:
    for index, move in enumerate(listed):
        if move is choice:
            return _reply(decision, index=index)
    game = find_game(decision.game)
    try:
        move = game.parse_move(choice) if isinstance(choice, str) else choice
    except InputError as error:
        problem = f"decide returned text that is no move. {error}"
    else:
        if isinstance(move, type(listed[0])):
            return _reply(decision, move=codec_for(game).encode_move(move))
        problem = (
            f"decide returned {reprlib.repr(choice)}, which is not a move: "
            f'return one of decision.moves, or its notation, such as "{listed[0]}"'
        )
    return _reply(decision, error=clean(problem, MAX_NOTE_BYTES))


def _reply(decision: Decision, **choice: Any) -> bot_pb2.Answer:
    answer = bot_pb2.Answer(game_number=decision.game_number, step=decision.step, **choice)
    if note := str(decision.note):
        answer.note = cut(note, MAX_NOTE_BYTES)
    return answer


def _short_traceback(error: BaseException, cure: str) -> str:
    """Without our own frame. If it is too long the end is kept, where the cause is."""
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    *calls, last = traceback.format_exception(type(error), error, frames)
    text = clean("".join(calls)[-MAX_NOTE_BYTES:], 4 * MAX_NOTE_BYTES) + cut(last, 400)
    whole = (text.rstrip() + clean(cure, 400)).encode()
    if len(whole) <= MAX_NOTE_BYTES:
        return whole.decode()
    return "[...]" + whole[len("[...]") - MAX_NOTE_BYTES :].decode(errors="ignore")
