"""Letting a bot finish its matches before it stops."""

import threading
import time
from collections import deque

import grpc

from arena.sdk.forwarding import Forwarding
from arena.sdk.service import Service
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client import describe

ROLL_CALL = describe.TIMEOUT + 1
"""Seconds from `Describe` to the match that may follow it, when another bot is slow to answer."""
SHORTEST_SILENCE = 30.0


class Draining(bot_pb2_grpc.BotServiceServicer):
    """Wraps a service, and keeps count of the matches that it is in."""

    def __init__(self, service: Service | Forwarding) -> None:
        self._service = service
        self._lock = threading.Lock()
        self._draining = False
        self.last_played = time.monotonic()
        self._described_at: deque[float] = deque(maxlen=describe.MAX_MATCHES)
        self._given_up_at: dict[str, float] = {}
        """For each running match, since its `Finish` may never come."""

    def begin(self) -> None:
        with self._lock:
            self._draining = True

    @property
    def matches(self) -> int:
        with self._lock:
            self._forget_stale()
            return len(self._given_up_at)

    @property
    def is_idle(self) -> bool:
        """Whether no match is running, and none can be about to start."""
        with self._lock:
            self._forget_stale()
            return not self._given_up_at and not self._described_at

    def Describe(
        self, request: bot_pb2.DescribeRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DescribeResponse:
        description = self._service.Describe(request, context)
        with self._lock:
            if self._draining:
                return bot_pb2.DescribeResponse(draining=True)
            self._described_at.append(time.monotonic())
        return description

    def Decide(
        self, request: bot_pb2.DecideRequest, context: grpc.ServicerContext
    ) -> bot_pb2.DecideResponse:
        with self._lock:
            self._forget_stale()
            self.last_played = time.monotonic()
            if request.match_id not in self._given_up_at and self._described_at:
                self._described_at.popleft()
            earlier = self._given_up_at.get(request.match_id, 0.0)
            self._given_up_at[request.match_id] = max(earlier, time.monotonic() + _silence(request))
        try:
            return self._service.Decide(request, context)
        except Exception:
            # A stranger whom the service refuses must not keep it from stopping.
            if not earlier:
                self._forget(request.match_id)
            raise

    def Finish(
        self, request: bot_pb2.FinishRequest, context: grpc.ServicerContext
    ) -> bot_pb2.FinishResponse:
        try:
            return self._service.Finish(request, context)
        finally:
            self._forget(request.match_id)

    def _forget(self, match_id: str) -> None:
        with self._lock:
            self._given_up_at.pop(match_id, None)

    def _forget_stale(self) -> None:
        now = time.monotonic()
        self._given_up_at = {match: at for match, at in self._given_up_at.items() if at > now}
        while self._described_at and self._described_at[0] < now - ROLL_CALL:
            self._described_at.popleft()


def _silence(request: bot_pb2.DecideRequest) -> float:
    """How long the match could go on without us, if every seat took two turns and its bank."""
    seats = request.decisions[0].seats if request.decisions else 0
    # Another seat may have saved all the time that we have used.
    bank = request.bank_ms + request.time_charged_ms
    return max(SHORTEST_SILENCE, seats * (2 * request.time_allowed_ms + bank) / 1000)
