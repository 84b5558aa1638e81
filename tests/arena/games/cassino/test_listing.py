"""The quick lister beside a slow one that is plainly right, and on very full tables."""

import sys
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from arena.games import GAMES
from arena.games.cards import PACK, parse_cards, spell, without
from arena.games.cassino import VARIANTS
from arena.games.cassino.judging import judge
from arena.games.cassino.listing import legal_moves, moves_in_any_variant
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.position import Turn
from arena.games.errors import IllegalMoveError
from arena.games.game import Seating
from arena.match.seed import Seed
from tests.support.cassino import position
from tests.support.games import random_play
from tests.support.slow_cassino import SlowLister, subsets

COMPARED = 300
LONG = 500_000
"""Function calls: about a tenth of a second's worth, and the same count on any machine."""


@contextmanager
def at_most(calls):
    def count(frame, event, argument):
        nonlocal calls
        calls -= event in ("call", "c_call")

    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(None)
    assert calls >= 0


def small_positions(game):
    """From the first round of seeded games, at each table size in turn."""
    for seed in range(1000):
        for state, move in random_play(game, game.seatings[seed % len(game.seatings)], seed):
            if state.round > 1:
                break
            if move and len(state.loose) <= 7:
                yield state.view(state.to_play)


def identity(move):
    return move.verb, move.card, move.value, move.table_cards


def assert_agrees_with_the_slow_lister(here):
    legal, slow = legal_moves(here), SlowLister(here).moves()
    listed = Counter(map(identity, legal.moves))
    assert legal.complete == (len(slow) <= 256), here
    assert listed == Counter(slow) if legal.complete else listed < Counter(slow), here


@pytest.mark.parametrize("game", VARIANTS)
def test_the_lister_agrees_with_the_slow_one(game):
    views = list(islice(small_positions(GAMES[game]), COMPARED))
    for view in views:
        assert_agrees_with_the_slow_lister(view)
    with_builds = sum(bool(view.builds) for view in views)
    assert with_builds > COMPARED / 8 or VARIANTS[game].building is None


@pytest.mark.parametrize("game", VARIANTS)
def test_the_lister_agrees_with_the_slow_one_on_tables_of_aces_and_low_cards(game):
    chance = Random(game)
    cards = [card for card in VARIANTS[game].cards if card.rank in (1, 2, 3, 4, 6, 10, 13)]
    for _ in range(12):
        dealt = chance.sample(cards, 11)
        assert_agrees_with_the_slow_lister(position(spell(dealt[4:]), spell(dealt[:4]), game))


def test_the_quick_way_for_plain_cassino_lists_the_same_moves_in_the_same_order():
    game = GAMES["cassino"]
    states = [s for seed in range(60) for s, move in random_play(game, Seating(2), seed) if move]
    unguarded = replace(position("[8*:5H+3C] 4D", "8S"), hand=parse_cards("4S 9S"))
    for here in [unguarded, *(state.view(state.to_play) for state in states)]:
        assert repr(legal_moves(here)) == repr(moves_in_any_variant(here)), here
    assert [variant.id for variant in VARIANTS.values() if variant.is_plain] == ["cassino"]


def attempts(here, chance):
    """Moves that add up, whether or not the player may make them."""
    cards = here.loose + here.pile_tops
    names = [build.named_by(here.seat) for build in here.builds]
    groups = {value: [] for value in range(1, 17)}
    for group in subsets(cards)[1:]:
        groups.get(sum(card.rank for card in group), []).append(group)
    groups[14] += [(card,) for card in cards if card.rank == 1]
    for card in here.hand:
        yield Move(Verb.TRAIL, card)
        yield from (Move(Verb.BUILD, card, (), (), n.value + card.rank, n) for n in names)
    for value, found in groups.items():
        some = tuple(chance.sample(found, min(len(found), chance.randrange(3))))
        for builds in subsets([name for name in names if name.value == value]):
            yield Move(Verb.BUILD, None, some, builds, value)
            for card in here.hand:
                yield Move(Verb.TAKE, card, some, builds)
                for partners in [(), *groups.get(value - card.rank, [])[-1:]]:
                    yield Move(Verb.BUILD, card, ((card, *partners), *some), builds, value)


@pytest.mark.parametrize("game", VARIANTS)
def test_the_judge_accepts_nothing_that_the_slow_lister_refuses(game):
    chance, accepted = Random(game), 0
    for view in islice(small_positions(GAMES[game]), 0, 240, 4):
        slow = SlowLister(view).moves()
        for move in attempts(view, chance):
            try:
                judge(view, move)
            except IllegalMoveError:
                continue
            assert identity(move) in slow, f"{move} in\n{view}"
            accepted += 1
    assert accepted > 100


@pytest.mark.parametrize("game", VARIANTS)
def test_two_bots_that_only_trail_finish_the_game_and_no_listing_takes_long(game):
    shuffle = Seed.from_text("trail").shuffle_for(1)
    state, rounds = GAMES[game].start(Seating(2), shuffle), set()
    while state.to_play is not None:
        view = state.view(state.to_play)
        rounds.add(state.round)
        # Later rounds are like the first, and listing them all would take seconds.
        if state.round == 1 or not (move := first_trail(view)):
            with at_most(LONG):
                move = view.judge(view.legal_moves().moves[-1])
        state = state.play(move, shuffle)
    assert 1 <= len(rounds) <= 30
    assert 1 in state.result().places


def first_trail(view):
    for card in view.hand:
        try:
            return view.judge(Move(Verb.TRAIL, card))
        except IllegalMoveError:
            continue
    return None


@pytest.mark.parametrize("size", [29, 40])
@pytest.mark.parametrize("game", VARIANTS)
def test_the_fullest_tables_are_listed_and_checked_quickly(game, size):
    variant = VARIANTS[game]
    cards = Random(size).sample(variant.cards, size * variant.packs + 12)
    held = 12 if variant.table_steps else 4
    here = position(spell(cards[12:]), spell(cards[:held]), game)
    with at_most(LONG):
        legal = legal_moves(here)
    assert 1 <= len(set(legal.moves)) == len(legal.moves) <= 256
    with at_most(4 * LONG):
        assert all(judge(here, move) == move for move in legal.moves)


@pytest.mark.parametrize("game", ["cassino-royal", "cassino-swazi", "kasino-finnish"])
def test_a_short_list_has_every_legal_trail_and_a_take_for_each_card_in_any_variant(game):
    table = spell(card for card in PACK if 2 <= card.rank <= 9 and card.suit != "S")
    here = position(table, "AS 9S QS KS", game)
    legal = legal_moves(here)
    trails = [str(move.card) for move in legal.moves if move.verb is Verb.TRAIL]
    assert not legal.complete
    assert trails == (["AS", "QS", "KS"] if game == "cassino-royal" else ["AS", "9S", "QS", "KS"])
    for card, value in zip(here.hand, [14, 9, 12, 13], strict=True):
        takes = [move for move in legal.moves if move.card == card and move.verb is Verb.TAKE]
        assert any(not can_make(value, without(here.loose, *t.loose_cards)) for t in takes)


def test_a_short_list_of_table_steps_still_offers_to_end_the_turn():
    table = spell(card for card in PACK if card.rank < 10)
    legal = legal_moves(position(table, "QS KS", "cassino-swazi", turn=Turn(card_played=True)))
    assert (legal.complete, legal.automatic, str(legal.moves[-1])) == (False, False, "end turn")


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
