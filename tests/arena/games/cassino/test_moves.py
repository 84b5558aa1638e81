import pytest

from arena.games.cassino.listing import legal_moves
from arena.games.cassino.notation import parse_move
from arena.games.errors import NotationError
from tests.support.cassino import allows, moves, objection, position


def test_a_picture_takes_only_one_of_its_rank():
    assert moves(table="QH QS", hand="QD") == {"trail QD", "take QD: QH", "take QD: QS"}
    assert "exactly one picture" in objection("take QD: QH, QS", table="QH QS", hand="QD")


def test_a_numeral_takes_any_number_of_groups_but_no_card_twice():
    here = {"table": "AC 2C 3C 5D 6D 8D", "hand": "8S"}
    assert allows("take 8S: 8D, 6D+2C, 5D+3C", **here)
    assert allows("take 8S: 8D, 5D+2C+AC", **here)
    assert max(len(move.table_cards) for move in legal_moves(position(**here)).moves) == 5
    assert "2C is used twice" in objection("take 8S: 8D, 6D+2C, 5D+2C+AC", **here)


def test_capturing_is_never_compulsory_and_may_be_partial():
    assert moves(table="8H 8D", hand="8S") == {
        *("trail 8S", "take 8S: 8H", "take 8S: 8D", "take 8S: 8H, 8D")
    }


def test_a_builder_must_keep_a_card_of_the_value():
    assert allows("build 8 with 3S: 3S+5H", table="5H", hand="3S 8S")
    assert "kept in hand" in objection("build 8 with 3S: 3S+5H", table="5H", hand="3S KS")
    assert "kept in hand" in objection("build 8 with 8S: 8S, 8D", table="8D", hand="8S KS")


def test_a_card_may_take_or_build_only_values_that_the_hand_holds():
    assert {move for move in moves(table="AC 2C", hand="3S 3H 6S") if "3S" in move} == {
        "trail 3S",
        "take 3S: 2C+AC",
        "build 6 with 3S: 3S+2C+AC",
        "build 3 with 3S: 3S, 2C+AC",
    }


def test_a_multiple_build_has_several_groups():
    assert allows("build 7 with 2S: 2S+5D, 3C+4C, 7D", table="3C 4C 5D 7D", hand="2S 7S")


def test_a_picture_is_not_a_zero_in_a_sum():
    here = {"table": "5H 3C KD", "hand": "8S"}
    assert moves(**here) == {"trail 8S", "take 8S: 5H+3C"}
    assert "KD is a picture" in objection("take 8S: 5H+3C+KD", **here)


def test_a_build_never_counts_in_a_sum():
    assert moves(table="[7:3C+4C] 2D", hand="9S") == {"trail 9S"}
    assert "3C is in a build" in objection("take 9S: 3C+4C+2D", table="[7:3C+4C] 2D", hand="9S")


def test_builds_and_groups_may_be_taken_together():
    assert allows("take 9S: 5D+4D, [9:6C+3C]", table="[9:6C+3C] 5D 4D", hand="9S")


def test_the_last_guard_can_only_take_its_build():
    here = {"table": "[8*:5H+3C] 8D", "hand": "8S KS"}
    assert moves(**here) == {"trail KS", "take 8S: [8*:5H+3C]", "take 8S: 8D, [8*:5H+3C]"}
    assert "last guard" in objection("trail 8S", **here)
    assert "last guard" in objection("take 8S: 8D", **here)


def test_the_last_guard_cannot_be_spent_on_another_build():
    assert "last guard" in objection("build 9 with 8S: 8S+AD", "[8*:5H+3C] AD", hand="8S 9S")


def test_one_card_guards_all_builds_of_its_value_and_must_then_take_them_all():
    assert moves(table="[8*:5H+3C] [8*:6H+2C]", hand="8S") == {"take 8S: [8*:5H+3C], [8*:6H+2C]"}


def test_a_spare_guard_is_free():
    assert allows("trail 8S", table="[8*:5H+3C]", hand="8S 8H")


@pytest.mark.parametrize(
    "move", ["build 8 with 8S: 8S, [8:5H+3C]", "build 8 with 2S: 2S+6D, 8D, [8:5H+3C]"]
)
def test_the_played_card_may_join_a_standing_build(move):
    assert allows(move, table="[8:5H+3C] 6D 8D", hand="2S 8S 8H")


def test_there_is_no_raising():
    assert moves(table="[7:3C+4C]", hand="2S 9S") == {"trail 2S", "trail 9S"}


def test_builds_of_equal_value_stand_side_by_side_and_never_merge():
    here = {"table": "[8:5H+3C] [8:7H+AC] 6D", "hand": "2S 8S"}
    assert allows("build 8 with 2S: 2S+6D", **here)
    assert "never merge" in objection("build 8 with 2S: 2S+6D, [8:5H+3C], [8:7H+AC]", **here)


def test_moves_with_the_same_cards_are_one_move_however_they_are_grouped():
    assert parse_move("take 8S: 5H+3C, 5D+3D") == parse_move("take 8S: 3D+5H, 5D+3C")
    assert parse_move("take 8S: [8:5H+3C]") == parse_move("take 8S: [8*:3C+5H]")
    assert len([m for m in moves(table="5H 3C 5D 3D", hand="8S") if m.count("+") == 2]) == 1


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("take 8S: 6D+3C", "8S cannot take 6D+3C: that group sums to 9"),
        ("take 8S: 8H+KD", "8S cannot take 8H+KD: KD is a picture, and has no value"),
        ("take 8S: [7:4C+3D]", "8S cannot take [7:4C+3D]: that build is worth 7"),
        ("take 8S: [8:4C+3D]", "[8:4C+3D] is not on the table, or is named twice"),
        ("take 8S: 8D", "8D is not on the table"),
        ("trail 9S", "9S is not in the hand, which is 2S 8S KS"),
        ("take KS: KD+3C", "KS takes exactly one picture of its own rank"),
        (
            "build 8 with KS: KS+8H",
            "a build of 8 cannot hold KS+8H: KS is a picture, and has no value",
        ),
        ("build 8 with 2S: 8H", "2S is played, so it must be in one of the groups"),
        ("build 8 with 8S: 8S", "8S alone is no build: add cards from the table"),
        ("build 11 with 8S: 8S+3C", "a build is worth 1 to 10, not 11"),
        ("build 8 with 2S: 2S+6D, 2S+2S+2S+2S", "2S is used twice: no card counts in two groups"),
    ],
)
def test_an_illegal_move_is_told_why(move, reason):
    assert objection(move, table="[7:4C+3D] 6D 3C 8H KD", hand="2S 8S KS") == reason


@pytest.mark.parametrize(
    ("table", "hand", "reason"),
    [
        ("8H", "", "the hand is empty"),
        ("8S", "8S", "8S appears 2 times"),
        ("[8:5H+2C]", "8S", "sums to 7"),
        ("[8:8H]", "8S", "at least two cards"),
        ("[8*:5H+3C]", "KS", "must hold its guard"),
        ("[8:5H+3C", "8S", "stray bracket"),
        ("[5H+3C]", "8S", "is not a build"),
        ("8H " * 400, "8S", "the limit is 1000 characters"),
    ],
)
def test_an_impossible_position_is_refused(table, hand, reason):
    with pytest.raises(NotationError, match=reason):
        position(table, hand)
