"""Tune the weights of a Cassino bot against greedy, by trying small changes on the same deals.

python examples/tune.py [TRIES] [DEALS]
"""

import random
import sys
from functools import partial

from arena.experiments import play
from arena.sdk import Card, CassinoMove, Decision

Weights = dict[str, float]


def worth(weights: Weights, card: Card) -> float:
    points = (card.rank == 1) + (str(card) == "2S") + 2 * (str(card) == "TD")
    return weights["card"] + weights["spade"] * (card.suit == "S") + weights["point"] * points


def decide(weights: Weights, decision: Decision) -> object:
    def appeal(move: CassinoMove) -> float:
        cards = filter(None, [move.card, *move.table_cards])
        return weights[move.verb] * sum(worth(weights, card) for card in cards)

    return max(decision.moves, key=appeal)


def tune(tries: int = 40, deals: int = 200) -> None:
    chance = random.Random(1)
    first = best = dict.fromkeys(["card", "spade", "point", "take", "build", "trail"], 0.3)
    # One seed gives every candidate the same deals, so that luck favours none of them.
    trial = partial(play, "cassino", opponent="greedy", deals=deals, seed="tuning")
    record = trial(partial(decide, best)).score
    for _ in range(tries):
        changed = {name: round(weight + chance.gauss(0, 0.3), 2) for name, weight in best.items()}
        if (score := trial(partial(decide, changed)).score) > record:
            best, record = changed, score
            print(f"{score:.1%} {best}")
    # The winner was partly lucky on those deals. Fresh ones tell how good it is.
    for name, weights in [("Before", first), ("After", best)]:
        print(f"{name}: {trial(partial(decide, weights), deals=5 * deals, seed='fresh')}")


if __name__ == "__main__":
    tune(*map(int, sys.argv[1:]))
