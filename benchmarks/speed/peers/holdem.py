"""Random play of PettingZoo's Texas hold'em, by CPU time. Ours is driven by the same loop."""

import random
import sys
import time
from typing import Any


def rate(table: Any, seconds: float) -> float:
    chance, steps, started = random.Random(), 0, time.process_time()
    while (elapsed := time.process_time() - started) < seconds:
        table.reset()
        for _ in table.agent_iter():
            seen, _, over, _, _ = table.last()
            table.step(None if over else chance.choice(seen["action_mask"].nonzero()[0]))
            steps += not over
    return steps / elapsed


if __name__ == "__main__":
    from pettingzoo.classic import texas_holdem_v4

    for line in sys.stdin:
        sys.stdout.write(f"rate {rate(texas_holdem_v4.env(), float(line))}\n")
