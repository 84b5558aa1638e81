from collections import Counter
from itertools import permutations

import pytest

from arena.games.cards import PACK, spell
from arena.match.seed import Seed

ZEROS = Seed(bytes(32))


def test_the_published_vectors():
    assert ZEROS.hash == "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
    assert spell(ZEROS.shuffle_for(1)(PACK, 1, 0)[:8]) == "6D AC 3H 4C 9D TD KC 7C"
    assert spell(ZEROS.shuffle_for(2)(PACK, 3, 1)[:8]) == "JD 2C 9S AC QH 6C 3H QS"
    assert ZEROS.lineup(1, 6) == (0, 5, 2, 1, 3, 4)


def test_every_deal_round_and_reshuffle_has_its_own_stream():
    keys = [(deal, number, count) for deal in (1, 2, 11) for number in (1, 11) for count in (0, 1)]
    assert len({ZEROS.shuffle_for(deal)(PACK, *rest) for deal, *rest in keys}) == len(keys)


def test_a_shuffle_does_not_depend_on_the_order_that_the_cards_came_in():
    assert ZEROS.shuffle_for(1)(PACK[::-1], 1, 0) == ZEROS.shuffle_for(1)(PACK, 1, 0)


def test_every_order_is_equally_likely():
    counts = Counter(ZEROS.permute("abcd", str(n)) for n in range(24_000))
    chi_squared = sum((counts[order] - 1000) ** 2 / 1000 for order in permutations("abcd"))
    assert chi_squared < 49.7  # exceeded once in 1,000 with 23 degrees of freedom


def test_bytes_that_would_favour_low_numbers_are_skipped():
    # A bare remainder of 256 by 171 would give the first 85 items 66% of the picks, not 50%.
    low = sum(ZEROS.permute(range(171), str(n))[-1] < 85 for n in range(1000))
    assert 440 < low < 560


@pytest.mark.parametrize("sides", range(2, 7))
def test_in_each_rotation_everybody_plays_every_side_once(sides):
    for first in (1, 1 + sides):
        lineups = [ZEROS.lineup(first + game, sides) for game in range(sides)]
        assert all(sorted(side) == list(range(sides)) for side in zip(*lineups, strict=True))


@pytest.mark.parametrize("sides", range(3, 7))
def test_with_three_sides_or_more_the_neighbours_change_between_rotations(sides):
    lineups = [ZEROS.lineup(number, sides) for number in range(1, 241)]
    assert {lineup[(lineup.index(0) + 1) % sides] for lineup in lineups} == set(range(1, sides))


def test_a_seed_does_not_show_itself():
    assert repr(Seed.fresh()) == "Seed()"
