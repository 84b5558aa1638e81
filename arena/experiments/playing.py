"""Starting a world, and scoring one bot against another on mirrored deals."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import fmean
from typing import NamedTuple

from arena.bots import greedy
from arena.experiments.players import Chooser, Player, chooser
from arena.games import find_game, find_seating
from arena.games.game import Game, Move, Seating, share_beaten
from arena.match.clock import TimeControl
from arena.match.plan import Plan
from arena.match.seed import Seed
from arena.match.table import Table
from arena.rating.scores import score_interval
from arena.sdk.world import Setting, World


class Score(NamedTuple):
    score: float
    """The share of its rivals that the bot finished ahead of. A tie counts half."""
    low: float
    high: float
    """The ends of its 95% interval."""
    games: int

    def __str__(self) -> str:
        return f"{self.score:.1%} ({self.low:.1%} to {self.high:.1%}) in {self.games:,} games"


def table_for(game: str, players: int, teams: bool) -> tuple[Game[Move], Seating]:
    rules = find_game(game)
    return rules, find_seating(rules, 4 if teams and players == 2 else players, teams=teams)


def _seed(seed: object) -> Seed:
    return Seed.fresh() if seed is None else Seed.from_text(str(seed))


def start(game: str, players: int = 2, *, teams: bool = False, seed: object = None) -> World:
    """A game as it is dealt. One `seed` always gives the same deals."""
    rules, seating = table_for(game, players, teams)
    setting = Setting(rules.id, seating, _seed(seed))
    return World(rules.start(seating, setting.shuffle), setting)


def play(
    game: str,
    bot: Player,
    opponent: Player,
    *,
    deals: int = 100,
    players: int = 2,
    teams: bool = False,
    seed: object = None,
    move_time: float = 0.2,
) -> Score:
    """Each deal is played with `bot` on each side in turn, and `opponent` on all the others."""
    if deals < 1:
        raise ValueError(f"deals is {deals}: give 1 or more")
    rules, seating = table_for(game, players, teams)
    games = deals * seating.sides
    plan = Plan(rules, seating, games, TimeControl(move_time), _seed(seed), same_deals=True)
    choosers = [chooser(bot, rules), *[chooser(opponent, rules)] * (seating.sides - 1)]
    with _own_random():
        shares = [_play_out(plan, number, choosers) for number in plan.game_numbers]
    scores = [fmean(shares[at : at + seating.sides]) for at in range(0, games, seating.sides)]
    low, high = score_interval(deals, sum(scores), sum(score**2 for score in scores))
    return Score(fmean(scores), low, high, games)


def _play_out(plan: Plan, number: int, choosers: list[Chooser]) -> float:
    table = Table(plan, number, greedy.stand_in)
    random.seed(plan.seed.derive(f"random/{number}"))
    chance = random.Random(plan.seed.derive(f"house/{number}"))
    for entrant, question in table.decisions():
        table.play(choosers[entrant](plan, question, chance), 0)
    result = table.result()
    return share_beaten(result.places, result.entrants.index(0))


@contextmanager
def _own_random() -> Iterator[None]:
    """The bots' `random` follows the seed, and the caller's goes on as if we had not used it."""
    before = random.getstate()
    try:
        yield
    finally:
        random.setstate(before)
