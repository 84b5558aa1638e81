"""Which bot is on which connection, kept in step with the database."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import TypeVar

import grpc
from django.conf import settings
from django.db import Error
from django.db import connection as database
from django.utils.crypto import constant_time_compare

from arena.match.record import Entrant
from arena.v1.gateway_pb2 import DialResponse, Welcome
from arena.wire.client.describe import BotUnavailableError, GatewayDownError, NotConnectedError
from arena.wire.client.remote import RemoteBot
from arena.wire.client.trial import run_trial_async
from webui.leagues.bots import dial_out
from webui.leagues.bots.presence import contact, note_contact, trial_plans, version_for
from webui.leagues.models import Bot, Service
from workers.environment import first_line
from workers.gateway.connection import Connection
from workers.heartbeat import Heartbeat, beat_interval

logger = logging.getLogger(__name__)

T = TypeVar("T")

_REPLACED = grpc.StatusCode.ABORTED, "the bot has connected from somewhere else: run only one copy"
_WRONG_TOKEN = "the token is wrong or replaced, or its bot is retired: copy it from the bot's page"
_OWNER_LEFT = (
    "an owner has left this bot, so it has a new token: connect again, with that if need be"
)


class DatabaseDownError(Exception):
    pass


class Registry:
    def __init__(self, address: str) -> None:
        self.address = address
        """Where the workers call this gateway."""
        self.connections: dict[int, Connection] = {}
        """Each bot's latest. A closed one stays, as proof that it was the bot that left."""
        self._welcomed: dict[int, Bot] = {}
        # One thread, so that an arrival and a departure are stored in the order that they happened.
        self._database = ThreadPoolExecutor(1)

    async def identify(self, token: str) -> Bot | None:
        """A bot's clock may be running, so one that we know is let back in without the database."""
        try:
            return await self._query(lambda: dial_out.bot_with_token(token))
        except DatabaseDownError:
            for bot in self._welcomed.values():
                if constant_time_compare(token, bot.token):
                    return bot
            raise

    async def why_refused(self, token: str) -> str:
        with suppress(DatabaseDownError):
            if await self._query(lambda: dial_out.has_lost_an_owner(token)):
                return _OWNER_LEFT
        return _WRONG_TOKEN

    def connect(self, bot: Bot) -> Connection:
        """The newer one wins: after a laptop's sleep, the older is dead and does not know it."""
        if older := self.connections.get(bot.pk):
            older.close(*_REPLACED)
        connection = self.connections[bot.pk] = Connection(bot.token)
        return connection

    def disconnect(self, bot: Bot, connection: Connection) -> None:
        connection.close()
        if self.connections[bot.pk] is connection:
            self._database.submit(_guarded, lambda: dial_out.note_departure(bot.pk, self.address))

    async def admit(self, bot: Bot, connection: Connection) -> None:
        try:
            await self._register(bot)
        except (GatewayDownError, NotConnectedError):
            connection.close()
        except BotUnavailableError as refusal:
            with suppress(DatabaseDownError):
                await self._query(partial(note_contact, bot, refusal))
            connection.close(grpc.StatusCode.FAILED_PRECONDITION, str(refusal))
        else:
            connection.is_registered = True
            self._welcomed[bot.pk] = bot
            page, version = bot.get_absolute_url(), await self._version_of(bot)
            welcome = Welcome(name=bot.name, page=page, version=version)
            connection.send(DialResponse(welcome=welcome))

    async def _register(self, bot: Bot) -> None:
        """The connection carries calls meanwhile, however long the database is away."""
        while True:
            with suppress(DatabaseDownError):
                await self._put_on_trial(bot)
                return await self._query(lambda: dial_out.note_arrival(bot.pk, self.address))
            await asyncio.sleep(1)

    async def _put_on_trial(self, bot: Bot) -> None:
        """The check that a bot with an endpoint gets when it is submitted."""
        if leagues := await self._query(lambda: dial_out.trial_leagues(bot)):
            bot.gateway = self.address
            reached = await asyncio.to_thread(contact, bot, ())
            player = RemoteBot(reached.route, Entrant(bot.name), reached.description.max_batch)
            for plan in trial_plans(leagues, reached.description):
                await run_trial_async(player, plan)
            await self._query(lambda: note_contact(bot, reached))

    async def _version_of(self, bot: Bot) -> int:
        """It may have come back with new code. 0 if that cannot be told now."""
        bot.gateway = self.address
        with suppress(DatabaseDownError, BotUnavailableError):
            reached = await asyncio.to_thread(contact, bot, ())
            return await self._query(lambda: version_for(bot, reached.description))
        return 0

    async def keep_in_step(self) -> None:
        """Bots get a whole lease, of a working gateway and database, in which to come back."""
        lease = timedelta(seconds=settings.LEASE_SECONDS)
        working_since = time.monotonic()
        heartbeat = Heartbeat(Service.Kind.GATEWAY)
        while True:
            try:
                await self._query(heartbeat.beat)
                await self._confirm_connections()
                if time.monotonic() - working_since > lease.total_seconds():
                    await self._query(lambda: dial_out.forget_unconfirmed(lease))
            except DatabaseDownError:
                working_since = time.monotonic()
            await asyncio.sleep(beat_interval())

    async def report_changes(self, bot_ids: list[int]) -> bool:
        with suppress(DatabaseDownError):
            await self._query(lambda: dial_out.note_changes(bot_ids))
            return True
        return False

    async def _confirm_connections(self) -> None:
        connections = {
            pk: each
            for pk, each in self.connections.items()
            if each.is_registered and not each.ending
        }
        bots = {
            b.pk: b for b in await self._query(lambda: dial_out.confirm(connections, self.address))
        }
        for pk, connection in connections.items():
            bot = bots.get(pk)
            if bot is None or bot.token != connection.token or not bot.gateway:
                connection.close()
            elif bot.gateway != self.address:
                connection.close(*_REPLACED)

    async def _query(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._database.submit(_guarded, work))


def _guarded(work: Callable[[], T]) -> T:
    try:
        return work()
    except Error as error:
        logger.warning("the database failed: %s", first_line(error))
        database.close()
        raise DatabaseDownError from None
