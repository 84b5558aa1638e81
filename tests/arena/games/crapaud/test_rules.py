import pytest

from arena.games.cards import PACK, in_order, parse_cards, spell
from arena.games.crapaud.moves import parse_move
from arena.games.crapaud.state import Player, State, start
from arena.games.crapaud.toad import is_toad
from arena.games.errors import IllegalMoveError
from arena.games.game import Seating

TOAD, SUPREME_TOAD = "8H 2D 9S AC", "TH TS"
PASS = ("take nothing", "keep")
CLAIM = ("take nothing", "keep, claim")


def unshuffled(cards, round_number, reshuffle):
    return cards


def table(*hands, lives=(), face_up="KC KD KH KS", stock="QC QD QH", discards="", **rest):
    players = tuple(
        Player(lives[seat] if lives else 3, in_order(parse_cards(hand)))
        for seat, hand in enumerate(hands)
    )
    state = State(players, 1, 0, 0, *map(parse_cards, (face_up, stock, discards)))
    return state._replace(**rest)


def after(state, *moves):
    for text in moves:
        state = state.play(state.view(state.to_play).judge(parse_move(text)), unshuffled)
    return state


def moves(state):
    return list(map(str, state.view(state.to_play).legal_moves().moves))


def lives(state):
    return [player.lives for player in state.players]


@pytest.mark.parametrize("hand", ["8H 2D 9S AC", "4H KD QD JH 5S 2C QS AS", "TH TS"])
def test_a_toad_totals_ten_in_red_and_ten_in_black(hand):
    assert is_toad(parse_cards(hand))


@pytest.mark.parametrize("hand", ["TH 9S", "TH TS AC", "TH TD", ""])
def test_no_other_hand_is_a_toad(hand):
    assert not is_toad(parse_cards(hand))


@pytest.mark.parametrize("seats", range(2, 7))
def test_everyone_starts_with_three_lives_and_two_cards_and_four_lie_face_up(seats):
    state = start(Seating(seats), unshuffled)
    assert [(p.lives, len(p.hand)) for p in state.players] == [(3, 2)] * seats
    assert (len(state.face_up), len(state.stock), state.to_play) == (4, 48 - 2 * seats, 0)


def test_a_turn_begins_with_a_take():
    assert moves(table("2C 3C", "4C 5C", face_up="8S 9S", discards="7H")) == [
        *("take 8S", "take 9S", "take stock", "take discard", "take nothing")
    ]


def test_there_is_no_discard_to_take_until_one_is_made():
    assert "take discard" not in moves(table("2C 3C", "4C 5C"))


def test_a_face_up_card_is_replaced_at_once():
    assert spell(after(table("2C 3C", "4C 5C"), "take KD").face_up) == "KC QC KH KS"


def test_the_player_sees_the_card_taken_before_discarding():
    state = after(table("2C 3C", "4C 5C"), "take stock")
    assert (state.to_play, str(state.view(0).taken), state.view(1).taken) == (0, "QC", None)
    assert "discard QC" in moves(state)


def test_true_claims_are_listed_first_and_false_ones_last():
    assert moves(after(table("TH TS AC", "4C 5C"), "take nothing")) == [
        "discard AC, claim",
        *("discard AC", "discard TH", "discard TS", "keep"),
        *("discard TH, claim", "discard TS, claim", "keep, claim"),
    ]


def test_a_toad_shows_its_hand_and_sits_out_the_round():
    state = after(table(TOAD, "4C 5C", "6C 7C"), *CLAIM, "take stock", "keep", *PASS)
    assert state.view(1).players[0].known == in_order(parse_cards(TOAD))
    assert (state.to_play, state.round, lives(state)) == (1, 1, [3, 3, 3])


def test_a_toad_that_is_not_claimed_is_no_toad():
    assert not after(table(TOAD, "4C 5C"), *PASS).players[0].is_toad


def test_a_false_claim_shows_the_hand_and_costs_nothing_else():
    state = after(table("TH 9S", "4C 5C"), *CLAIM, "take stock", "keep")
    assert spell(state.view(1).players[0].known) == "9S TH"
    assert (state.to_play, lives(state)) == (0, [3, 3])


@pytest.mark.parametrize(
    ("hand", "before", "regained"), [(SUPREME_TOAD, 1, 2), (SUPREME_TOAD, 3, 3), (TOAD, 1, 1)]
)
def test_two_tens_regain_a_life_if_one_was_lost(hand, before, regained):
    assert lives(after(table(hand, "4C 5C", lives=[before, 3]), *CLAIM))[0] == regained


def test_the_last_non_toad_loses_a_life_at_once_and_it_joins_the_pot():
    state = after(table(TOAD, "4C 5C"), *CLAIM)
    assert (lives(state), state.pot, state.round) == ([3, 2], 1, 2)


def test_when_every_non_toad_passes_in_a_row_they_all_lose_a_life():
    assert lives(after(table(TOAD, "4C 5C", "6C 7C"), *CLAIM, *PASS, *PASS)) == [3, 2, 2]


@pytest.mark.parametrize(
    "turn", [("take stock", "keep"), ("take nothing", "discard 4C"), ("take KC", "discard KC")]
)
def test_a_take_or_a_discard_restarts_the_count_of_passes(turn):
    state = after(table("2C 3C", "4C 5C"), *PASS, *turn, *PASS)
    assert (state.round, state.passes) == (1, 1)


def test_a_true_claim_restarts_the_count_of_passes():
    state = after(table("2C 3C", TOAD, "6C 7C"), *PASS, *CLAIM, *PASS)
    assert (state.round, state.passes) == (1, 1)


def test_a_false_claim_does_not_restart_the_count_of_passes():
    assert lives(after(table("2C 3C", "4C 5C"), *PASS, *CLAIM)) == [2, 2]


def test_the_lead_passes_to_the_next_living_seat():
    state = after(table("2C 3C", "4C 5C", "6C 7C", lives=[3, 1, 3]), *PASS * 3)
    assert (state.round, state.to_play, state.players[1].hand) == (2, 2, ())


def test_places_follow_the_order_of_elimination_and_the_score_is_the_lives_left():
    state = table("2C 3C", "4C 5C", "6C 7C", "8C 9C", lives=[1, 3, 1, 2])
    state = after(state, *PASS * 4, *PASS * 2)
    assert state.to_play is None
    assert state.result() == ((0, 1, 0, 0), (3, 1, 3, 2))


def test_players_who_go_out_together_share_a_place_also_when_nobody_is_left():
    state = after(table("2C 3C", "4C 5C", lives=[1, 1]), *PASS * 2)
    assert (state.to_play, state.result()) == (None, ((0, 0), (1, 1)))


def test_there_is_no_hand_limit():
    state = after(start(Seating(2), unshuffled), *("take stock", "keep") * 38)
    assert [len(player.hand) for player in state.players] == [21, 21]


@pytest.mark.parametrize(("take", "face_up"), [("take stock", "KC"), ("take KC", "6H")])
def test_an_empty_stock_is_refilled_from_under_the_top_discard(take, face_up):
    state = after(table("2C", "4C", face_up="KC", stock="", discards="7H 6H 8H"), take)
    assert [spell(state.face_up), spell(state.stock), spell(state.discards)] == [
        face_up,
        "7H",
        "8H",
    ]
    assert spell(state.view(1).reshuffled) == "6H 7H"


def test_one_card_under_the_top_discard_is_enough_to_refill_the_stock():
    state = after(table("2C", "4C", stock="", discards="7H 8H"), "take stock")
    assert [spell(state.view(0).hand), spell(state.discards)] == ["2C 7H", "8H"]


def test_with_nothing_to_refill_it_the_stock_cannot_be_taken_and_a_gap_stays():
    state = table("2C 3C", "4C 5C", stock="", discards="7H")
    assert "take stock" not in moves(state)
    state = after(state, "take KC", "discard 2C", "take nothing", "discard 4C", "take KD")
    assert len(state.face_up) == 3


def test_a_round_ends_as_if_all_had_passed_after_twenty_turns_each():
    back_and_forth = ("take discard", "discard 7H")
    state = after(table("2C 3C", "4C 5C", discards="7H"), *back_and_forth * 39)
    assert lives(state) == [3, 3]
    assert lives(after(state, *back_and_forth)) == [2, 2]


def test_after_forty_rounds_the_living_are_placed_by_lives():
    state = table("2C 3C", "4C 5C", "6C 7C", lives=[2, 3, 2])
    assert after(state._replace(round=39), *PASS * 3).round == 40
    state = after(state._replace(round=40), *PASS * 3)
    assert (state.to_play, state.result()) == (None, ((1, 2, 1), (2, 1, 2)))


@pytest.mark.parametrize(
    ("turn", "known"),
    [
        (("take KC", "keep"), "KC"),
        (("take discard", "discard 2C"), "7H"),
        (("take stock", "keep"), ""),
        (("take KC", "discard KC"), ""),
    ],
)
def test_others_know_the_cards_seen_to_enter_a_hand_and_no_more(turn, known):
    state = after(table("2C 3C", "4C 5C", discards="7H"), *turn)
    assert spell(state.view(1).players[0].known) == known


def test_each_round_is_dealt_from_the_whole_pack():
    state = after(table(TOAD, "4C 5C"), *CLAIM)
    assert len(state.stock) == len(PACK) - 8


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ((), "keep", "a turn begins with a take"),
        ((), "take 8S", "the face-up cards are KC KD KH KS"),
        ((), "take discard", "there is no discard"),
        ((), "take stock, claim", "a claim goes with the discard"),
        (("take nothing",), "take stock", "now discard or keep"),
        (("take nothing",), "discard 4C", "the hand is 2C 3C"),
    ],
)
def test_an_illegal_move_is_told_why(before, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        after(table("2C 3C", "4C 5C"), *before, move)
