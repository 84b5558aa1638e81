"""Swedish, Finnish and Norwegian Kasino."""

import pytest

from arena.games import GAMES
from arena.games.cards import PACK, parse_cards, spell, without
from arena.games.game import Seating
from tests.support.cassino import after, rules_of

swedish = rules_of("kasino-swedish")
finnish = rules_of("kasino-finnish")
norwegian = rules_of("kasino-norwegian")


def each_of(*games):
    return pytest.mark.parametrize("rules", games, ids=[rules.game for rules in games])


@each_of(swedish, finnish)
def test_there_are_no_builds(rules):
    assert rules.moves(table="5H", hand="3S 8S") == {"trail 3S", "trail 8S"}
    assert "there are no builds" in rules.objection("build 8 with 3S: 3S+5H", "5H", "3S 8S")


@each_of(swedish, finnish, norwegian)
def test_pictures_are_11_12_and_13(rules):
    assert rules.allows("take KS: QD+AC, JD+2C, KH", table="QD AC JD 2C KH", hand="KS")


def test_swedish_has_royal_values():
    assert swedish.moves(table="AH 9C 5D", hand="AS") == {
        *("take AS: AH", "take AS: 9C+5D", "take AS: AH, 9C+5D", "trail AS")
    }


@pytest.mark.parametrize(
    ("piles", "swedes", "finns", "norwegians"),
    [
        (("3S", "3H"), (2, 0), (2, 0), (1, 0)),
        (("3S 3H", "4S"), (1, 0), (2, 1), (1, 0)),
        (("TD 3S", "2S 3H"), (2, 1), (3, 2), (2, 1)),
        (("AH AD 3S", "AC 3H 4S"), (2, 1), (3, 2), (2, 1)),
    ],
    ids=["most spades", "most cards", "the cassinos", "aces"],
)
def test_the_points_for_cards(piles, swedes, finns, norwegians):
    assert swedish.points(*piles) == swedes
    assert finnish.points(*piles) == finns
    assert norwegian.points(*piles) == norwegians


@each_of(swedish, norwegian)
def test_the_last_capture_scores_1(rules):
    assert rules.points("3H", "4H 5H", last_capturer=0) == (1, 0)


@each_of(swedish, norwegian)
def test_each_sweep_scores_1_and_they_never_cancel(rules):
    assert rules.points("", "", sweeps=(3, 2)) == (3, 2)


@each_of(swedish, norwegian)
def test_of_leaders_tied_on_16_or_more_the_one_with_more_spades_in_that_round_wins(rules):
    end = rules.round_ending_with("3S 3H 4H", "4S 5S 5H", "6S 7S 8S", totals=(17, 17, 0))
    scores, places = end.result()
    assert (end.to_play, scores[:2], places) == (None, (17, 17), (2, 1, 3))


@each_of(swedish, norwegian)
def test_if_those_tie_too_play_goes_on(rules):
    assert rules.round_ending_with("3S", "4S", totals=(17, 17)).round == 2


def test_finnish_has_no_such_tie_break():
    state = finnish.round_ending_with("3H", "4S", totals=(17, 15))
    assert (state.round, state.totals) == (2, (17, 17))


@each_of(finnish, norwegian)
def test_from_the_hand_an_ace_is_14_the_little_cassino_15_and_the_big_16(rules):
    takes = {m for m in rules.moves("9C 5D 6D 7D 2C TC", "AS 2S TD") if m.startswith("take")}
    assert {"take AS: 9C+5D", "take 2S: 9C+6D", "take TD: 9C+7D"} <= takes
    assert not {"take 2S: 2C", "take TD: TC"} & takes


@each_of(finnish, norwegian)
def test_on_the_table_they_are_1_2_and_10(rules):
    assert rules.allows("take KS: TD+2S+AH", table="AH 2S TD", hand="KS")


@each_of(finnish, norwegian)
def test_so_an_ace_never_takes_a_lone_ace(rules):
    assert rules.moves(table="AH", hand="AS") == {"trail AS"}
    assert rules.objection("take AS: AH", "AH", "AS") == "AS cannot take AH: that group sums to 1"


def test_in_finnish_two_sides_tied_for_spades_get_1_each_and_more_get_nothing():
    assert finnish.points("3S", "4S", "5H") == (1, 1, 0)
    assert finnish.points("3S", "4S", "5S") == (0, 0, 0)


def test_in_finnish_each_sweep_scores_1_but_nobodys_counts_in_the_last_deal():
    def sweeps_scored(stock):
        state = finnish.game_with("5S", "KD", table="5H", stock=stock)
        return state.variant.awards[-1].score(after(state, "take 5S: 5H"))

    assert sweeps_scored(stock="2C 2D") == [1, 0]
    assert sweeps_scored(stock="") == [0, 0]


@pytest.mark.parametrize(("totals", "scores"), [((0, 9), (2 + 2, 9)), ((0, 10), (2, 10))])
def test_nor_in_a_round_that_any_side_starts_on_10_or_more(totals, scores):
    assert finnish.points("3S", "3H", sweeps=(2, 0), totals=totals) == scores


@pytest.mark.parametrize(("sweeps", "scores"), [((3, 2, 2), (1, 0, 0)), ((3, 2, 0), (3, 2, 0))])
def test_while_every_side_has_a_sweep_that_counts_each_loses_one(sweeps, scores):
    assert finnish.points("", "", "", sweeps=sweeps) == scores


def test_norwegian_builds_and_raises_up_to_16():
    assert norwegian.allows("build 16 with 9S: 9S+7D", table="7D", hand="9S TD")
    assert norwegian.allows("build 15 with 3S: 3S+[12:7D+5C]", table="[12:7D+5C]", hand="3S 2S")


def test_a_guard_counts_at_its_hand_value():
    assert norwegian.allows("build 14 with 9S: 9S+5D", table="5D", hand="9S AS")
    assert "kept in hand" in norwegian.objection("build 10 with 3S: 3S+7D", "7D", "3S TD")


def test_an_ace_or_a_cassino_dealt_to_the_table_is_shuffled_back_and_replaced():
    top = parse_cards("3C 3D AH 5C 4C 4D 3H 3S TD 6C 4H 4S")
    replacements = {1: parse_cards("2S 7C"), 2: parse_cards("8C")}

    def shuffle(cards, round_number, reshuffle):
        first = replacements.get(reshuffle, top)
        return (*first, *without(cards, *first))

    state = GAMES["kasino-norwegian"].start(Seating(2), shuffle)
    assert spell(state.loose) == "5C 6C 7C 8C"
    assert sorted([*state.stock, *state.loose, *state.hands[0], *state.hands[1]]) == list(PACK)
    assert "Shuffled back: AH 2S TD" in str(state.view(1))


@pytest.mark.parametrize("move", ["AS+7D", "2S+6D", "TD+3D", "AS+[7:3C+4C]"])
def test_played_from_the_hand_these_take_or_trail_but_never_build(move):
    card = move[:2]
    here = {"table": "7D 6D 3D [7:3C+4C]", "hand": f"{card} 8S KS"}
    value = 13 if card == "TD" else 8
    assert "never builds" in norwegian.objection(f"build {value} with {card}: {move}", **here)
    assert norwegian.allows(f"trail {card}", **here)


def test_a_norwegian_owner_may_not_trail():
    assert norwegian.moves(table="[8*:5H+3C]", hand="8S KS") == {"take 8S: [8*:5H+3C]"}


@pytest.mark.parametrize("move", ["build 9 with 4S: 4S+5D", "build 9 with 4S: 4S+[5:3D+2D]"])
def test_a_player_owns_one_build_at_most(move):
    here = {"table": "[8*:5H+3C] [5:3D+2D] 5D 4D", "hand": "4S 8S 9S"}
    assert "may not own a second build" in norwegian.objection(move, **here)
    assert norwegian.allows("build 8 with 4S: 4S+4D, [8:5H+3C]", **here)


def test_and_may_not_raise_it():
    move = "build 12 with 4S: 4S+[8:5H+3C]"
    assert "may not raise" in norwegian.objection(move, table="[8*:5H+3C]", hand="4S 8S QS")
