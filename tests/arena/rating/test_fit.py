import math
from itertools import combinations
from random import Random

import numpy as np
import pytest

from arena.errors import InputError
from arena.rating.blocks import Comparison, block_of
from arena.rating.eras import eras_of
from arena.rating.fit import ELO, fit


def fit_all(blocks, **options):
    blocks = list(blocks)
    bots = [bot for block in blocks for each in block for bot in each.first + each.second]
    return fit(blocks, bots, **options)


def duel(first, second, wins, losses):
    return block_of([first, second], [[0, wins], [losses, 0]], wins + losses)


def gap(fitted, first, second):
    return fitted.rating(first).rating - fitted.rating(second).rating


def width(fitted, bot):
    return fitted.rating(bot).high - fitted.rating(bot).low


def mixed_league(seed, bots=7, matches=40):
    """Tables of two to four, and pairs of partners."""
    chance, blocks = Random(seed), []
    for _ in range(matches):
        size, sides = chance.choice([(1, 2), (1, 3), (1, 4), (2, 2)])
        seated = chance.sample(range(bots), size * sides)
        teams = [tuple(seated[side::sides]) for side in range(sides)]
        weight = chance.choice([4, 12, 32]) / (sides - 1)
        blocks.append(
            [
                Comparison(a, b, weight * chance.betavariate(1 + sum(a), 1 + sum(b)), weight)
                for a, b in combinations(teams, 2)
            ]
        )
    return blocks


def long_ladder(seed, bots=9, matches=400):
    """All bots but the first keep getting new versions. The last ones are returned too."""
    chance, current, blocks = Random(seed), list(range(bots)), []
    for number, block in enumerate(mixed_league(seed, bots, matches)):
        blocks.append(
            [
                Comparison(*(tuple(current[bot] for bot in side) for side in sides), points, games)
                for *sides, points, games in block
            ]
        )
        if number % 2 and (seated := block[0].first[0]):
            current[seated] = max(current) + 1
    chance.shuffle(current)
    return blocks, current


def dense_fit(blocks, bots):
    """The formulas as they are written, with a full matrix for every block."""
    unit, prior = np.eye(bots), np.eye(bots) * (ELO / 600) ** 2

    def parts(theta, phi):
        for block in blocks:
            g, h = np.zeros(bots), np.zeros((bots, bots))
            for first, second, points, games in block:
                x = unit[list(first)].mean(axis=0) - unit[list(second)].mean(axis=0)
                p = 1 / (1 + math.exp(-x @ theta))
                g += (points - games * p) * x / phi
                h += games * p * (1 - p) * np.outer(x, x) / phi
            yield g, h

    def solve(phi):
        theta = np.zeros(bots)
        for _ in range(12):
            gs, hs = zip(*parts(theta, phi), strict=True)
            total = sum(hs) + prior
            theta = theta + np.linalg.solve(total, sum(gs) - prior @ theta)
        return theta, gs, hs, total, np.linalg.inv(total)

    _, gs, hs, _, v1 = solve(1)
    k = 3 * np.mean([np.trace(h) for _, h in parts(np.zeros(bots), 1)])
    phi = (sum(g @ g for g in gs) + k) / (sum(np.trace(h - h @ v1 @ h) for h in hs) + k)
    theta, gs, hs, total, v1 = solve(phi)
    pulls = [np.linalg.solve(total - h, g) for g, h in zip(gs, hs, strict=True)]
    v2 = sum(np.outer(d, d) for d in pulls) + v1 @ prior @ v1
    centre = unit - 1 / bots
    errors = np.sqrt(np.maximum(*(np.diag(centre @ v @ centre) for v in (v1, v2))))
    return phi, 1500 + ELO * centre @ theta, 1.96 * ELO * errors


@pytest.mark.parametrize("seed", range(4))
def test_the_fit_agrees_with_the_formulas_written_out(seed):
    blocks = mixed_league(seed)
    dispersion, ratings, margins = dense_fit(blocks, 7)
    fitted = fit_all(blocks)
    assert fitted.dispersion == pytest.approx(dispersion)
    for bot, (rating, margin) in enumerate(zip(ratings, margins, strict=True)):
        assert fitted.rating(bot) == pytest.approx((rating, rating - margin, rating + margin))


@pytest.mark.parametrize("seed", range(2))
def test_dropping_past_versions_era_by_era_changes_no_figure(seed):
    blocks, current = long_ladder(seed)
    assert len(eras_of(blocks, {bot: position for position, bot in enumerate(current)})) >= 3
    by_eras, whole = fit(blocks, current), fit(blocks, range(max(current) + 1))
    assert by_eras.dispersion == pytest.approx(whole.dispersion)
    assert by_eras.pairing_covariance == pytest.approx(
        whole.pairing_covariance[np.ix_(current, current)]
    )
    for ours, theirs in zip(by_eras.covariances, whole.covariances, strict=True):
        assert ours == pytest.approx(theirs[np.ix_(current, current)])
    for bot in current:
        assert by_eras.rating(bot) == pytest.approx(whole.rating(bot))


def test_no_matrix_grows_with_a_ladders_past():
    def widest(matches):
        blocks, current = long_ladder(0, matches=matches)
        eras = eras_of(blocks, {bot: position for position, bot in enumerate(current)})
        return max(len(era.bots) for era in eras)

    assert widest(4000) < 1.1 * widest(400)


def test_bots_that_only_past_versions_connect_are_one_group():
    chain = [duel(bot, bot + 1, 2, 1) for bot in range(300)]
    fitted = fit([*chain, duel("a", "b", 1, 1)], [0, 300, "a"], prior_sd=3000)
    assert fitted.group(0) == fitted.group(300) != fitted.group("a")


@pytest.mark.parametrize("scale", [1, 2500])
def test_without_a_prior_three_wins_in_four_is_the_log_of_the_odds(scale):
    fitted = fit_all([duel("a", "b", 3 * scale, scale)], prior_sd=math.inf)
    assert gap(fitted, "a", "b") == pytest.approx(400 * math.log10(3))
    assert fitted.rating("a").rating + fitted.rating("b").rating == pytest.approx(3000)


def test_without_a_prior_gaps_add_up_along_a_chain():
    fitted = fit_all([duel("a", "b", 20, 10), duel("b", "c", 50, 10)], prior_sd=math.inf)
    assert gap(fitted, "a", "c") == pytest.approx(400)


@pytest.mark.parametrize(
    "blocks",
    [
        [duel("a", "b", 1, 0)],
        [duel("a", "b", 10_000, 0), duel("b", "c", 5, 5)],
        [duel("a", "b", 5, 5), duel("c", "d", 5, 5), duel("a", "c", 9, 0)],
        [[Comparison(("a", "b"), ("c", "d"), 6, 10)]],
    ],
)
def test_results_that_only_a_prior_can_rate_are_refused_without_one(blocks):
    with pytest.raises(InputError, match="keep the prior"):
        fit_all(blocks, prior_sd=math.inf)
    assert all(map(math.isfinite, fit_all(blocks).rating("a")))


def test_the_refusal_names_the_bot_that_never_lost():
    blocks = [duel("a", "b", 9, 0), duel("b", "c", 5, 5), duel("c", "d", 5, 5)]
    with pytest.raises(InputError, match="the rating of a,"):
        fit_all(blocks, prior_sd=math.inf)


def test_a_team_is_as_strong_as_the_mean_of_its_members():
    blocks = [duel("b", "c", 5, 5), [Comparison(("a", "b"), ("b", "c"), 10, 11)]]
    assert gap(fit_all(blocks, prior_sd=math.inf), "a", "c") == pytest.approx(800)


def test_the_prior_pulls_as_hard_as_the_results_push():
    half_gap = gap(fit_all([duel("a", "b", 1, 0)] * 3), "a", "b") / ELO / 2
    dispersion = fit_all([duel("a", "b", 1, 0)] * 3).dispersion
    push = 3 / (1 + math.exp(2 * half_gap)) / dispersion
    assert push == pytest.approx(half_gap * (ELO / 600) ** 2)


def test_the_order_of_results_does_not_matter():
    blocks = mixed_league(5)
    forwards, backwards = fit_all(blocks), fit_all(reversed(blocks))
    for bot in range(7):
        assert forwards.rating(bot) == pytest.approx(backwards.rating(bot))


def test_fifty_wins_then_fifty_losses_end_level():
    fitted = fit_all([duel("a", "b", 1, 0)] * 50 + [duel("a", "b", 0, 1)] * 50)
    assert gap(fitted, "a", "b") == pytest.approx(0, abs=1e-6)


def test_matches_that_are_won_or_lost_whole_give_wider_intervals():
    steady = fit_all([duel("a", "b", 18, 14), duel("a", "b", 14, 18)] * 10)
    streaky = fit_all([duel("a", "b", 32, 0), duel("a", "b", 0, 32)] * 10)
    assert width(streaky, "a") > 4 * width(steady, "a")


def test_a_bot_that_has_not_played_has_the_prior():
    assert fit([duel("a", "b", 3, 1)], ["new"]).rating("new") == pytest.approx((1500, 324, 2676))


def test_an_empty_league_fits():
    assert fit_all([]).index == fit_all([[]], prior_sd=math.inf).index == {}


def test_groups_that_never_met_are_rated_apart():
    blocks = [duel("a", "b", 3, 1), duel("c", "d", 9, 1), duel("d", "e", 9, 1)]
    apart, joined = fit_all(blocks), fit_all([*blocks, duel("b", "e", 1, 1)])
    assert apart.group("a") == apart.group("b") != apart.group("c") == apart.group("e")
    assert sum(apart.rating(bot).rating for bot in "cde") == pytest.approx(4500)
    assert len(set(map(joined.group, "abcde"))) == 1


def test_the_chance_of_being_stronger_follows_the_interval():
    fitted = fit_all([duel("a", "b", 18, 14), duel("a", "b", 17, 15)] * 2)
    rating, low, _ = fitted.rating("a")
    z = 1.96 * (rating - 1500) / (rating - low)
    assert fitted.chance_stronger("a", "b") == pytest.approx((1 + math.erf(z / math.sqrt(2))) / 2)
    assert fitted.chance_stronger("b", "a") == pytest.approx(1 - fitted.chance_stronger("a", "b"))
    assert fitted.chance_stronger("a", "a") == 0.5


def test_a_block_is_weighed_by_the_sides_present():
    points = [[0, 8, 6], [0, 0, 0], [2, 8, 0]]
    assert block_of(["a", None, "c"], points, 8) == [Comparison(("a",), ("c",), 6, 8)]
    assert [each.games for each in block_of("abc", points, 8)] == [4, 4, 4]
    assert block_of(["a", None, None], points, 8) == []
