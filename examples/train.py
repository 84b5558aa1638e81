"""Train a Cassino bot against a house bot, and write it as a folder that can be uploaded.

python examples/train.py [OPPONENT] [GAMES]
arena bot upload learner --site URL

The policy gives each move a weighted sum of its features, and learns by REINFORCE.
"""

import sys
from pathlib import Path

import numpy as np

from arena.experiments import gym_env, play
from arena.sdk import Decision
from arena.sdk.learn import encode

RATE = 0.05
BOT = """import numpy as np

from arena.sdk.learn import encode

GAMES = ["cassino"]
WEIGHTS = np.load("weights.npy")


def decide(decision):
    rows = encode(decision)["moves"][: len(decision.moves)]
    return decision.moves[(rows @ WEIGHTS).argmax()]
"""


def train(opponent: str, games: int) -> np.ndarray:
    table, chance = gym_env("cassino", opponent), np.random.default_rng(1)
    weights, usual_points = np.zeros(125), 0.0
    for game in range(games):
        seen, info = table.reset(seed=game)
        slope, over = np.zeros_like(weights), False
        while not over:
            rows = seen["moves"][: seen["action_mask"].sum()]
            odds = np.exp((values := rows @ weights) - values.max())
            action = chance.choice(len(rows), p=(odds := odds / odds.sum()))
            slope += rows[action] - odds @ rows
            seen, _reward, over, _, info = table.step(action)
        # A beginner never wins, so its points teach it more than the reward would.
        weights += RATE * (info["score"] - usual_points) * slope / 3
        usual_points += 0.02 * (info["score"] - usual_points)
    return weights


def main(opponent: str = "greedy", games: str = "5000") -> None:
    weights = train(opponent, int(games))

    def decide(decision: Decision) -> object:
        rows = encode(decision)["moves"][: len(decision.moves)]
        return decision.moves[(rows @ weights).argmax()]

    print(f"Against {opponent}: {play('cassino', decide, opponent, seed='fresh')}")
    (folder := Path("learner")).mkdir(exist_ok=True)
    (folder / "bot.py").write_text(BOT, encoding="utf-8")
    np.save(folder / "weights.npy", weights)
    print(f"To enter it: arena bot upload {folder} --site URL")


if __name__ == "__main__":
    main(*sys.argv[1:])
