import numpy as np
import pytest

from arena.rating.scores import games_for, margin_after, score_interval


def test_wins_and_losses_give_the_interval_of_agresti_and_coull():
    assert score_interval(100, 45, 45) == pytest.approx((0.3563, 0.5476), abs=1e-4)


@pytest.mark.parametrize("deals", [16, 200])
@pytest.mark.parametrize(
    "chances", [(0.5, 0, 0.5), (0.1, 0, 0.9), (0.1, 0.7, 0.2), (0.6, 0.1, 0.3), (0, 0.1, 0.9)]
)
def test_it_covers_the_true_score_however_the_passes_of_a_deal_hang_together(deals, chances):
    scores = np.random.default_rng(1).choice([0, 0.5, 1], (1000, deals), p=chances)
    intervals = [score_interval(deals, row.sum(), (row**2).sum()) for row in scores]
    true = chances[1] / 2 + chances[2]
    assert np.mean([low <= true <= high for low, high in intervals]) > 0.92


def test_the_games_that_a_precision_takes():
    assert [games_for(margin) for margin in (0.1, 0.05, 0.02)] == [97, 385, 2401]
    assert margin_after(385) < 0.05 < margin_after(384)
