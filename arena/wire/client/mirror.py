"""Playing each deal from every seat, which takes most of the luck out of a comparison."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Iterable, Sequence
from dataclasses import replace
from itertools import cycle
from statistics import fmean
from typing import NamedTuple
from uuid import uuid4

from arena.games.game import share_beaten
from arena.match.plan import Plan
from arena.match.referee import PlayedMatch
from arena.match.table import StandIn
from arena.wire.client.remote import RemoteBot, play_remotely

Lane = Sequence[RemoteBot]
"""A bot for each side, which play one match at a time. The first is the one under test."""


class Mirrored(NamedTuple):
    matches: list[PlayedMatch]
    """They have the same deals. In the nth, the bot under test is the nth entrant."""

    @property
    def scores(self) -> list[float]:
        """For each deal, the share of its rivals that the bot finished ahead of; a tie is half."""
        deals = zip(*(match.log.header.results for match in self.matches), strict=True)
        return [
            fmean(share_beaten(game.places, game.entrants.index(n)) for n, game in enumerate(deal))
            for deal in deals
        ]


async def play_mirrored(plan: Plan, lane: Lane, stand_in: StandIn) -> Mirrored:
    tested, *field = lane
    matches = []
    for entrant in range(len(lane)):
        bots = [*field[:entrant], tested, *field[entrant:]]
        matches.append(await play_remotely(replace(plan, match_id=str(uuid4())), bots, stand_in))
    return Mirrored(matches)


async def play_in_lanes(
    plans: Iterable[Plan], lanes: Sequence[Lane], stand_in: StandIn
) -> AsyncGenerator[Mirrored, None]:
    """In the order of `plans`. In order of finishing, short games would be counted first."""
    running: deque[asyncio.Task[Mirrored]] = deque()
    try:
        for plan, lane in zip(plans, cycle(lanes)):
            if len(running) == len(lanes):
                yield await running.popleft()
            running.append(asyncio.create_task(play_mirrored(plan, lane, stand_in)))
        while running:
            yield await running.popleft()
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
