"""The referee's `Player` for a bot at the other end of a gRPC channel."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext, suppress
from dataclasses import dataclass, replace

import grpc

from arena.match import reasons
from arena.match.clock import Terms
from arena.match.plan import Plan
from arena.match.player import Absentee, Answer, CallFailedError, ConnectionLostError, Question
from arena.match.record import Entrant, Header
from arena.match.referee import PlatformError, PlayedMatch, play_match
from arena.match.stopwatch import Pulse, Stopwatch
from arena.match.table import StandIn
from arena.messages import Message
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client import relay
from arena.wire.client.channel import HOUSE_SEED_HEADER, MAX_MESSAGE_BYTES, Route
from arena.wire.client.uploaded import Sandbox
from arena.wire.codec.decisions import decode_answer, milliseconds, pack_question, state_terms
from arena.wire.codec.results import encode_result

FINISH_TIMEOUT = 1.0
_ROOM_FOR_DECISIONS = MAX_MESSAGE_BYTES - 1024
_FRAMING = 4
"""The most bytes that a decision takes in a request, besides its own."""
_MAX_BATCH = 512
"""So that a reply with a full note on every answer still fits in a message."""
_HINTS = {
    grpc.StatusCode.UNKNOWN: reasons.CATCH_IT,
    grpc.StatusCode.UNIMPLEMENTED: reasons.IMPLEMENT_DECIDE,
    grpc.StatusCode.RESOURCE_EXHAUSTED: reasons.REPLY_TOO_LARGE,
    grpc.StatusCode.UNAUTHENTICATED: reasons.REFUSED_SECRET,
}


@dataclass(frozen=True)
class RemoteBot:
    """A bot that has answered `Describe`, and is about to play."""

    route: Route
    entrant: Entrant
    max_batch: int | None = None
    is_ours: bool = False
    on_trust: bool = False
    """It may play a deal twice, since its author would fool only themselves by remembering."""
    sandbox: Callable[[grpc.aio.Channel], Sandbox] | None = None
    """For an uploaded bot."""


class RemotePlayer:
    def __init__(self, bot: RemoteBot, channel: grpc.aio.Channel) -> None:
        self.entrant = bot.entrant
        self.is_ours = bot.is_ours
        self._answered_at = 0.0
        self.pulse: Pulse | None = None
        if bot.route.relayed:
            self.pulse = relay.pulse_of(channel, lambda: time.monotonic() - self._answered_at)
        self._sandbox = bot.sandbox(channel) if bot.sandbox else None
        if self._sandbox:
            self.pulse = self._sandbox.pulse
        self._relayed = bot.route.relayed
        self._metadata = bot.route.metadata
        self._max_batch = min(bot.max_batch or _MAX_BATCH, _MAX_BATCH)
        self._stub = bot_pb2_grpc.BotServiceStub(channel)

    def prepare(self, plan: Plan, questions: Sequence[Question]) -> list["_Call"]:
        calls: list[_Call] = []
        for question in questions:
            if not (
                calls and len(calls[-1].questions) < self._max_batch and calls[-1].add(question)
            ):
                calls.append(_Call(self, plan))
                calls[-1].add(question)
        return calls

    def turn(self, stopwatch: Stopwatch) -> AbstractAsyncContextManager[None]:
        return self._sandbox.turn(stopwatch) if self._sandbox else nullcontext()

    async def forget(self) -> None:
        if self._sandbox:
            await self._sandbox.forget()

    async def decide(self, request: bot_pb2.DecideRequest) -> bot_pb2.DecideResponse:
        if self._sandbox:
            return await self._sandbox.watch(self._decide, request)
        return await self._decide(request)

    async def _decide(self, request: bot_pb2.DecideRequest) -> bot_pb2.DecideResponse:
        try:
            reply = await self._stub.Decide(request, metadata=self._metadata)
        except grpc.aio.AioRpcError as error:
            raise self._failure(error) from None
        self._answered_at = time.monotonic()
        # This is how grpc.aio reports bytes that it could not parse.
        if reply is None:
            raise CallFailedError(reasons.UNREADABLE_REPLY())
        return reply

    def _failure(self, error: grpc.aio.AioRpcError) -> Exception:
        status = error.code()
        if self._relayed and not relay.is_from_the_bot(error.trailing_metadata()):
            absent = status is relay.ABSENT
            return ConnectionLostError() if absent else relay.gateway_failure(status)
        if status is grpc.StatusCode.UNAVAILABLE:
            return ConnectionLostError()
        return CallFailedError(_reason_for(status), error.details() or "")

    async def finish(self, header: Header, entrant: int) -> None:
        if header.same_deals:
            # The results tell of the other passes: a forfeit's reason may even name cards.
            await self.dismiss(bot_pb2.FinishRequest(match_id=header.match_id))
            return
        request = bot_pb2.FinishRequest(
            match_id=header.match_id,
            seed="" if self._sandbox else header.seed.secret.hex(),
            entrants=[other.name for other in header.entrants],
            entrant=entrant,
            results=map(encode_result, header.results),
            time_charged_ms=milliseconds(header.entrants[entrant].seconds),
        )
        await self.dismiss(request)

    async def dismiss(self, request: bot_pb2.FinishRequest) -> None:
        with suppress(grpc.aio.AioRpcError):
            await self._stub.Finish(request, timeout=FINISH_TIMEOUT, metadata=self._metadata)


class _Call:
    def __init__(self, player: RemotePlayer, plan: Plan) -> None:
        self.questions: list[Question] = []
        self._player = player
        self._plan = plan
        self._request = bot_pb2.DecideRequest(match_id=plan.match_id, seed_hash=plan.announced_hash)
        self._decisions = self._request.decisions
        self._room = _ROOM_FOR_DECISIONS

    def add(self, question: Question) -> bool:
        """Whether there was room for it. There always is for the first."""
        packed = pack_question(self._plan, question)
        self._room -= len(packed) + _FRAMING
        if self._room < 0 and self.questions:
            return False
        self._decisions.add().MergeFromString(packed)
        self.questions.append(question)
        return True

    async def send(self, terms: Terms) -> list[Answer]:
        state_terms(self._request, terms)
        answers = (await self._player.decide(self._request)).answers
        if len(answers) > len(self.questions):
            raise CallFailedError(
                reasons.TOO_MANY_ANSWERS(answers=len(answers), count=len(self.questions))
            )
        return [decode_answer(self._plan.game, answer) for answer in answers[:]]


def _reason_for(status: grpc.StatusCode) -> Message:
    if hint := _HINTS.get(status):
        return reasons.CALL_FAILED_WITH_HINT(status=status.name, hint=hint())
    return reasons.CALL_FAILED(status=status.name)


def _for_same_deals(bot: RemoteBot | Absentee, plan: Plan) -> RemoteBot | Absentee:
    if isinstance(bot, Absentee) or bot.sandbox or bot.on_trust:
        return bot
    if not bot.is_ours:
        raise PlatformError(f"{bot.entrant.name} could remember a deal, so it cannot play it twice")
    seeded = (*bot.route.metadata, (HOUSE_SEED_HEADER, f"{plan.seed.derive('house'):x}"))
    return replace(bot, route=replace(bot.route, metadata=seeded))


async def play_remotely(
    plan: Plan,
    bots: Sequence[RemoteBot | Absentee],
    stand_in: StandIn,
    on_wave: Callable[[int], None] | None = None,
) -> PlayedMatch:
    """Referee a match over channels that last as long as it does."""
    if plan.same_deals:
        bots = [_for_same_deals(bot, plan) for bot in bots]
    async with AsyncExitStack() as channels:
        players = [
            bot
            if isinstance(bot, Absentee)
            else RemotePlayer(bot, await channels.enter_async_context(bot.route.open_async()))
            for bot in bots
        ]
        pulses = [p.pulse for p in players if isinstance(p, RemotePlayer) and p.pulse]
        return await play_match(plan, players, stand_in, on_wave, pulses)
