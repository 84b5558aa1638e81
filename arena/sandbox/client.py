"""What a worker calls to build uploaded bots, and to have them play."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

import grpc

from arena.errors import InputError
from arena.games.game import Seating
from arena.match.record import Entrant
from arena.messages import Message
from arena.sandbox import failures, headers
from arena.sandbox.failures import RunnerBusyError, RunnerFailedError, failure_of, unpack
from arena.sandbox.limits import MB, Limits
from arena.sandbox.proto import runner_pb2, runner_pb2_grpc
from arena.sandbox.turns import PATIENCE, Core, Place, Turns
from arena.wire.client.channel import Route, bearer
from arena.wire.client.describe import BotUnavailableError, Description, describe
from arena.wire.client.endpoint import parse_endpoint
from arena.wire.client.remote import RemoteBot
from arena.wire.client.vetting import ANYWHERE, vet

__all__ = [
    "Build",
    "Code",
    "Limits",
    "Reservation",
    "ReservedBot",
    "Runner",
    "RunnerBusyError",
    "RunnerFailedError",
    "RunnerInfo",
    "RuntimeInfo",
]

# A build or a start may take minutes, so it is pings that notice a runner that has gone silent.
_KEEPALIVE = (
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", int(1000 * PATIENCE)),
    ("grpc.keepalive_timeout_ms", int(1000 * PATIENCE)),
    ("grpc.http2.max_pings_without_data", 0),
)


@dataclass(frozen=True)
class Code:
    sha256: str
    read: Callable[[], bytes] = field(repr=False)
    """Gives a checked ZIP of the bot's folder. Called, on the caller's thread, only if needed."""


@dataclass(frozen=True)
class RuntimeInfo:
    name: str
    image_id: str
    holds: str
    """Its language's version, and its packages."""


@dataclass(frozen=True)
class RunnerInfo:
    name: str
    """Its own, and the same each time that it starts."""
    runtimes: tuple[RuntimeInfo, ...]
    limits: Limits
    cores: int


@dataclass(frozen=True)
class Build:
    ok: bool
    """Whether the bot built, and then started."""
    reason: Message
    """Why not, as words that follow "it". Empty if `ok`, and never in the bot's own words."""
    output: str
    """For the bot's owners alone."""
    runtime: str
    image_id: str


class ReservedBot:
    def __init__(self, route: Route, place: Place, build_output: str) -> None:
        self.description: Description | None = None
        """None if it did not start."""
        self._route = route
        self._place = place
        self._build_output = build_output
        self._describe()

    @property
    def failure(self) -> Message | None:
        """Why, by its own fault, it did not build or start; or later, what ended it in play."""
        return self._place.failure

    def remote(self, entrant: Entrant) -> RemoteBot:
        max_batch = self.description.max_batch if self.description else None
        return RemoteBot(self._route, entrant, max_batch, sandbox=partial(Turns, self._place))

    def _describe(self) -> None:
        try:
            self.description = None if self.failure else describe(self._route)
        except BotUnavailableError:
            # The runner answers for the bot, with what that said when it started.
            raise RunnerFailedError(failures.RESERVATION_LOST()) from None

    def _output(self, runner: runner_pb2_grpc.RunnerServiceStub) -> str:
        if not self._place.has_containers:
            return self._build_output
        request, metadata = runner_pb2.ReadOutputRequest(), self._route.metadata
        return runner.ReadOutput(request, metadata=metadata, timeout=PATIENCE).output


class Reservation:
    """Of use only within the block of `Runner.reserve`."""

    def __init__(self, runner: runner_pb2_grpc.RunnerServiceStub, bots: list[ReservedBot]) -> None:
        self.bots = bots
        self._runner = runner

    def output(self, index: int) -> str:
        """What that bot has printed so far, or else its failed build. For its owners alone."""
        with _as_our_failure():
            return self.bots[index]._output(self._runner)


class Runner:
    """It holds no connection between calls. Each method may raise `RunnerFailedError`."""

    def __init__(self, address: str, secret: str) -> None:
        self._endpoint = parse_endpoint(address)
        self._metadata = (bearer(secret),)

    def describe(self) -> RunnerInfo:
        with _connected(self._route()) as runner, _as_our_failure():
            request = runner_pb2.DescribeRequest()
            reply = runner.Describe(request, metadata=self._metadata, timeout=PATIENCE)
        runtimes = (RuntimeInfo(each.name, each.image_id, each.holds) for each in reply.runtimes)
        return RunnerInfo(reply.name, tuple(runtimes), Limits(**reply.limits), reply.cores)

    def build(self, code: Code) -> Build:
        """It waits for a core, for longer than `reserve` does, and may raise `RunnerBusyError`."""
        with _connected(self._route()) as runner:
            return self._build(runner, code)

    @contextmanager
    def reserve(self, codes: Sequence[Code], seating: Seating) -> Iterator[Reservation]:
        """`codes` has one for each uploaded entrant. With no room, raises `RunnerBusyError`."""
        route = self._route()
        with _connected(route) as runner:
            builds = {code.sha256: self._build(runner, code) for code in codes}
            request = runner_pb2.ReserveRequest(
                sha256=[code.sha256 if builds[code.sha256].ok else "" for code in codes],
                seats=seating.seats,
                teams=seating.teams,
            )
            with _as_our_failure():
                held = runner.Reserve(request, metadata=self._metadata)
                reply = next(held)
            try:
                yield Reservation(runner, _bots(route, reply, [builds[c.sha256] for c in codes]))
            finally:
                held.cancel()

    def _route(self) -> Route:
        try:
            return Route(vet(self._endpoint, ANYWHERE), self._metadata, relayed=True)
        except InputError:
            # Under Compose, a service that is down has no address.
            raise RunnerFailedError(failures.UNREACHABLE(status="UNAVAILABLE")) from None

    def _build(self, runner: runner_pb2_grpc.RunnerServiceStub, code: Code) -> Build:
        def send(source: bytes) -> runner_pb2.BuildResponse:
            with _as_our_failure():
                return runner.Build(_parts(code.sha256, source), metadata=self._metadata)

        reply = send(b"")
        if reply.needs_source and (reply := send(code.read())).needs_source:
            raise RunnerFailedError(failures.BAD_SOURCE())
        reason = unpack(reply.failure) or Message("")
        return Build(not reason, reason, reply.output, reply.runtime, reply.image_id)


def _parts(sha256: str, source: bytes) -> Iterator[runner_pb2.BuildRequest]:
    yield runner_pb2.BuildRequest(sha256=sha256)
    for start in range(0, len(source), MB):
        yield runner_pb2.BuildRequest(source=source[start : start + MB])


def _bots(
    route: Route, reply: runner_pb2.ReserveResponse, builds: list[Build]
) -> list[ReservedBot]:
    core, bots = Core(), []
    for index, (build, failure) in enumerate(zip(builds, reply.failures, strict=True)):
        which = (headers.RESERVATION, reply.reservation), (headers.BOT, str(index))
        metadata = (*route.metadata, *which)
        place = Place(core, metadata, build.ok, build.reason or unpack(failure))
        bots.append(ReservedBot(replace(route, metadata=metadata), place, build.output))
    return bots


@contextmanager
def _connected(route: Route) -> Iterator[runner_pb2_grpc.RunnerServiceStub]:
    with route.open(*_KEEPALIVE) as channel:
        yield runner_pb2_grpc.RunnerServiceStub(channel)


@contextmanager
def _as_our_failure() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as error:
        raise failure_of(error) from None
