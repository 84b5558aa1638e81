"""Playing each deal from every seat, which takes most of the luck out of a comparison."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, groupby
from statistics import fmean
from uuid import uuid4

from arena.games.game import share_beaten
from arena.match.plan import Plan
from arena.match.record import Header, Log
from arena.match.referee import PlayedMatch
from arena.match.table import StandIn
from arena.wire.client.remote import RemoteBot, play_remotely

Lane = Sequence[RemoteBot]
"""A bot for each side, which play one match at a time. The first is the one under test."""


def stretches(plan: Plan, deals: int) -> Iterator[Plan]:
    """A long match with the same deals, as short ones of so many `deals`."""
    games, last = deals * plan.seating.sides, plan.game_numbers[-1]
    for first in plan.game_numbers[::games]:
        count = min(games, last + 1 - first)
        yield replace(plan, games=count, first_game=first, match_id=str(uuid4()))


def scores(header: Header) -> list[float]:
    """For each deal, the share of its rivals that the first entrant beat; a tie is half."""
    return [
        fmean(share_beaten(game.places, game.entrants.index(0)) for game in games)
        for _, games in groupby(header.results, header.deal_of)
    ]


def joined(logs: Sequence[Log], games: int) -> Log:
    """The first stretches of a match as one log, cut to so many games."""
    entrants = tuple(
        replace(
            same[0],
            decisions=sum(each.decisions for each in same),
            seconds=sum(each.seconds for each in same),
        )
        for same in zip(*(log.header.entrants for log in logs), strict=True)
    )
    results = tuple(chain(*(log.header.results for log in logs)))[:games]
    header = replace(logs[0].header, entrants=entrants, results=results)
    return Log(header, tuple(chain(*(log.games for log in logs)))[:games])


async def play_in_lanes(
    plans: Iterable[Plan], lanes: Sequence[Lane], stand_in: StandIn
) -> AsyncGenerator[Log, None]:
    """In the order of `plans`. In order of finishing, short games would be counted first."""
    running: deque[asyncio.Task[PlayedMatch]] = deque()
    try:
        for plan, lane in zip(plans, cycle(lanes)):
            if len(running) == len(lanes):
                yield (await running.popleft()).log
            running.append(asyncio.create_task(play_remotely(plan, lane, stand_in)))
        while running:
            yield (await running.popleft()).log
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
