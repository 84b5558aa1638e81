"""All the house bots behind one address, told apart by a header."""

from random import Random

import grpc

from arena.bots import HOUSE_BOTS, REPEATABLE
from arena.sdk import Decision
from arena.sdk.bot import Bot
from arena.sdk.service import BotService
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.channel import HOUSE_BOT_HEADER, HOUSE_SEED_HEADER

# They share one interpreter, so each match of a bot that thinks slows every other.
MATCHES_AT_ONCE = dict.fromkeys(HOUSE_BOTS, 16) | {"search": 2, "expert": 2}


class HouseService(bot_pb2_grpc.BotServiceServicer):
    def __init__(self) -> None:
        self._services = {
            name: BotService(bot, max_matches=MATCHES_AT_ONCE[name])
            for name, bot in HOUSE_BOTS.items()
        }

    def Describe(
        self, request: bot_pb2.DescribeRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DescribeResponse:
        return self._service_for(context).Describe(request, context)

    def Decide(
        self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DecideResponse:
        service = self._service_for(context)
        if seed := _header(context, HOUSE_SEED_HEADER):
            service = BotService(_seeded(service.description.name, seed))
        return service.Decide(request, context)

    def Finish(
        self, request: bot_pb2.FinishRequest, context: grpc.ServicerContext
    ) -> bot_pb2.FinishResponse:
        return bot_pb2.FinishResponse()

    def _service_for(self, context: grpc.ServicerContext) -> BotService:
        name = _header(context, HOUSE_BOT_HEADER)
        if name not in self._services:
            choices = ", ".join(self._services)
            context.abort(grpc.StatusCode.NOT_FOUND, f"set {HOUSE_BOT_HEADER} to one of {choices}")
        return self._services[name]


def _header(context: grpc.ServicerContext, key: str) -> str:
    return str(dict(context.invocation_metadata()).get(key, ""))


def _seeded(name: str, seed: str) -> Bot:
    """Each decision has a generator of its own, so no other game or match disturbs it."""

    def decide(decision: Decision) -> object:
        return REPEATABLE[name](decision, Random(f"{seed}/{decision.game_number}/{decision.step}"))

    return Bot(decide, name=name, label=HOUSE_BOTS[name].label)
