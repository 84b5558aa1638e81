import math

import numpy as np
import pytest

from arena.rating.sequential import SequentialTest, Verdict, expected_score, log_likelihood_ratio


@pytest.mark.parametrize(
    ("counts", "ratio"), [((223, 9863, 21279, 10037, 246), -3.07), ((21184, 40708, 21404), -1.57)]
)
def test_the_ratio_is_that_of_fastchess(counts, ratio):
    assert log_likelihood_ratio(counts, 0.5, 2.5) == pytest.approx(ratio, abs=0.005)


@pytest.mark.parametrize("steps", [4, 60])
@pytest.mark.parametrize(
    ("score", "verdict"), [(1, "better"), (0.5, "not better"), (0, "not better")]
)
def test_all_wins_all_ties_and_all_losses_each_end(steps, score, verdict):
    test = SequentialTest.start(steps).after([score] * 200)
    assert (test.verdict, test.blocks < 100) == (verdict, True)
    assert all(map(math.isfinite, test.estimate))


def test_nothing_is_counted_after_the_verdict_however_the_scores_are_split():
    scores = [1.0] * 70 + [0.0] * 500
    whole = SequentialTest.start(4).after(scores)
    assert whole == SequentialTest.start(4).after(scores[:20]).after([]).after(scores[20:])
    assert whole.after(scores) == whole
    assert whole.verdict is Verdict.BETTER


def test_a_score_of_three_in_four_is_191_elo():
    elo, low, high = SequentialTest((0, 0, 500, 0, 500)).estimate
    assert (elo, low, high) == pytest.approx((190.6, 176.2, 205.0), abs=0.3)


@pytest.mark.slow
@pytest.mark.parametrize(("elo", "wrong"), [(0, Verdict.BETTER), (20, Verdict.NOT_BETTER)])
def test_about_one_verdict_in_twenty_is_wrong(elo, wrong):
    chance = np.random.default_rng(0)
    deals = (chance.binomial(2, expected_score(elo), 2000) / 2 for _ in range(200))
    verdicts = [SequentialTest.start(2).after(scores.tolist()).verdict for scores in deals]
    assert verdicts.count(wrong) / len(verdicts) == pytest.approx(0.05, abs=0.03)
