"""`BotService` for a bot written in Python."""

import hmac
import logging

import grpc

from arena.errors import InputError
from arena.sdk.answering import Answerer
from arena.sdk.bot import Bot
from arena.text import clean
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.channel import bearer

logger = logging.getLogger(__name__)


class BotService(bot_pb2_grpc.BotServiceServicer):
    def __init__(
        self, bot: Bot, *, claim_code: str = "", secret: str = "", max_matches: int = 1
    ) -> None:
        self._bot = bot
        self._answer = Answerer(bot)
        self._secret = secret
        self._description = bot_pb2.DescribeResponse(
            name=bot.name,
            label=bot.label,
            games=bot.games,
            table_sizes=bot.table_sizes,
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
        try:
            answers = self._answer(request, context.is_active)
        except InputError as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error))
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
            logger.info("%s", summary(request))
        return bot_pb2.FinishResponse()

    def _admit(self, context: grpc.ServicerContext) -> None:
        if self._secret:
            key, expected = bearer(self._secret)
            given = str(dict(context.invocation_metadata()).get(key, ""))
            if not hmac.compare_digest(given.encode(), expected.encode()):
                context.abort(grpc.StatusCode.UNAUTHENTICATED, "this bot needs its secret")


def summary(request: bot_pb2.FinishRequest) -> str:
    firsts, reasons = 0, []
    for result in request.results:
        sides = [side for side, who in enumerate(result.entrants) if who == request.entrant]
        firsts += any(result.places[side] == 1 for side in sides)
        reasons += [fault.reason for fault in result.faults if fault.side in sides]
    rivals = ", ".join(name for i, name in enumerate(request.entrants) if i != request.entrant)
    forfeits = f"; forfeited {len(reasons)}: {reasons[0]}" if reasons else ""
    return clean(f"Against {rivals}: first in {firsts} of {len(request.results)}{forfeits}", 1000)
