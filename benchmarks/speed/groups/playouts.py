"""The rules alone, as a searching bot drives them, beside OpenSpiel."""

import time
from collections.abc import Iterator
from random import Random
from statistics import median

from arena.games import GAMES
from arena.games.game import Seating
from arena.sdk.world import Setting, World
from benchmarks.speed.peers import peer
from benchmarks.speed.row import Row

TARGETS = {"cassino": 1, "crapaud": 3}
REPETITIONS = 7
SECONDS = 1.0


def rows() -> Iterator[Row]:
    with peer("gin_rummy") as gin_rummy:
        for game, target in TARGETS.items():
            pairs = [(playouts(game, SECONDS), gin_rummy(SECONDS)) for _ in range(REPETITIONS)]
            ours, theirs = map(median, zip(*pairs, strict=True))
            yield Row(
                f"`{game}` random playouts, beside OpenSpiel",
                [own / other for own, other in pairs],
                f"{ours:,.0f} decisions a second; OpenSpiel {theirs:,.0f} at gin rummy, "
                "which is another game",
                at_least=target,
            )


def playouts(game: str, seconds: float) -> float:
    """Decisions for each second of CPU. Every deal is new, and every move is listed."""
    setting = Setting(game, Seating(2), chance := Random())
    decisions, started = 0, time.process_time()
    while (elapsed := time.process_time() - started) < seconds:
        world = World(GAMES[game].start(setting.seating, setting.shuffle), setting)
        while moves := world.moves:
            world = world.play(chance.choice(moves))
            decisions += 1
    return decisions / elapsed
