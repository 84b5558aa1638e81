import pytest

from arena.games import GAMES
from arena.games.cards import PACK, spell
from arena.games.game import Seating
from tests.support.cassino import after, rules_of, unshuffled
from tests.support.games import random_play

KRYPKASINO = GAMES["krypkasino"]
NEXT_DEAL = "2C 2D 3C 3D 4C 4D 5C 5D"
kryp = rules_of(KRYPKASINO.id)


def sweep_points(state):
    return state.variant.awards[-1].score(state)


def test_it_is_for_2_to_6_players_with_no_teams():
    assert KRYPKASINO.seatings == tuple(Seating(seats) for seats in range(2, 7))


def test_one_round_is_the_game_and_the_fewest_points_win():
    end = kryp.round_ending_with("TD", "", "3S")
    assert (end.to_play, end.result()) == (None, ((3, 0, 1), (3, 1, 2)))


def test_there_are_no_builds():
    assert "there are no builds" in kryp.objection("build 8 with 3S: 3S+5H", "5H", "3S 8S")


def test_pictures_are_11_12_and_13_and_an_ace_is_14_from_the_hand_and_1_on_the_table():
    assert kryp.allows("take AS: KD+AC, QD+2C, JD+3C", table="KD AC QD 2C JD 3C", hand="AS")
    assert kryp.moves(table="AH", hand="AS") == {"trail AS"}


def test_the_two_copies_of_a_card_are_interchangeable():
    view = kryp.game_with("8S 8S 2D 2D", "KH", table="5H 5H 3C KD").view(0)
    assert list(map(str, view.legal_moves().moves)) == ["take 8S: 5H+3C", "trail 2D"]


def test_both_copies_may_be_taken_but_no_third():
    assert kryp.allows("take 8S: 4H+4H, 8S", table="4H 4H 8S", hand="8S")
    assert "4H is used twice" in kryp.objection("take 8S: 4H+4H", table="4H KD", hand="8S")


def test_playing_one_copy_leaves_the_other():
    state = after(kryp.game_with("8S 8S", "KD", table="5H 5H 3C"), "take 8S: 5H+3C")
    assert (spell(state.hands[0]), spell(state.loose)) == ("8S", "5H")


@pytest.mark.parametrize(
    ("seats", "hand", "table"), [(2, 6, 4), (3, 5, 5), (4, 5, 4), (5, 4, 4), (6, 4, 8)]
)
def test_the_first_deal_depends_on_the_players_and_then_it_is_four_each(seats, hand, table):
    first = KRYPKASINO.start(Seating(seats), unshuffled)
    assert (set(map(len, first.hands)), len(first.loose)) == ({hand}, table)
    played = random_play(KRYPKASINO, Seating(seats), 0)
    deals = {len(state.stock): state for state, _ in reversed(list(played))}
    del deals[len(first.stock)]
    assert {len(hand) for state in deals.values() for hand in state.hands} == {4}


def test_a_card_that_can_take_must_but_another_may_trail():
    assert kryp.moves(table="8H KD", hand="8S 2D") == {"take 8S: 8H", "trail 2D"}
    assert kryp.objection("trail 8S", "8H KD", "8S") == "8S can take 8H, so it may not trail"


def test_it_leaves_no_further_group():
    assert "must also take 5H+3C" in kryp.objection("take 8S: 8H", "8H 5H 3C KD", "8S")


def test_it_need_not_take_the_most():
    assert kryp.moves(table="AC 2C 5D 7D KD", hand="8S") == {"take 8S: 7D+AC", "take 8S: 5D+2C+AC"}


def test_a_player_who_can_sweep_must_sweep():
    here = {"table": "5H 3C", "hand": "5S 8S 8D KS"}
    assert kryp.moves(**here) == {"take 8S: 5H+3C", "take 8D: 5H+3C"}
    assert "must sweep" in kryp.objection("take 5S: 5H", **here)
    assert "must sweep" in kryp.objection("trail KS", **here)


def test_on_ac_jc_qc_2c_tc_a_queen_must_take_all_five():
    assert kryp.moves(table="AC JC QC 2C TC", hand="QD") == {"take QD: QC, JC+AC, TC+2C"}


def test_a_sweep_is_compulsory_though_another_grouping_leaves_no_further_group():
    here = {"table": "5C 5D 5H AC AD AH 2C 2D 2H", "hand": "8S"}
    assert kryp.allows("take 8S: 5C+AC+2C, 5D+AD+2D, 5H+AH+2H", **here)
    assert "must sweep" in kryp.objection("take 8S: 5C+AC+AD+AH", **here)


def test_after_each_deal_the_pictures_on_the_table_are_set_aside_which_is_no_sweep():
    state = after(kryp.game_with("KS", "JD", table="QH", stock=NEXT_DEAL), "trail KS", "trail JD")
    assert (state.loose, spell(state.view(0).set_aside), state.sweeps) == ((), "QH KS JD", ())


def test_they_go_with_the_last_cards_to_the_last_capturer():
    state = kryp.game_with("5D", "2H", table="5H 9S", set_aside=PACK[-1:])
    end = after(state, "take 5D: 5H", "trail 2H")
    assert (spell(sorted(end.piles[0])), end.result().scores) == ("2H 5D 5H 9S KS", (2, 0))


@pytest.mark.parametrize(
    ("pile", "penalty"), [("TD", 3), ("2S", 2), ("AS", 2), ("AH", 1), ("KS", 1), ("KH TC", 0)]
)
def test_the_penalties(pile, penalty):
    assert kryp.points(pile, "") == (penalty, 0)


def test_they_are_42_in_all():
    assert kryp.points(spell(PACK * 2), "") == (42, 0)


def test_a_sweep_is_plus_5_to_the_taker_and_minus_5_to_whoever_played_the_card_before():
    state = after(kryp.game_with("3C", "8D", "KD", table="5H"), "trail 3C", "take 8D: 5H+3C")
    assert state.result().scores == (-5, 5, 0)


def test_the_card_before_may_be_the_last_of_the_deal_before():
    state = after(kryp.game_with("KS", "2H", stock=NEXT_DEAL), "trail KS", "trail 2H")
    assert sweep_points(after(state, "take 2C: 2H")) == [5, -5]


@pytest.mark.parametrize(("card", "scores"), [("8D", (-10, 10)), ("8H", (-5, 5))])
def test_it_is_10_if_the_table_was_one_card_of_the_same_rank_and_suit(card, scores):
    state = after(kryp.game_with("8D KD", card), "trail 8D", f"take {card}: 8D")
    assert state.result().scores == scores


def test_on_the_first_play_of_the_round_nobody_gains_the_minus():
    assert after(kryp.game_with("8D", "KD", table="5H 3C"), "take 8D: 5H+3C").result().scores == (
        5,
        0,
    )
