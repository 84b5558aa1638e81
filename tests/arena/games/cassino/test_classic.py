import pytest

from arena.games.cassino.notation import parse_move
from arena.games.errors import NotationError
from tests.support.cassino import after, objection, rules_of

classic = rules_of("cassino-classic")


def test_the_played_card_lifts_a_single_build_to_a_value_that_the_player_holds():
    assert classic.allows("build 9 with 2S: 2S+[7:3C+4C]", table="[7:3C+4C]", hand="2S 9S")
    assert "kept in hand" in classic.objection(
        "build 9 with 2S: 2S+[7:3C+4C]", "[7:3C+4C]", "2S KS"
    )
    assert "to 9, not 8" in classic.objection("build 8 with 2S: 2S+[7:3C+4C]", "[7:3C+4C]", "2S 8S")


def test_the_played_card_raises_alone():
    assert classic.moves(table="[7:3C+4C] AD", hand="AS 9S") == {
        "trail AS",
        "trail 9S",
        "take AS: AD",
    }
    with pytest.raises(NotationError, match="only the played card, alone, can raise"):
        parse_move("build 9 with AS: AS+AD+[7:3C+4C]")


def test_a_picture_raises_nothing():
    assert "has no value" in classic.objection(
        "build 9 with KS: KS+[7:3C+4C]", "[7:3C+4C]", "KS 9S"
    )


def test_anyones_build_may_be_raised_even_with_its_last_guard():
    assert classic.allows("build 8 with 4S: 4S+[4*:AC+3C]", table="[4*:AC+3C]", hand="4S 8S")


def test_a_raised_build_is_the_raisers_and_can_be_raised_again():
    state = classic.game_with("AC 3S 7S", "2S 9S", "AS TS", table="4C")
    state = after(state, "build 7 with 3S: 3S+4C", "build 9 with 2S: 2S+[7:3S+4C]")
    assert state.view(1).table_text() == "[9*:2S+3S+4C]"
    assert after(state, "build 10 with AS: AS+[9:2S+3S+4C]", "trail 7S").to_play == 1


def test_groups_of_loose_cards_of_the_new_value_may_join_it_making_it_multiple():
    state = classic.game_with("3C 7S", "2S 9S", table="4C 9D 5D 4D")
    state = after(state, "build 7 with 3C: 3C+4C", "build 9 with 2S: 2S+[7:3C+4C], 9D, 5D+4D")
    assert state.view(1).table_text() == "[9*:2S+3C+4C,9D,5D+4D]"


def test_another_build_never_joins_a_raise():
    move = "build 9 with 2S: 2S+[7:3C+4C], [9:5D+4D]"
    assert "never merge" in classic.objection(move, table="[7:3C+4C] [9:5D+4D]", hand="2S 9S")


def test_multiple_builds_never_change_value():
    move = "build 9 with 2S: 2S+[7:3C+4C,7D]"
    assert "never changes its value" in classic.objection(move, table="[7:3C+4C,7D]", hand="2S 9S")


def test_the_notation_of_a_raise():
    assert "build 9 with 2S: 2S+[7:3C+4C], 9D" in classic.moves(table="[7:3C+4C] 9D", hand="2S 9S")
    turned = parse_move("build 9 with 2s: 9d, [7:3c+4c] + 2s")
    assert str(turned) == "build 9 with 2S: 2S+[7:3C+4C], 9D"


def test_base_cassino_says_that_it_has_no_raising():
    refusal = objection("build 9 with 2S: 2S+[7:3C+4C]", "[7:3C+4C]", "2S 9S")
    assert refusal == "[7:3C+4C] keeps its value: there is no raising in cassino"


def test_an_owner_may_not_trail():
    assert classic.moves(table="[8*:5H+3C] KD", hand="8S KS") == {
        "take 8S: [8*:5H+3C]",
        "take KS: KD",
    }
    assert (
        classic.objection("trail KS", "[8*:5H+3C]", "8S KS")
        == "you own [8*:5H+3C], so you may not trail"
    )


def test_a_sweep_scores_1():
    assert classic.points("", "", sweeps=(2, 1)) == (2, 1)


def test_the_other_points_are_cassinos():
    assert classic.points("3H 4H 5H AH", "TD 2S") == (3 + 1, 2 + 1 + 1)
