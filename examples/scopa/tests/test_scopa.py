from arena_scopa import Scopa
from arena_scopa.scoring import contests_won, primiera

from arena.plugin import Move, Seating, parse_cards
from arena.plugin.testing import check_game


def position(hand, table, other_hand="KC"):
    game = Scopa(Seating(2))
    game.hands = [list(parse_cards(hand)), list(parse_cards(other_hand))]
    game.table = list(parse_cards(table))
    return game


def test_it_keeps_the_platforms_promises():
    check_game("scopa", games=2)


def test_a_card_takes_its_equal_and_then_no_sum():
    assert list(position("7S", table="7C 3H 4D").moves()) == ["take 7S: 7C"]


def test_a_card_that_can_take_may_not_trail():
    moves = position("JS 2C", table="5C 3H 4D AS").moves()
    assert set(moves) == {"take JS: AS 3H 4D", "take JS: 3H 5C", "trail 2C"}


def test_clearing_the_table_is_a_scopa():
    game = position("7S", table="3H 4D")
    game.play(Move("take 7S: 3H 4D"))
    assert game.scores == [1, 0]


def test_the_last_card_of_a_round_makes_no_scopa():
    game = position("5S", table="5H", other_hand="")
    game.play(Move("take 5S: 5H"))
    assert (game.scores, game.round) == ([1, 0], 2), "one point, for the cards"


def test_a_primiera_needs_all_four_suits():
    assert primiera(parse_cards("7C 6C 7D AH KS")) == 21 + 21 + 16 + 10
    assert primiera(parse_cards("7C 7D 7H")) == 0


def test_a_tie_scores_for_nobody():
    piles = [parse_cards("7D 2C"), parse_cards("3D 2S")]
    assert [list(contests_won(piles, side)) for side in (0, 1)] == [["the settebello"], []]
