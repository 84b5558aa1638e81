from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest

from arena.rating.blocks import block_of
from arena.rating.fit import ELO, fit
from arena.rating.pairing import Matchmaker

GAMES = 32


class Ladder:
    """Bots whose results obey the model, at the Elo ratings in `strengths`."""

    def __init__(self, strengths, sides=2, seed=0):
        self.strengths, self.sides = dict(strengths), sides
        self.chance, self.luck = Random(seed), np.random.default_rng(seed)
        self.blocks = []

    def matchmaker(self):
        owners = dict.fromkeys(self.strengths, ())
        return Matchmaker(fit(self.blocks, owners), owners, self.sides, GAMES, self.chance)

    def play(self, table):
        means = [self.strengths[bot] / ELO for bot in table]
        form = self.luck.gumbel(means, size=(GAMES, len(table)))
        points = (form[:, :, None] > form[:, None, :]).sum(axis=0)
        self.blocks.append(block_of(table, points.tolist(), GAMES))

    def run(self, matches, queue=4):
        tables = []
        while len(tables) < matches:
            matchmaker = self.matchmaker()
            for _ in range(queue):
                tables.append(matchmaker.next_table(self.strengths, self.strengths))
                matchmaker.expect(tables[-1])
                self.play(tables[-1])
        return tables


def field(count, step=40):
    return {bot: -step * bot for bot in range(count)}


def fresh(owners, sides=2, seed=0):
    return Matchmaker(fit([], owners), owners, sides, GAMES, Random(seed))


def seats(tables):
    return Counter(bot for table in tables for bot in table)


@pytest.mark.parametrize("sides", [2, 4])
def test_the_top_bots_meet(sides):
    tables = Ladder(field(10, step=100), sides).run(160)
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert min(met[0, 1], met[0, 2], met[1, 2]) >= 3
    assert met[0, 1] > met[0, 9]


@pytest.mark.parametrize("sides", [2, 4])
@pytest.mark.parametrize("strength", [-5000, -700, 5000])
def test_a_bot_that_always_loses_or_wins_does_not_take_most_of_the_games(sides, strength):
    tables = Ladder({**field(11), "odd": strength}, sides).run(160)
    fair_share = len(tables) * sides / 12
    assert 0 < seats(tables)["odd"] < min(2 * fair_share, len(tables) / 2)


@pytest.mark.parametrize("sides", [2, 4])
def test_a_stronger_version_is_served_first_and_is_top_within_a_dozen_matches(sides):
    ladder = Ladder(field(8), sides)
    ladder.run(100)
    del ladder.strengths[7]
    ladder.strengths["7 v2"] = 200
    tables = ladder.run(12)
    fitted = fit(ladder.blocks, ladder.strengths)
    assert "7 v2" in tables[0]
    assert seats(tables)["7 v2"] >= 7
    assert max(ladder.strengths, key=lambda bot: fitted.rating(bot).low) == "7 v2"


def test_a_new_bot_is_not_always_seated_first():
    ladder = Ladder(field(4))
    ladder.run(12)
    ladder.strengths["new"] = 0
    matchmaker = ladder.matchmaker()
    places = [matchmaker.next_table(ladder.strengths, ["new"]).index("new") for _ in range(200)]
    assert 75 < sum(places) < 125


@pytest.mark.parametrize("sides", [2, 3, 4])
def test_bots_that_share_an_owner_are_never_opposed(sides):
    owners = {"a1": "A", "a2": "A", "ab": "AB", "b": "B", "c": "C", "house": "", "guest": ""}
    matchmaker, seen = fresh(owners, sides), set()
    for _ in range(100):
        table = matchmaker.next_table(owners, owners)
        matchmaker.expect(table)
        assert len(set(table)) == sides
        assert max(Counter("".join(owners[bot] for bot in table)).values(), default=1) == 1
        seen.update(table)
    assert seen == set(owners)


def test_too_few_owners_make_no_table():
    owners = {bot: [bot % 3] for bot in range(300)}
    assert fresh(owners, sides=4).next_table(owners, owners) is None


def test_a_bot_that_fits_no_table_does_not_hold_up_the_others():
    owners = {"ab": "AB", "a": "A", "b": "B", "c": "C", "d": "D"}
    assert sorted(fresh(owners, sides=4).next_table(owners, ["c"])) == ["a", "b", "c", "d"]


def test_only_free_bots_are_seated():
    matchmaker = fresh(dict.fromkeys("abcd", ()))
    assert sorted(matchmaker.next_table("bd", "abcd")) == ["b", "d"]
    assert matchmaker.next_table("b", "abcd") is None


def test_an_empty_ladder_has_no_table():
    assert fresh({}).next_table([], []) is None


def test_a_ladder_plays_for_its_unsettled_bots_and_idles_without_any():
    ladder = Ladder(field(5))
    ladder.run(20)
    matchmaker = ladder.matchmaker()
    assert all(3 in matchmaker.next_table(range(5), [3]) for _ in range(30))
    assert matchmaker.next_table(range(5), []) is None


def test_groups_that_never_met_are_joined_even_when_settled():
    ladder = Ladder(field(4))
    for table in [(0, 1), (2, 3)] * 20:
        ladder.play(table)
    matchmaker = ladder.matchmaker()
    table = matchmaker.next_table(range(4), [])
    assert min(table) < 2 <= max(table)
    matchmaker.expect(table)
    assert matchmaker.next_table(range(4), []) is None


def test_a_queued_match_counts_as_one_that_was_played():
    def seats_of_newcomer(queued):
        ladder = Ladder(field(6))
        ladder.run(40)
        ladder.strengths["new"] = 0
        ladder.play(["new", 0])
        matchmaker = ladder.matchmaker()
        for number in range(queued):
            matchmaker.expect(["new", number % 6])
        matchmaker.expect(["retired", 1])
        everybody = ladder.strengths
        return seats(matchmaker.next_table(everybody, everybody) for _ in range(100))["new"]

    assert seats_of_newcomer(queued=0) > 75
    assert seats_of_newcomer(queued=40) < 20


def test_about_one_table_in_five_is_random():
    ladder = Ladder(field(10))
    ladder.run(40)
    matchmaker = ladder.matchmaker()
    tables = Counter(frozenset(matchmaker.next_table(range(10), range(10))) for _ in range(500))
    assert 370 < max(tables.values()) < 430
