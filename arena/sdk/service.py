"""`BotService` for a bot written in Python."""

import hmac
import logging
import reprlib
import time
import traceback

import grpc

from arena.errors import InputError
from arena.games import find_game
from arena.match.contestant import MAX_NOTE_BYTES
from arena.sdk.bot import Bot
from arena.sdk.decision import Decision
from arena.text import clean
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.channel import bearer
from arena.wire.codec import codec_for

logger = logging.getLogger(__name__)


class BotService(bot_pb2_grpc.BotServiceServicer):
    def __init__(
        self, bot: Bot, *, claim_code: str = "", secret: str = "", max_matches: int = 1
    ) -> None:
        self._bot = bot
        self._secret = secret
        self._description = bot_pb2.DescribeResponse(
            name=bot.name,
            label=bot.label,
            games=bot.games,
            max_matches=max_matches,
            claim_code=claim_code,
        )

    def Describe(
        self, request: bot_pb2.DescribeRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DescribeResponse:
        self._admit(context)
        return self._description

    def Decide(
        self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DecideResponse:
        self._admit(context)
        deadline = time.monotonic() + request.time_allowed_ms / 1000
        answers: list[bot_pb2.Answer] = []
        for message in request.decisions:
            if not context.is_active():
                break
            share = (deadline - time.monotonic()) / (len(request.decisions) - len(answers))
            try:
                decision = Decision(message, request.match_id, share)
            except InputError as error:
                context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error))
            answers.append(answer(self._bot, decision))
        if errors := [each for each in answers if each.HasField("error")]:
            first = errors[0]
            where = f"game {first.game_number}, step {first.step}"
            more = f" (and in {len(errors) - 1} more)" if len(errors) > 1 else ""
            logger.error("%s failed in %s%s:\n%s", self._bot.name, where, more, first.error)
        return bot_pb2.DecideResponse(answers=answers)

    def Finish(
        self, request: bot_pb2.FinishRequest, context: grpc.ServicerContext
    ) -> bot_pb2.FinishResponse:
        self._admit(context)
        if request.results:
            logger.info("%s", _summary(request))
        return bot_pb2.FinishResponse()

    def _admit(self, context: grpc.ServicerContext) -> None:
        if self._secret:
            key, expected = bearer(self._secret)
            given = str(dict(context.invocation_metadata()).get(key, ""))
            if not hmac.compare_digest(given.encode(), expected.encode()):
                context.abort(grpc.StatusCode.UNAUTHENTICATED, "this bot needs its secret")


def answer(bot: Bot, decision: Decision) -> bot_pb2.Answer:
    """Whatever the author's code does, there is an answer that tells what happened."""
    message = bot_pb2.Answer(game_number=decision.game_number, step=decision.step)
    try:
        # A copy, because the bot is free to sort or shuffle its own list.
        listed = list(decision.moves)
        _record_choice(message, decision, listed, bot.decide(decision))
    except _NotAMoveError as error:
        message.error = clean(str(error), MAX_NOTE_BYTES)
    except BaseException as error:  # noqa: BLE001 - even sys.exit() must only lose one game
        message.error = _short_traceback(error)
    message.note = clean(str(decision.note), MAX_NOTE_BYTES)
    return message


class _NotAMoveError(Exception):
    pass


def _record_choice(
    message: bot_pb2.Answer, decision: Decision, listed: list[object], choice: object
) -> None:
    for index, move in enumerate(listed):
        if move is choice:
            message.index = index
            return
    game = find_game(decision.game)
    try:
        move = game.parse_move(choice) if isinstance(choice, str) else choice
    except InputError as error:
        raise _NotAMoveError(f"decide returned text that is no move. {error}") from None
    if not isinstance(move, type(listed[0])):
        raise _NotAMoveError(
            f"decide returned {reprlib.repr(choice)}, which is not a move: "
            f'return one of decision.moves, or its notation, such as "{listed[0]}"'
        )
    message.move.CopyFrom(codec_for(game).encode_move(move))


def _short_traceback(error: BaseException) -> str:
    """Without our own frame. If it is too long the end is kept, where the cause is."""
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    *calls, last = traceback.format_exception(type(error), error, frames)
    text = clean("".join(calls)[-MAX_NOTE_BYTES:], 4 * MAX_NOTE_BYTES) + clean(last, 400)
    return text.rstrip().encode()[-MAX_NOTE_BYTES:].decode(errors="ignore")


def _summary(request: bot_pb2.FinishRequest) -> str:
    firsts, reasons = 0, []
    for result in request.results:
        sides = [side for side, who in enumerate(result.entrants) if who == request.entrant]
        firsts += any(result.places[side] == 1 for side in sides)
        reasons += [fault.reason for fault in result.faults if fault.side in sides]
    rivals = ", ".join(name for i, name in enumerate(request.entrants) if i != request.entrant)
    forfeits = f"; forfeited {len(reasons)}: {reasons[0]}" if reasons else ""
    return clean(f"Against {rivals}: first in {firsts} of {len(request.results)}{forfeits}", 1000)
