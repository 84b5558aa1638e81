import pytest

from arena.games import GAMES
from arena.games.cards import parse_cards, spell
from arena.games.cassino.moves import Move, Verb
from arena.games.game import Seating
from tests.support.cassino import after, game_with, unshuffled

CASSINO = GAMES["cassino"]


def only_trailing(seats):
    states = [CASSINO.start(Seating(seats), unshuffled)]
    while (state := states[-1]).to_play is not None:
        states.append(state.play(Move(Verb.TRAIL, state.hands[state.to_play][0]), unshuffled))
    return states


def scores(*piles):
    state = game_with(*[""] * len(piles))
    return state._replace(piles=tuple(map(parse_cards, piles))).result().scores


def test_the_cards_go_out_in_twos_with_the_table_before_the_dealer():
    state = CASSINO.start(Seating(2), unshuffled)
    assert list(map(spell, [*state.hands, state.loose])) == [
        *("AC AD 2H 2S", "2C 2D 3H 3S", "AH AS 3C 3D")
    ]


@pytest.mark.parametrize(("seats", "deals"), [(2, 6), (3, 4), (4, 3), (5, 3), (6, 2)])
def test_deals_go_on_until_the_pack_is_gone_and_add_nothing_to_the_table(seats, deals):
    states = only_trailing(seats)
    assert len({len(state.stock) for state in states}) == deals
    assert [len(state.loose) for state in states] == list(range(4, 53))


def test_with_five_the_last_eight_cards_go_out_singly_and_empty_hands_are_skipped():
    last_deal = [state for state in only_trailing(5) if state.view(0).last_deal]
    assert last_deal[0].view(0).hand_sizes == (2, 2, 2, 1, 1)
    assert [state.to_play for state in last_deal] == [0, 1, 2, 3, 4, 0, 1, 2, None]


def test_cards_left_on_the_table_score_for_nobody():
    state = after(game_with("5S", "KD", table="5H TD AC"), "take 5S: 5H", "trail KD")
    assert (state.to_play, state.result()) == (None, ((4, 0), (1, 2)))


def test_a_sweep_scores_nothing():
    assert after(game_with("5D", "KD", table="5H"), "take 5D: 5H").result().scores == (3, 0)


def test_whoever_last_added_to_a_build_owns_it_which_frees_the_one_before():
    state = game_with("3S 8S KS", "8H 8D KD", table="5H")
    state = after(state, "build 8 with 3S: 3S+5H", "build 8 with 8H: 8H, [8:3S+5H]")
    assert state.view(1).table_text() == "[8*:3S+5H,8H]"
    assert after(state, "trail 8S").view(0).table_text() == "[8:3S+5H,8H] 8S"


def test_taking_one_build_leaves_the_others():
    state = game_with("3S 8S", "2D 8D", table="5H 6H")
    state = after(state, "build 8 with 3S: 3S+5H", "build 8 with 2D: 2D+6H", "take 8S: [8:3S+5H]")
    assert state.view(1).table_text() == "[8*:2D+6H]"


def test_partners_sit_opposite_and_pool_their_piles():
    state = game_with("5S", "KD", "6S", "QD", table="5H 6H", teams=True)
    state = after(state, "take 5S: 5H", "trail KD", "take 6S: 6H", "trail QD")
    assert list(map(spell, state.piles)) == ["5H 5S 6H 6S", ""]


def test_a_partner_need_not_guard_the_build():
    state = game_with("3S 8S", "KD KH", "8H QS", "QD QH", table="5H", teams=True)
    assert after(state, "build 8 with 3S: 3S+5H", "trail KD", "trail 8H").to_play == 3


@pytest.mark.parametrize(
    ("piles", "points"),
    [
        (("3H 4H", "5H"), (3, 0)),
        (("3S", "5H"), (1, 0)),
        (("TD", "5H"), (2, 0)),
        (("2S", "5S"), (1, 0)),
        (("AH AD", "5H AC"), (2, 1)),
    ],
    ids=["most cards", "most spades", "big cassino", "little cassino", "aces"],
)
def test_the_points(piles, points):
    assert scores(*piles) == points


def test_most_is_strictly_more_than_every_other_side_and_no_threshold():
    assert scores("3H 4H", "5H 6H", "7H") == (0, 0, 0)
    assert scores("3H 4H", "5H", "7H") == (3, 0, 0)


def test_equal_sides_share_a_place():
    state = game_with("", "", "")._replace(piles=tuple(map(parse_cards, ["AH", "5H", "AD"])))
    assert state.result().places == (1, 3, 1)
