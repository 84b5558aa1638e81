"""Asking a bot who it is, which also shows whether it is there."""

import time
from collections.abc import Collection
from dataclasses import dataclass

import grpc

from arena.errors import InputError
from arena.games import GAMES
from arena.messages import Message, Phrase
from arena.text import clean_line
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client import relay
from arena.wire.client.channel import Route

TIMEOUT = 5.0
OVERSLEPT = 0.2
MAX_MATCHES = 64
MAX_TEXT_BYTES = 60
MAX_TABLE_SIZES = 16

_UNREACHABLE = Phrase(
    "bot-unreachable",
    "%(address)s cannot be reached: start the bot, open its port, and write grpcs:// if it uses"
    " TLS",
)
_UNREACHABLE_OVER_TLS = Phrase(
    "bot-unreachable-over-tls",
    "%(address)s cannot be reached over TLS: start the bot, open its port and check its "
    "certificate, or leave out the scheme if it has no TLS",
)
_SILENT = Phrase(
    "describe-timed-out",
    "%(address)s did not answer Describe within %(seconds)s s: restart the bot, and check its "
    "firewall",
)
_NOT_A_BOT = Phrase("not-a-bot", "%(address)s is not a bot: it must serve arena.v1.BotService")
_REFUSED_SECRET = Phrase(
    "bot-refused-secret",
    "%(address)s refused our secret: restart the bot with its newest secret, or with none",
)
_FAILED = Phrase(
    "describe-failed", "%(address)s answered Describe with %(status)s: look in the bot's own log"
)
_STOPPING = Phrase(
    "bot-stopping", "%(address)s is stopping, and takes no new match: start it again"
)
_GATEWAY_DOWN = Phrase("gateway-down", "the site's gateway is not answering: try again in a minute")
_NOT_CONNECTED = Phrase(
    "bot-not-connected", "the bot is not connected: start it with arena bot connect"
)
_GAME_NOT_PLAYED = Phrase(
    "game-not-played", "the bot does not play %(game)s: add that to the games that it lists"
)
_PLUGIN_NOT_PLAYED = Phrase(
    "plugin-not-played",
    "the bot does not play %(game)s: install that plug-in where it runs, and add the game to any "
    "that it lists",
)
SIZE_NOT_PLAYED = Phrase(
    "table-size-not-played",
    "the bot does not play with %(seats)s seats: add that to the table sizes that it lists",
)


class BotUnavailableError(InputError):
    """The bot cannot play now. The message is for its owners, and `public` for anybody else."""

    def __init__(self, message: str, public: str | None = None, words: str = "") -> None:
        super().__init__(message)
        self.public = public or message
        """The same reason, without any of the bot's own words."""
        self.words = words
        """All that the bot said of its error."""


class BotOffError(BotUnavailableError):
    """Nothing is known to be wrong with the bot, except that it is not running."""


class GatewayDownError(BotUnavailableError):
    """We cannot tell whether the bot is there, and the fault is ours."""

    def __init__(self) -> None:
        super().__init__(_GATEWAY_DOWN())


class NotConnectedError(BotOffError):
    def __init__(self) -> None:
        super().__init__(_NOT_CONNECTED())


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

    table_sizes: tuple[int, ...] = ()
    listed_games: tuple[str, ...] = ()
    """Those of `games` that it names."""

    def require_game(self, game_id: str) -> None:
        if game_id not in self.games:
            raise BotUnavailableError(game_not_played(game_id))

    def require_table_size(self, seats: int) -> None:
        if not plays_with(seats, self.table_sizes):
            raise BotUnavailableError(SIZE_NOT_PLAYED(seats=seats))


def game_not_played(game_id: str) -> Message:
    return (_PLUGIN_NOT_PLAYED if game_id in GAMES.plugins else _GAME_NOT_PLAYED)(game=game_id)


def own_games(listed: Collection[str]) -> set[str]:
    """Where a bot goes unless it is sent elsewhere: to a plug-in's game only if it names that."""
    return set(listed) or set(GAMES) - set(GAMES.plugins)


def plays_with(seats: int, table_sizes: Collection[int]) -> bool:
    """A bot that lists no size plays them all."""
    return not table_sizes or seats in table_sizes


def describe(route: Route) -> Description:
    try:
        reply = _ask(route)
    except grpc.RpcError as error:
        raise _explained(route, error) from None
    if reply.draining:
        raise BotOffError(_STOPPING(address=route.name))
    return Description(
        name=clean_line(reply.name, MAX_TEXT_BYTES),
        label=clean_line(reply.label, MAX_TEXT_BYTES),
        games=frozenset(GAMES).intersection(reply.games or GAMES),
        max_batch=reply.max_batch or None,
        max_matches=min(reply.max_matches or 1, MAX_MATCHES),
        claim_code=clean_line(reply.claim_code, MAX_TEXT_BYTES),
        unknown_game=next((game for game in reply.games if game not in GAMES), ""),
        table_sizes=tuple(sorted(set(reply.table_sizes))[:MAX_TABLE_SIZES]),
        listed_games=tuple(game for game in GAMES if game in reply.games),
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
    is_off = error.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED)
    return (BotOffError if is_off else BotUnavailableError)(_explanation(route, error.code()))


def _explanation(route: Route, status: grpc.StatusCode) -> Message:
    """What answered may be anybody's server, so its own words are not passed on."""
    match status:
        case grpc.StatusCode.UNAVAILABLE:
            phrase = _UNREACHABLE_OVER_TLS if route.vetted.endpoint.tls else _UNREACHABLE
            return phrase(address=route.name)
        case grpc.StatusCode.DEADLINE_EXCEEDED:
            return _SILENT(address=route.name, seconds=round(TIMEOUT))
        case grpc.StatusCode.UNIMPLEMENTED:
            return _NOT_A_BOT(address=route.name)
        case grpc.StatusCode.UNAUTHENTICATED:
            return _REFUSED_SECRET(address=route.name)
    return _FAILED(address=route.name, status=status.name)
