from random import Random

import numpy as np
import pytest

from arena.rating.blocks import Comparison, block_of
from arena.rating.comparisons import Comparisons
from arena.rating.fit import Rating, fit
from arena.rating.pairing import SHORTLIST, shortlist
from arena.rating.sampled import sampled_fit
from tests.support.programs import arena, arena_json, refusal

BOTS = range(120)


def sampled(blocks, bots=BOTS):
    return sampled_fit(Comparisons.of_blocks(blocks, bots), bots)


def matches(sides, crashes=0.0, count=1200):
    """A bot that crashes loses the whole match."""
    chance = Random(sides)
    for _ in range(count):
        table, points = chance.sample(BOTS, sides), np.zeros((sides, sides))
        luck = np.random.default_rng(chance.getrandbits(32)).gumbel(size=(16, sides))
        down = np.array([100 * (chance.random() < crashes) for _ in table])
        for scores in luck + np.array(table) / 50 - down:
            points += scores[:, None] > scores
        yield block_of(table, points.tolist(), 16)


def with_changing_partners():
    chance = Random(0)
    for a, b, c, d in (chance.sample(BOTS, 4) for _ in range(1500)):
        yield [Comparison((a, b), (c, d), chance.randint(5, 11), 16)]


LEAGUES = {
    "two seats": lambda: matches(2),
    "four seats": lambda: matches(4, count=600),
    "crashes": lambda: matches(2, crashes=0.1),
    "partners": with_changing_partners,
}


@pytest.mark.parametrize("league", LEAGUES.values(), ids=LEAGUES)
def test_it_agrees_with_the_exact_fit(league):
    blocks = list(league())
    ours, exact = sampled(blocks), fit(blocks, BOTS)
    assert ours.strengths == pytest.approx(exact.strengths, abs=2e-3)
    assert ours.dispersion == pytest.approx(exact.dispersion, rel=0.02)
    errors = np.sqrt(ours.variances / exact.variances)
    assert errors == pytest.approx(np.ones(len(BOTS)), abs=0.08)
    assert errors.mean() == pytest.approx(1, abs=0.02)
    assert ours.chance_stronger(61, 60) == pytest.approx(exact.chance_stronger(61, 60), abs=0.02)


@pytest.mark.parametrize("league", LEAGUES.values(), ids=LEAGUES)
def test_neither_the_order_of_the_results_nor_that_of_the_sides_matters(league):
    blocks, chance = list(league()), Random(0)
    blocks += blocks[:50]
    turned = [
        [Comparison(second, first, games - points, games) for first, second, points, games in block]
        for block in blocks
    ]
    shuffled = [chance.sample(each, len(each)) for each in chance.sample(turned, len(turned))]
    assert sampled(shuffled).variances == pytest.approx(sampled(blocks).variances, rel=1e-5)


def test_groups_that_never_met_are_apart_and_a_newcomer_has_the_prior():
    blocks = [block_of(pair, [[0, 20], [12, 0]], 32) for pair in ("ab", "cd", "de")]
    fitted = sampled(blocks, "abcdef")
    assert len(set(map(fitted.group, "abcdef"))) == 3
    assert fitted.rating("a").rating + fitted.rating("b").rating == pytest.approx(3000)
    assert (
        fitted.rating("f") == sampled([], "f").rating("f") == pytest.approx(Rating(1500, 324, 2676))
    )


def test_a_shortlist_has_the_least_known_of_those_that_want_matches():
    variances, ready, wanting = np.ones(1000), np.arange(1000) >= 10, np.arange(1000) % 2 == 0
    variances[:30] = 10
    chosen = set(shortlist(variances, ready, wanting, Random(0)).tolist())
    assert chosen >= set(range(10, 30, 2))
    assert min(chosen) >= 10
    assert SHORTLIST - 5 <= len(chosen) <= SHORTLIST
    assert not len(shortlist(variances, ready, ~ready, Random(0)))


@pytest.mark.slow
def test_arena_rate_takes_twenty_thousand_bots(tmp_path):
    rows = (
        f"{n},{game},{side},bot {(n + side * step) % 20_000},{1 + (n + side + game) % 2}"
        for n in range(20_000)
        for game, step in enumerate((1, 77))
        for side in (0, 1)
    )
    (file := tmp_path / "results.csv").write_text("match,game,side,bot,place\n" + "\n".join(rows))
    rated = arena_json("rate", file)
    assert (len(rated["standings"]), rated["groups"], rated["method"]) == (20_000, 1, "sampled")
    assert "at most 2,000 bots" in refusal(arena("rate", file, "--no-prior"))
