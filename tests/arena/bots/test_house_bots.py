from random import Random

import pytest

from arena.bots.greedy import stand_in
from arena.games import GAMES
from arena.games.cassino import VARIANTS
from arena.games.game import Seating
from arena.match.seed import Seed

GAMES_PLAYED = 60


def greedys_score(game, number):
    chance, shuffle = Random(number), Seed.from_text("house").shuffle_for(number)
    state, greedy_seat = game.start(Seating(2), shuffle), number % 2
    while state.to_play is not None:
        view = state.view(state.to_play)
        moves = view.legal_moves().moves
        move = stand_in(view, moves, chance) if view.seat == greedy_seat else chance.choice(moves)
        state = state.play(move, shuffle)
    places = state.result().places
    return 0.5 if places == (1, 1) else places[greedy_seat] == 1


@pytest.mark.parametrize("game", ["crapaud", "cassino"])
def test_greedy_beats_random(game):
    score = sum(greedys_score(GAMES[game], number) for number in range(GAMES_PLAYED))
    assert score / GAMES_PLAYED >= 0.85


@pytest.mark.parametrize("game", [game for game in VARIANTS if game != "cassino"])
def test_greedy_beats_random_in_each_variant(game):
    games = GAMES_PLAYED if game == "krypkasino" else 12
    assert sum(greedys_score(GAMES[game], number) for number in range(games)) / games >= 0.75
