from collections import Counter
from itertools import islice
from random import Random

import pytest

from arena.games import GAMES
from arena.games.game import Seating
from arena.match.seed import Seed
from tests.support.games import FAMILIES, FEWER_TABLES, names_of, random_play


def samples(game, seating, seed=0, every=1, limit=200):
    """Each true state, the view of its seat to play, and a state sampled from that."""
    chance = Random(seed)
    for state, move in islice(random_play(game, seating, seed), 0, limit, every):
        if move is not None:
            view = state.view(state.to_play)
            yield state, view, game.sample(view, chance)


@pytest.mark.parametrize(("game", "seating"), FEWER_TABLES, ids=names_of(FEWER_TABLES))
def test_a_sample_gives_the_same_view_holds_every_card_and_plays_on(game, seating):
    family, chance = FAMILIES[game.family], Random(0)
    shuffle = Seed.from_text("sampling").shuffle_for(1)
    for _, view, state in samples(game, seating, every=3):
        assert (state.to_play, state.view(view.seat)) == (view.seat, view)
        for _ in range(6):
            assert Counter(family.everywhere(state)) == Counter(family.pack(game))
            if state.to_play is not None:
                moves = state.view(state.to_play).legal_moves().moves
                state = state.play(chance.choice(moves), shuffle)


@pytest.mark.parametrize("game", ["crapaud", "cassino"])
def test_any_unseen_card_may_be_in_the_other_hand(game):
    _, view, _ = next(samples(GAMES[game], Seating(2)))
    chance = Random(0)
    held = {card for _ in range(300) for card in GAMES[game].sample(view, chance).view(1).hand}
    assert len(held) == 52 - len(view.hand) - 4


@pytest.mark.parametrize("game", ["cassino", "cassino-royal", "cassino-swazi", "kasino-norwegian"])
def test_the_owner_of_a_build_holds_its_guard(game):
    guarded = [
        any(build.value in view.variant.values.in_hand[card] for card in state.hands[build.owner])
        for _, view, state in samples(GAMES[game], Seating(3))
        for build in view.builds
        if build.owner != view.seat
    ]
    assert set(guarded) == {True}


def test_cards_shuffled_back_stay_in_the_stock_until_the_next_deal():
    game = GAMES["kasino-norwegian"]
    in_stock = [
        card in state.stock
        for seed in range(10)
        for _, view, state in samples(game, Seating(4), seed, limit=16)
        for card in view.shuffled_back
    ]
    assert set(in_stock) == {True}


def test_in_crapaud_cards_seen_stay_in_their_hands_and_a_remade_stock_holds_only_discards():
    game, chance = GAMES["crapaud"], Random(0)
    shuffle = Seed.from_text("sampling").shuffle_for(1)
    state, remade = game.start(Seating(4), shuffle), 0
    while state.round == 1:
        view = state.view(state.to_play)
        guess = game.sample(view, chance)
        assert guess.view(view.seat) == view
        assert all(set(player.known) <= set(player.hand) for player in guess.players)
        if view.reshuffled:
            remade += 1
            assert set(guess.stock) <= set(view.reshuffled)
        quiet = [m for m in view.legal_moves().moves if not m.claim and m.verb != "take nothing"]
        state = state.play(chance.choice(quiet), shuffle)
    assert remade
