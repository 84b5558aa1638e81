"""Matches over gRPC between random bots, which the SDK serves from processes of their own."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from statistics import median

from arena.bots.greedy import stand_in
from arena.cli.players import started
from arena.games import GAMES
from arena.games.game import Seating
from arena.match.plan import DEFAULT_GAMES, Plan
from arena.match.seed import Seed
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.channel import Route
from arena.wire.client.endpoint import Endpoint
from arena.wire.client.remote import RemoteBot, play_remotely
from arena.wire.client.vetting import LOOPBACK, vet
from benchmarks.speed.delay import delayed
from benchmarks.speed.peers import peer
from benchmarks.speed.row import Row

REPETITIONS = 5
SECONDS = 1.0
DELAY = 0.05
MATCH = f"a {DEFAULT_GAMES}-game `cassino` match over gRPC"


def rows() -> Iterator[Row]:
    with started(["random", "random"], "cassino", Seed.fresh()) as bots:
        with peer("connectx") as connectx:
            yield _beside(
                f"{MATCH}, beside Kaggle environments",
                bots,
                lambda: connectx(SECONDS),
                "for Kaggle's agents by URL at connectx, which is another game",
                at_least=25,
            )
        with peer("connectx", "lean") as lean:
            work = "the same, with a lean server for Kaggle's agents"
            yield _beside(work, bots, lambda: lean(SECONDS), "for those", at_least=25)
        yield _beside(
            f"{MATCH}, beside empty calls",
            bots,
            lambda: empty_calls(bots[0]),
            "empty calls",
            at_least=3,
        )
        with ExitStack() as proxies:
            far = [_far_away(bot, proxies) for bot in bots]
            yield _beside(
                f"the same, with {DELAY * 1000:g} ms added to each call",
                far,
                lambda: empty_calls(far[0]),
                "empty calls",
                at_least=20,
            )
        yield _ten_times_the_games(bots)


def _beside(
    work: str, bots: Sequence[RemoteBot], other: Callable[[], float], what: str, at_least: float
) -> Row:
    pairs = [(decisions(bots), other()) for _ in range(REPETITIONS)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    detail = f"{ours:,.0f} decisions a second; {theirs:,.{int(theirs < 100)}f} {what}"
    return Row(work, [own / its for own, its in pairs], detail, at_least=at_least)


def _ten_times_the_games(bots: Sequence[RemoteBot]) -> Row:
    """From 100 games up, so that what a call costs whatever its size hides no growth."""
    pairs = [(decisions(bots, 100), decisions(bots, 1000)) for _ in range(REPETITIONS)]
    few, many = map(median, zip(*pairs, strict=True))
    return Row(
        "the time of a match of 1,000 games, beside one of 100",
        [10 * short / long for short, long in pairs],
        f"{many:,.0f} decisions a second, and {few:,.0f}",
        at_most=12,
    )


def decisions(bots: Sequence[RemoteBot], games: int = DEFAULT_GAMES) -> float:
    """A second, over whole matches: fresh deals, connecting and `Finish` included."""
    made, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        plan = Plan(GAMES["cassino"], Seating(2), games)
        header = asyncio.run(play_remotely(plan, bots, stand_in)).log.header
        if faults := [fault for result in header.results for fault in result.faults]:
            raise SystemExit(f"a random bot {faults[0].reason}")
        made += sum(entrant.decisions for entrant in header.entrants)
    return made / elapsed


def empty_calls(bot: RemoteBot) -> float:
    """A second, one at a time on an open channel, by the blocking client, which is quicker."""
    with bot.route.open() as channel:
        finish, nothing = bot_pb2_grpc.BotServiceStub(channel).Finish, bot_pb2.FinishRequest()
        finish(nothing)
        made, start = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - start) < SECONDS:
            finish(nothing)
            made += 1
    return made / elapsed


def _far_away(bot: RemoteBot, proxies: ExitStack) -> RemoteBot:
    near = bot.route.vetted.endpoint
    port = proxies.enter_context(delayed(near.port, DELAY))
    return replace(bot, route=Route(vet(Endpoint(near.host, port), LOOPBACK)))
