"""Noticing that a connected bot has changed, as when a server behind `connect` is restarted.

Asking over the open stream costs a small part of what the scheduler's probe does.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from itertools import count

from arena.v1 import bot_pb2
from arena.v1.gateway_pb2 import DialResponse
from arena.wire.client import describe
from webui.leagues.bots.presence import PROBE_EVERY
from workers.gateway.connection import Connection, ConnectionClosedError


async def watch_for_changes(
    connections: Mapping[int, Connection], report: Callable[[list[int]], Awaitable[bool]]
) -> None:
    """Each second, ask some of the bots. `report` says whether it could pass the news on."""

    async def ask(some: dict[int, Connection]) -> None:
        heard = dict(zip(some, await asyncio.gather(*map(_hear, some.values())), strict=True))
        changed = [pk for pk in some if heard[pk] != some[pk].last_heard]
        if changed and await report(changed):
            for pk in changed:
                some[pk].last_heard = heard[pk]

    turns = int(PROBE_EVERY.total_seconds())
    async with asyncio.TaskGroup() as asking:
        for second in count():
            await asyncio.sleep(1)
            here = ((pk, each) for pk, each in connections.items() if each.is_registered)
            some = {pk: each for pk, each in here if (pk + second) % turns == 0 and not each.ending}
            asking.create_task(ask(some))


async def _hear(connection: Connection) -> int:
    try:
        async with asyncio.timeout(describe.TIMEOUT):
            reply = await connection.call(DialResponse(describe=bot_pb2.DescribeRequest()))
    except (TimeoutError, ConnectionClosedError):
        return 0
    return hash(reply.describe.SerializeToString())
