from arena_my_game import Game

from arena.plugin import Move, Seating, parse_cards
from arena.plugin.testing import check_game


def test_it_keeps_the_platforms_promises():
    check_game("my-game")


def test_a_pair_scores_a_point():
    game = Game(Seating(2))
    game.hands[0] += parse_cards("7S 2C")
    game.table += parse_cards("7D")
    assert set(game.moves()) == {"drop 7S", "drop 2C", "pair 7S 7D"}
    game.play(Move("pair 7S 7D"))
    assert (game.scores, game.table) == ([1, 0], [])
