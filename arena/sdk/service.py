"""`BotService` for a bot that we run: what all kinds share, and one written in Python."""

import hmac
import logging
from abc import abstractmethod

import grpc

from arena.errors import InputError
from arena.games import GAMES
from arena.match.contestant import MAX_NOTE_BYTES
from arena.sdk.answering import Answerer, Answers
from arena.sdk.bot import Bot
from arena.sdk.main_thread import MainThread
from arena.sdk.results import Results
from arena.text import cut
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.channel import bearer

logger = logging.getLogger(__name__)


class Service(bot_pb2_grpc.BotServiceServicer):
    def __init__(self, description: bot_pb2.DescribeResponse, secret: str) -> None:
        self.description = description
        self._secret = secret
        self._results = Results()

    @abstractmethod
    def _answers(
        self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext
    ) -> Answers: ...

    def Describe(
        self, request: bot_pb2.DescribeRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DescribeResponse:
        self._admit(context)
        return self.description

    def Decide(
        self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DecideResponse:
        self._admit(context)
        self._results.note(request)
        try:
            answers = self._answers(request, context)
        except InputError as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error))
        if errors := [each for each in answers if each.HasField("error")]:
            first = errors[0]
            where = f"game {first.game_number}, step {first.step}"
            more = f" (and in {len(errors) - 1} more)" if len(errors) > 1 else ""
            logger.error("%s failed in %s%s:\n%s", self.description.name, where, more, first.error)
        return bot_pb2.DecideResponse(answers=answers)

    def Finish(
        self, request: bot_pb2.FinishRequest, context: grpc.ServicerContext
    ) -> bot_pb2.FinishResponse:
        self._admit(context)
        self._results.tell(request)
        return bot_pb2.FinishResponse()

    def _admit(self, context: grpc.ServicerContext) -> None:
        if self._secret:
            key, expected = bearer(self._secret)
            given = str(dict(context.invocation_metadata()).get(key, ""))
            if not hmac.compare_digest(given.encode(), expected.encode()):
                context.abort(grpc.StatusCode.UNAUTHENTICATED, "this bot needs its secret")


class BotService(Service):
    def __init__(
        self,
        bot: Bot,
        *,
        claim_code: str = "",
        secret: str = "",
        max_matches: int = 1,
        main_thread: MainThread | None = None,
    ) -> None:
        description = bot_pb2.DescribeResponse(
            name=bot.name,
            label=bot.label,
            games=bot.games or _every_game(),
            table_sizes=bot.table_sizes,
            max_matches=max_matches,
            claim_code=claim_code,
        )
        super().__init__(description, secret)
        # Several matches can share one event loop, but otherwise each needs a thread.
        self._answer = Answerer(bot, main_thread if max_matches == 1 or bot.is_async else None)

    def _answers(self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext) -> Answers:
        return self._answer(request, context.is_active)


def _every_game() -> list[str]:
    """Listing ours tells a site that we lack its plug-ins. Listing those would be to name them."""
    return [] if GAMES.plugins else list(GAMES)


def failed(decision: bot_pb2.Decision, error: str) -> bot_pb2.Answer:
    return bot_pb2.Answer(
        game_number=decision.game_number, step=decision.step, error=cut(error, MAX_NOTE_BYTES)
    )
