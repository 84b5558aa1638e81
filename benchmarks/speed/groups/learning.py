"""Our environment for learning, beside one of PettingZoo's own."""

from collections.abc import Iterator
from statistics import median

from arena.sdk.learn import env
from benchmarks.speed.peers import peer
from benchmarks.speed.peers.holdem import rate
from benchmarks.speed.row import Row

REPETITIONS = 7
SECONDS = 1.0


def rows() -> Iterator[Row]:
    with peer("holdem") as holdem:
        pairs = [(rate(env("cassino"), SECONDS), holdem(SECONDS)) for _ in range(REPETITIONS)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    yield Row(
        "the `cassino` environment, beside PettingZoo's hold'em",
        [own / other for own, other in pairs],
        f"{ours:,.0f} steps a second; hold'em {theirs:,.0f}",
        at_least=1.5,
    )
