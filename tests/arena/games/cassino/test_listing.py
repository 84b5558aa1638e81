"""The quick lister beside a slow one that is plainly right, and on very full tables."""

from itertools import combinations
from random import Random

import pytest

from arena.games import GAMES
from arena.games.cards import PACK, in_order, spell, without
from arena.games.cassino.judging import judge
from arena.games.cassino.listing import legal_moves
from arena.games.cassino.moves import Move, Verb
from arena.games.game import Seating
from tests.support.cassino import position
from tests.support.games import random_play


def subsets(items):
    return [chosen for size in range(len(items) + 1) for chosen in combinations(items, size)]


def splits_into_groups(cards, value):
    if any(card.is_picture for card in cards):
        return False
    return not cards or any(
        splits_into_groups(without(cards[1:], *others), value)
        for others in subsets(cards[1:])
        if cards[0].rank + sum(card.rank for card in others) == value
    )


def slow_moves(here):
    """Try every card with every part of the table, and keep what the rules allow."""
    for card in here.hand:
        kept = {other.rank for other in without(here.hand, card) if not other.is_picture}
        for builds in subsets(here.builds):
            left = [build for build in here.builds if build not in builds]
            if any(build.owner == here.seat and build.value not in kept for build in left):
                continue
            for loose in subsets(here.loose):
                cards = in_order([*loose, *(c for build in builds for c in build.cards)])
                for verb, value in slow_verbs(card, loose, builds, kept):
                    yield verb, card, value, cards


def slow_verbs(card, loose, builds, kept):
    def all_worth(value, cards):
        return all(b.value == value for b in builds) and splits_into_groups(cards, value)

    if not loose and not builds:
        return [("trail", 0)]
    if card.is_picture:
        return [("take", 0)] * (not builds and [other.rank for other in loose] == [card.rank])
    takes = [("take", 0)] * all_worth(card.rank, loose)
    return takes + [("build", v) for v in kept if len(builds) < 2 and all_worth(v, (card, *loose))]


def test_the_lister_agrees_with_the_slow_one():
    compared = with_builds = 0
    for seed in range(25):
        for state, move in random_play(GAMES["cassino"], Seating(2 + seed % 3), seed):
            if move and len(state.loose) <= 8:
                view = state.view(state.to_play)
                listed = [
                    (m.verb, m.card, m.value, m.table_cards) for m in view.legal_moves().moves
                ]
                assert sorted(listed) == sorted(slow_moves(view)), view
                compared += 1
                with_builds += bool(state.builds)
    assert compared > 800
    assert with_builds > 200


def full_table(seed, size):
    cards = Random(seed).sample(PACK, size + 4)
    return position(spell(cards[4:]), spell(cards[:4]))


@pytest.mark.parametrize("size", [29, 40, 48])
@pytest.mark.parametrize("seed", range(4))
def test_a_very_full_table_gets_a_short_list_with_every_trail_and_an_exhaustive_take(seed, size):
    here = full_table(seed, size)
    legal = legal_moves(here)
    assert not legal.complete
    assert len(set(legal.moves)) == len(legal.moves) == 256
    assert all(judge(here, move) == move for move in legal.moves)
    for card in here.hand:
        assert Move(Verb.TRAIL, card) in legal.moves
        takes = [move for move in legal.moves if move.card == card and move.verb is Verb.TAKE]
        if takes and not card.is_picture:
            assert any(not can_make(card.rank, without(here.loose, *t.loose_cards)) for t in takes)


def can_make(value, cards):
    sums = {0}
    for card in cards:
        sums |= {total + card.rank for total in sums if not card.is_picture}
    return value in sums


def test_the_list_is_complete_up_to_exactly_256_moves():
    eight_groups = "[8:7C+AC] [8:6C+2C] [8:5C+3C] [8:7D+AD] [8:6D+2D] 8C 8D 8H"
    exactly = legal_moves(position(eight_groups, "8S"))
    one_more = legal_moves(position(eight_groups, "8S KS"))
    assert (len(exactly.moves), exactly.complete) == (256, True)
    assert (len(one_more.moves), one_more.complete) == (256, False)


def test_a_legal_move_is_accepted_though_it_is_not_listed():
    here = position(spell(card for card in PACK if card.rank < 10), "TS")
    move = GAMES["cassino"].parse_move("take TS: AC+AD+AH+AS+2C+2D+2H, 5C+5D")
    assert move not in legal_moves(here).moves
    assert judge(here, move) == move
