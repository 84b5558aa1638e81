import pytest

from tests.support.cassino import rules_of

royal = rules_of("cassino-royal")


@pytest.mark.parametrize("move", ["take JS: JD, 6D+5C", "take KS: QD+AC, JD+2C, KD, KH"])
def test_pictures_are_11_12_and_13_and_sum_and_take_like_numerals(move):
    assert royal.allows(move, table="6D 5C JD QD AC 2C KD KH", hand="JS KS")


def test_builds_go_up_to_14():
    assert royal.allows("build 14 with QS: QS+2D", table="2D", hand="QS AS")
    assert "1 to 14, not 15" in royal.objection("build 15 with KS: KS+2D", "2D", "KS AS")


def test_a_played_ace_takes_as_1_or_as_14_one_or_the_other():
    assert royal.moves(table="[1:AC,AD] 9C 5D", hand="AS") == {
        *("take AS: [1:AC,AD]", "take AS: 9C+5D", "trail AS")
    }
    assert royal.objection("take AS: 9C+5D, [1:AC,AD]", "[1:AC,AD] 9C 5D", "AS") == (
        "as 1, AS cannot take 9C+5D: that group sums to 14; "
        "as 14, AS cannot take [1:AC,AD]: that build is worth 1"
    )


def test_an_ace_raises_by_1():
    assert royal.allows("build 8 with AS: AS+[7:3C+4C]", table="[7:3C+4C]", hand="AS 8S")


def test_an_ace_is_1_inside_a_sum_and_may_be_14_when_it_is_a_group_by_itself():
    assert royal.allows("take AS: KD+AC, AH", table="KD AC AH", hand="AS")
    assert royal.allows("build 14 with AS: AS, 9C+5D", table="9C 5D", hand="AS AH")


def test_taking_a_lone_ace_is_one_move_at_either_value():
    assert royal.moves(table="AH", hand="AS") == {"take AS: AH"}


def test_one_ace_cannot_guard_both_a_1_build_and_a_14_build():
    move, table = "build 14 with 9S: 9S+5D", "[1*:AC,AD] 5D"
    assert "one card cannot guard two values" in royal.objection(move, table, hand="AS 9S")
    assert royal.allows(move, table, hand="AS AH 9S")


def test_two_aces_that_guard_a_1_and_a_14_can_each_only_take_one_of_them():
    assert royal.moves(table="[1*:AC,AD] [14*:9S+5D] 8C 6C", hand="AS AH") == {
        f"take {ace}: {taken}"
        for ace in ("AS", "AH")
        for taken in ("[1*:AC,AD]", "[14*:9S+5D]", "8C+6C, [14*:9S+5D]")
    }


def test_a_card_whose_rank_lies_loose_may_not_be_trailed():
    assert "of its own rank, lies loose" in royal.objection("trail 8S", table="8D", hand="8S")
    assert royal.allows("trail 8S", table="[8:8D,5H+3C] 6D 2C", hand="8S")


def test_such_a_card_may_build():
    assert royal.allows("build 10 with 8S: 8S+2C", table="8D 2C", hand="8S TS")


def test_when_it_takes_it_takes_every_loose_card_of_its_rank():
    here = {"table": "8D 8H 5H 3C", "hand": "8S"}
    assert royal.moves(**here) == {"take 8S: 8D, 8H", "take 8S: 8D, 8H, 5H+3C"}
    assert "must also take 8H" in royal.objection("take 8S: 8D, 5H+3C", **here)


def test_those_cards_may_be_alone_or_inside_sums():
    assert royal.moves(table="AH KD", hand="AS") == {"take AS: AH", "take AS: KD+AH"}


def test_you_may_not_raise_your_own_build():
    refusal = royal.objection("build 9 with 2S: 2S+[7:3C+4C]", "[7*:3C+4C]", "2S 7S 9S")
    assert refusal == "[7*:3C+4C] is your own build, which you may not raise"


def test_you_may_raise_your_partners():
    assert royal.allows("build 9 with 2S: 2S+[7:3C+4C]", "[7:3C+4C]", "2S 9S", partners=[7])


def test_an_owner_may_not_trail():
    assert "may not trail" in royal.objection("trail KS", table="[8*:5H+3C]", hand="8S KS")


@pytest.mark.parametrize(
    ("sweeps", "scores"), [((3, 1), (2, 0)), ((2, 2), (0, 0)), ((1, 4, 2), (0, 2, 0))]
)
def test_each_side_scores_its_sweeps_less_the_highest_count_among_the_others(sweeps, scores):
    assert royal.points(*[""] * len(sweeps), sweeps=sweeps) == scores


@pytest.mark.parametrize("total", [18, 19, 20])
def test_a_side_that_starts_a_round_on_18_19_or_20_scores_nothing_in_it(total):
    state = royal.round_ending_with("AH AD AC", "3S 4S 5S 6S", totals=(total, 0), sweeps=(2, 0))
    assert (state.round, state.totals) == (2, (total, 4))


def test_its_sweeps_still_cancel_others():
    assert royal.points("", "", totals=(18, 0), sweeps=(2, 3)) == (18, 1)


@pytest.mark.parametrize(
    ("total", "pile"), [(18, "3H 4H 5H 6H 7H"), (19, "TD"), (20, "3S 4S")], ids=str
)
def test_it_wins_by_most_cards_the_big_cassino_or_most_spades_whatever_the_others_score(
    total, pile
):
    end = royal.round_ending_with(pile, "AC AD AH AS", totals=(total, 17))
    scores, places = end.result()
    assert (end.to_play, places, scores[0]) == (None, (1, 2), total)
    assert scores[1] >= 21


def test_each_total_wins_only_by_its_own_feat():
    assert royal.round_ending_with("3S TD", "3H 4H 5H", totals=(18, 0)).round == 2


def test_if_several_do_it_is_cards_then_spades_then_the_big_cassino():
    piles = ("TD", "3S", "3H 4H")
    assert royal.round_ending_with(*piles, totals=(19, 20, 18)).result().places == (3, 2, 1)
    assert royal.round_ending_with(*piles, totals=(19, 20, 0)).result().places == (2, 1, 3)
