"""Asking a bot who it is, which also shows whether it is there."""

import time
from dataclasses import dataclass

import grpc

from arena.errors import InputError
from arena.games import GAMES
from arena.text import clean_line
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client import relay
from arena.wire.client.channel import Route

TIMEOUT = 5.0
OVERSLEPT = 0.2
MAX_MATCHES = 64
MAX_TEXT_BYTES = 60

# What answered may be anybody's server, so its own words are not passed on.
_EXPLANATIONS = {
    grpc.StatusCode.UNAVAILABLE: (
        "cannot be reached: start the bot, open its port, and write grpcs:// if it uses TLS"
    ),
    grpc.StatusCode.DEADLINE_EXCEEDED: (
        f"did not answer Describe within {TIMEOUT:g} s: restart the bot, and check its firewall"
    ),
    grpc.StatusCode.UNIMPLEMENTED: "is not a bot: it must serve arena.v1.BotService",
    grpc.StatusCode.UNAUTHENTICATED: (
        "refused our secret: restart the bot with its newest secret, or with none"
    ),
}
_NO_TLS = (
    "cannot be reached over TLS: start the bot, open its port and check its certificate, "
    "or leave out the scheme if it has no TLS"
)


class BotUnavailableError(InputError):
    """The bot cannot play now."""


class GatewayDownError(BotUnavailableError):
    """We cannot tell whether the bot is there, and the fault is ours."""

    def __init__(self) -> None:
        super().__init__("the site's gateway is not answering: try again in a minute")


class NotConnectedError(BotUnavailableError):
    def __init__(self) -> None:
        super().__init__("the bot is not connected: start it with arena bot connect")


@dataclass(frozen=True)
class Description:
    name: str
    label: str
    games: frozenset[str]
    max_batch: int | None
    max_matches: int
    claim_code: str
    unknown_game: str = ""
    """The first id that it lists and we do not know. It may be misspelt, or newer than we are."""

    def require_game(self, game_id: str) -> None:
        if game_id not in self.games:
            raise BotUnavailableError(
                f"the bot does not play {game_id}: add that to the games that it lists"
            )


def describe(route: Route) -> Description:
    try:
        reply = _ask(route)
    except grpc.RpcError as error:
        raise _explained(route, error) from None
    if reply.draining:
        raise BotUnavailableError(f"{route} is stopping, and takes no new match: start it again")
    return Description(
        name=clean_line(reply.name, MAX_TEXT_BYTES),
        label=clean_line(reply.label, MAX_TEXT_BYTES),
        games=frozenset(GAMES).intersection(reply.games or GAMES),
        max_batch=reply.max_batch or None,
        max_matches=min(reply.max_matches or 1, MAX_MATCHES),
        claim_code=clean_line(reply.claim_code, MAX_TEXT_BYTES),
        unknown_game=next((game for game in reply.games if game not in GAMES), ""),
    )


def _ask(route: Route, *, may_ask_again: bool = True) -> bot_pb2.DescribeResponse:
    # A gateway keeps the bot's deadline itself, so that its own stall is told from the bot's.
    timeout = TIMEOUT + relay.PATIENCE * route.relayed
    asked_at = time.monotonic()
    try:
        with route.open() as channel:
            return bot_pb2_grpc.BotServiceStub(channel).Describe(
                bot_pb2.DescribeRequest(), timeout=timeout, metadata=route.metadata
            )
    except grpc.RpcError:
        # If we wake well past the deadline, it was this process that stood still.
        if may_ask_again and time.monotonic() - asked_at > timeout + OVERSLEPT:
            return _ask(route, may_ask_again=False)
        raise


def _explained(route: Route, error: grpc.RpcError) -> BotUnavailableError:
    if route.relayed and not relay.is_from_the_bot(error.trailing_metadata()):
        return NotConnectedError() if error.code() is relay.ABSENT else GatewayDownError()
    if error.code() is grpc.StatusCode.UNAVAILABLE and route.vetted.endpoint.tls:
        return BotUnavailableError(f"{route} {_NO_TLS}")
    fallback = f"answered Describe with {error.code().name}: look in the bot's own log"
    return BotUnavailableError(f"{route} {_EXPLANATIONS.get(error.code(), fallback)}")
