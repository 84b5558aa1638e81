"""What the seven variants have in common."""

import pytest

from arena.games import GAMES, find_seating
from arena.games.cards import spell
from arena.games.cassino import VARIANTS
from arena.games.cassino.notation import parse_move
from arena.games.errors import NotationError
from arena.games.game import Seating
from tests.support.cassino import (
    after,
    game_with,
    objection,
    position,
    round_ending_with,
    unshuffled,
)

SEVEN = [game for game in VARIANTS if game != "cassino"]
TARGETS = {
    "cassino-classic": 21,
    "cassino-royal": 21,
    "kasino-swedish": 16,
    "kasino-finnish": 16,
    "kasino-norwegian": 16,
}


@pytest.mark.parametrize("game", TARGETS)
def test_they_seat_two_to_four_or_four_as_teams(game):
    assert GAMES[game].seatings == (Seating(2), Seating(3), Seating(4), Seating(4, teams=True))
    assert find_seating(GAMES[game], 4, teams=True).sides == 2


@pytest.mark.parametrize("game", SEVEN)
def test_the_cards_left_at_the_end_go_to_the_last_side_that_captured_which_is_no_sweep(game):
    state = game_with("5S", "3D", game=game, table="5H 9D")
    state = after(state, "take 5S: 5H", *["end turn"] * state.variant.table_steps)
    end = state.lay(1, parse_move("trail 3D")).end_deal()
    assert (spell(sorted(end.piles[0])), end.piles[1]) == ("3D 5H 5S 9D", ())
    assert (end.loose, end.sweeps) == ((), ())


@pytest.mark.parametrize("game", SEVEN)
def test_they_go_to_nobody_if_no_side_captured(game):
    assert game_with("", "", game=game, table="TD").end_deal().piles == ((), ())


def test_a_sweep_is_a_capture_that_empties_the_table_with_the_rounds_last_card_too():
    state = game_with("3H", "8D", game="cassino-classic", table="5H")
    assert after(state, "trail 3H", "take 8D: 5H+3H").totals == (0, 3 + 1)


def test_a_capture_that_leaves_a_build_is_no_sweep():
    state = game_with("3S 8S", "4D KD", game="cassino-classic", table="5H 4H")
    assert after(state, "build 8 with 3S: 3S+5H", "take 4D: 4H").sweeps == ()


def test_a_game_of_several_rounds_is_scored_only_at_the_end_of_each():
    state = game_with("TS KS", "KD QD", game="cassino-classic", table="TD", totals=(20, 20))
    state = after(state, "take TS: TD")
    assert (state.to_play, state.result()) == (1, ((20, 20), (1, 1)))


def test_each_round_starts_afresh_and_the_lead_passes_to_the_next_seat():
    state = round_ending_with("TD", "", "", game="cassino-classic", sweeps=(1,), last_capturer=0)
    first = GAMES["cassino-classic"].start(Seating(3), unshuffled)
    assert (state.round, state.to_play, state.view(0).lead, state.totals) == (2, 1, 1, (6, 0, 0))
    assert state.hands == (first.hands[2], first.hands[0], first.hands[1])
    assert (state.piles, state.sweeps, state.last_capturer) == (((), (), ()), (), None)


def test_the_lead_plays_first_in_every_deal_of_its_round():
    stock = "2C 2D 3C 3D 4C 4D 5C 5D"
    state = after(game_with("9C", "", game="kasino-swedish", stock=stock, round=2), "trail 9C")
    assert (state.to_play, spell(state.hands[1])) == (1, "2C 2D 4C 4D")


@pytest.mark.parametrize(("game", "target"), TARGETS.items())
def test_the_game_ends_when_a_side_reaches_the_target(game, target):
    piles = ("AC AD AH TD", "3S 4S 5S 6S 7S")
    assert round_ending_with(*piles, game=game, totals=(target - 6, 0)).to_play == 1
    won = round_ending_with(*piles, game=game, totals=(target - 5, 0))
    assert (won.to_play, won.result().scores[0], won.result().places) == (None, target, (1, 2))


@pytest.mark.parametrize("game", TARGETS)
def test_with_the_lead_tied_at_or_past_the_target_it_goes_on(game):
    assert round_ending_with("AH 3S", "AD 4S", game=game, totals=(22, 22)).round == 2


@pytest.mark.parametrize(("totals", "places"), [((3, 5), (2, 1)), ((25, 25), (1, 1))])
def test_after_30_rounds_the_totals_decide(totals, places):
    assert round_ending_with("", "", game="cassino-classic", totals=totals, round=29).round == 30
    end = round_ending_with("", "", game="cassino-classic", totals=totals, round=30)
    assert (end.to_play, end.result()) == (None, (totals, places))


def test_sides_are_placed_by_total():
    end = round_ending_with("", "", "", game="cassino-classic", totals=(9, 21, 12))
    assert end.result().places == (3, 1, 2)


def test_a_view_tells_how_the_game_stands():
    state = game_with("5S KS", "KD QD", game="cassino-classic", table="5H", totals=(7, 4), round=2)
    assert str(after(state, "take 5S: 5H").view(1)).splitlines()[-3:] == [
        "Round 2, playing to 21; totals by side: 7 4",
        "Sweeps by: side 0",
        "Last capture: side 0",
    ]


@pytest.mark.parametrize("move", ["end turn", "build 8: 5H+3C"])
def test_only_swazi_has_turns_of_several_decisions(move):
    assert objection(move, "5H 3C", "8S") == "a turn of cassino is one card from the hand"


@pytest.mark.parametrize(
    ("game", "table", "hand", "more", "reason"),
    [
        ("kasino-swedish", "[8:5H+3C]", "8S", {}, "there are no builds in kasino-swedish"),
        ("krypkasino", "8S 8S", "8S", {}, "8S appears 3 times"),
        ("cassino-royal", "[1*:AC,AD] [14*:KC+AH]", "AS", {}, "must hold its guard"),
        ("kasino-norwegian", "[8*:5H+3C] [9*:5D+4C]", "8S 9S", {}, "one build at most"),
        ("cassino-swazi", "[8:5H+3C] [8:6D+2C]", "8S", {}, "a value has one build at most"),
        ("cassino-swazi", "", "8S", {"tops": "2C 3C 4C"}, "has 3 opponents' piles"),
        ("cassino-swazi", "", "8S", {"partners": [8]}, "the partner owns no build of 8"),
        ("cassino", "", "8S", {"tops": "2C"}, "cassino has no table steps or pile tops"),
    ],
)
def test_a_position_that_the_variant_cannot_reach_is_refused(game, table, hand, more, reason):
    with pytest.raises(NotationError, match=reason):
        position(table, hand, game, **more)
