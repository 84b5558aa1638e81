import pytest

from arena.errors import InputError
from arena.games import GAMES, find_seating
from arena.games.cards import spell
from arena.games.cassino.position import Turn
from arena.games.game import Seating
from arena.match.plan import Plan
from arena.match.record import Chooser
from arena.match.seed import Seed
from arena.match.table import Table
from tests.support.cassino import after, offered, refusal, rules_of, unshuffled
from tests.support.games import random_play

SWAZI = GAMES["cassino-swazi"]
PLAYED = Turn(card_played=True)
swazi = rules_of(SWAZI.id)


def test_it_has_royal_values():
    assert swazi.allows("take AS: KD+AC, AH", table="KD AC AH", hand="AS")


@pytest.mark.parametrize(
    ("seating", "each", "stock"),
    [(Seating(2), 12, 24), (Seating(3), 16, 0), (Seating(4, teams=True), 12, 0)],
)
def test_four_go_to_the_table_and_the_rest_is_dealt_at_once_but_for_two(seating, each, stock):
    state = SWAZI.start(seating, unshuffled)
    assert (len(state.loose), set(map(len, state.hands)), len(state.stock)) == (4, {each}, stock)


def test_two_players_get_12_each_twice():
    second = next(state for state, _ in random_play(SWAZI, Seating(2), 0) if not state.stock)
    assert list(map(len, second.hands)) == [12, 12]


def test_four_play_as_teams():
    with pytest.raises(InputError, match="4 play cassino-swazi only as two teams"):
        find_seating(SWAZI, 4)


def test_a_capture_goes_on_kings_first_and_aces_last_with_the_capturing_card_on_top():
    state = swazi.game_with("KS", "2D", table="AC 8S 5D KD QH 8C 5C", piles=["2H", ""])
    state = after(state, "take KS: QH+AC, 8S+5D, 8C+5C, KD")
    assert spell(state.view(1).piles[0]) == "2H KD QH 8C 8S 5C 5D AC KS"


def test_table_steps_come_before_or_after_the_one_hand_card():
    state = swazi.game_with("2S 8S 9S", "KD", table="5H 3C 7D")
    state = after(state, "build 8: 5H+3C", "trail 2S", "build 9: 7D+2S")
    assert (state.to_play, state.view(0).table_text()) == (0, "[8*:5H+3C] [9*:7D+2S]")
    assert "hand card is played" in refusal(state, "take 8S: [8:5H+3C]")
    assert after(state, "end turn").to_play == 1


def test_guards_are_checked_after_each_decision():
    assert "kept in hand" in swazi.objection("build 8: 5H+3C", table="5H 3C", hand="9S")
    assert "last guard" in swazi.objection("trail 8S", table="[8*:5H+3C]", hand="8S 9S")


def test_end_turn_is_legal_only_after_the_hand_card():
    assert "before a card is played" in swazi.objection("end turn", table="", hand="8S")
    assert swazi.allows("end turn", table="", hand="8S", turn=PLAYED)


def test_end_turn_is_automatic_when_nothing_else_is_legal_and_only_then():
    def is_automatic(hand, move=None):
        state = swazi.game_with(hand, "KD", table="5H")
        return after(state, *filter(None, [move])).view(0).legal_moves().automatic

    assert is_automatic("3S 9S", "trail 3S")
    assert not is_automatic("3S 8S", "trail 3S")
    assert not is_automatic("3S")


def test_the_referee_plays_it_and_others_are_shown_it_like_any_other_move():
    table, shown = (
        Table(Plan(SWAZI, Seating(2), seed=Seed.from_text("turns")), 1, stand_in=None),
        [],
    )
    for _, question in table.decisions():
        assert list(map(str, question.legal.moves)) != ["end turn"]
        shown += [played for played in question.recent if played.seat == 0 != question.view.seat]
        table.play(question.legal.moves[0], 0)
    steps = [step for step in table.record().steps if step.seat == 0]
    assert Chooser.RULES in [step.chooser for step in steps]
    assert shown == [(step.seat, step.move) for step in steps]


def test_a_table_step_makes_a_single_build_from_two_or_more_loose_cards():
    assert swazi.moves("5H 3C 8D", "8S", turn=PLAYED) == {
        *("build 8: 5H+3C", "build 8: 8D, 5H+3C", "end turn")
    }
    assert "alone is no build" in swazi.objection("build 8: 8D", "8D", "8S")
    assert "is on a pile" in swazi.objection("build 8: 5H+3C", "3C", "8S", tops="5H")


def test_a_table_step_adds_one_group_to_a_build_of_your_side():
    here = {"table": "[8:5H+3C] 8D 6D 2C", "hand": "8S", "partners": [8], "turn": PLAYED}
    assert swazi.allows("build 8: [8:5H+3C], 6D+2C", **here)
    assert "exactly one group" in swazi.objection("build 8: [8:5H+3C], 6D+2C, 8D", **here)


def test_or_to_a_loose_card_which_then_becomes_a_multiple_build():
    state = after(swazi.game_with("8S", "KD", table="8D 6D 2C"), "build 8: 8D, 6D+2C")
    assert state.view(0).table_text() == "[8*:8D,6D+2C]"
    assert "adds one group" in swazi.objection("build 8: 5H+3C, 6D+2C", "5H 3C 6D 2C", "8S")
    assert "adds one group" in swazi.objection("build 8: 8H, 6D+2C", "6D 2C", "8S", tops="8H")


@pytest.mark.parametrize("group", ["4C+5C", "4C+5H", "9H", "5H+4D"])
def test_that_group_is_loose_cards_and_the_top_cards_of_opponents_piles_or_either_alone(group):
    tops = "9H" if group == "9H" else "5H 4D"
    assert swazi.allows(f"build 9: 9C, {group}", table="9C 4C 5C", hand="9S", tops=tops)


def test_a_pile_gives_one_card_to_a_group_at_most():
    state = swazi.game_with("9S KS", "KD", table="9C 2C", piles=["", "2H 5H"])
    assert refusal(state, "build 9: 9C, 5H+2H+2C") == "2H is not the top card of an opponent's pile"


def test_your_own_sides_pile_gives_nothing():
    state = swazi.game_with("9S", "KD", table="9C", piles=["9H", ""])
    assert "not the top card of an opponent's pile" in refusal(state, "build 9: 9C, 9H")


def test_the_card_uncovered_may_serve_the_next_step():
    state = swazi.game_with("9S KS", "KD", table="9C 7C 4C", piles=["", "2H 5H"])
    assert "build 9: 9C, 5H+4C" in offered(state)
    state = after(state, "build 9: 9C, 4C+5H")
    assert "build 9: [9*:9C,4C+5H], 7C+2H" in offered(state)
    state = after(state, "build 9: [9*:9C,4C+5H], 7C+2H")
    assert (state.view(0).table_text(), state.piles) == ("[9*:9C,4C+5H,7C+2H]", ((), ()))


def test_both_steps_make_you_the_owner_so_you_need_a_guard():
    state = swazi.game_with("8S 2S", "KD", "8H 8C", "QD", table="5H 3C 8D", teams=True)
    state = after(state, "build 8: 5H+3C", "trail 2S", "end turn", "trail KD", "end turn")
    assert after(state, "build 8: [8:5H+3C], 8D").builds[0].owner == 2
    step = "build 8: [8:5H+3C], 8D"
    assert "kept in hand" in swazi.objection(step, "[8:5H+3C] 8D", "9S", partners=[8])


def facing_builds(hand, table):
    """Seat 1 is to play, and seat 0 owns `[8:5H+3C]` and `[9:5D+4D]`."""
    state = swazi.game_with("8C 9C KC", hand, table=f"5H 3C 5D 4D {table}", piles=["8H", ""])
    return after(state, "build 8: 5H+3C", "build 9: 5D+4D", "trail KC", "end turn")


def test_before_your_hand_card_you_may_add_to_an_opponents_build_which_it_must_then_take():
    state = facing_builds("8S KS", table="6D 2C")
    state = after(state, "build 8: [8:5H+3C], 8H", "build 8: [8:5H+3C,8H], 6D+2C")
    assert offered(state) == {"take 8S: [8:5H+3C,8H,6D+2C]"}
    assert "your hand card must take it" in refusal(state, "take KS: KC")
    assert "must take the build of 8" in str(state.view(1))


def test_to_one_opponents_build_only():
    state = after(facing_builds("8S 9S", table="9D"), "build 8: [8:5H+3C], 8H")
    assert "one in a turn" in refusal(state, "build 9: [9:5D+4D], 9D")


def test_and_not_after_your_hand_card():
    state = after(facing_builds("8S 2S", table=""), "trail 2S")
    assert "only before your hand card" in refusal(state, "build 8: [8:5H+3C], 8H")


def test_you_need_a_card_for_that_besides_the_guards_of_your_own_builds():
    step, table = "build 14: [14:9C+5C], 8D+6D", "[1*:AC,AD] [14:9C+5C] 8D 6D"
    assert "besides your own builds' guards" in swazi.objection(step, table, hand="AS KS")
    assert swazi.allows(step, table, hand="AS AH")


def test_the_card_that_must_take_it_cannot_become_a_guard():
    here = {"table": "[1:AC,AD] 8D 6D", "hand": "AS KS", "turn": Turn(must_take=1)}
    assert "cannot guard two values" in swazi.objection("build 14: 8D+6D", **here)


def test_the_build_does_not_count_as_yours():
    table = "[8:5H+3C] [9*:5D+4D] 8D"
    assert swazi.allows("build 8: [8:5H+3C], 8D", table, hand="8S 9S", first_deal=True)
    assert after(facing_builds("8S", ""), "build 8: [8:5H+3C], 8H").builds[-1].owner == 0


def test_the_hand_card_builds_with_no_pile_top():
    assert swazi.allows("build 9 with 4S: 4S+5C, 9D", table="5C 9D", hand="4S 9S")
    assert "is on a pile" in swazi.objection("build 9 with 4S: 4S+5H", "", "4S 9S", tops="5H")


@pytest.mark.parametrize(("build", "partners"), [("[9*:7C+2C]", []), ("[9:7C+2C]", [9])])
def test_the_hand_card_adds_to_your_sides_build_and_here_pile_tops_may_help(build, partners):
    move = f"build 9 with 4S: 4S+5H, {build}"
    assert swazi.allows(move, table=build, hand="4S 9S", tops="5H", partners=partners)


def test_the_hand_card_does_not_add_to_an_opponents_build():
    move = "build 9 with 9H: 9H, [9:7C+2C]"
    assert "may not join" in swazi.objection(move, table="[9:7C+2C]", hand="9H 9S")


def test_the_hand_card_raises_an_opponents_single_build_and_no_other():
    move, hand = "build 9 with 2S: 2S+[7:3C+4C]", "2S 7S 9S"
    assert swazi.allows(move, "[7:3C+4C]", hand)
    assert "your own build" in swazi.objection(move, "[7*:3C+4C]", hand)
    assert "your partner's build" in swazi.objection(move, "[7:3C+4C]", hand, partners=[7])
    assert "is on a pile" in swazi.objection(f"{move}, 9H", "[7:3C+4C]", hand, tops="9H")


def test_nothing_is_taken_straight_from_a_pile():
    assert swazi.moves(table="", hand="9S", tops="9H") == {"trail 9S"}
    assert "is on a pile" in swazi.objection("take 9S: 9H", "", "9S", tops="9H")


@pytest.mark.parametrize(
    "move", ["build 9: 5D+4D", "build 9 with 4S: 4S+5D", "build 9 with 4S: 4S+[5:3C+2D]"]
)
def test_there_is_one_build_of_each_value_at_most(move):
    refused = swazi.objection(move, table="[9:7C+2C] [5:3C+2D] 5D 4D", hand="4S 9S")
    assert refused == "[9:7C+2C] stands: a value has one build at most"


def test_a_take_is_complete_with_the_build_of_its_value_and_no_further_group():
    here = {"table": "[9:7C+2C] 5D 5H 4D", "hand": "9S"}
    assert {move for move in swazi.moves(**here) if move.startswith("take")} == {
        *("take 9S: 5D+4D, [9:7C+2C]", "take 9S: 5H+4D, [9:7C+2C]")
    }
    assert "must also take [9:7C+2C]" in swazi.objection("take 9S: 5D+4D", **here)
    assert "no further group" in swazi.objection("take 9S: [9:7C+2C]", **here)


def test_an_aces_take_is_complete_at_the_one_value_that_it_takes_with():
    here = {"table": "AH 9C 5D", "hand": "AS"}
    assert swazi.allows("take AS: AH", **here)
    assert swazi.allows("take AS: AH, 9C+5D", **here)
    assert "must also take AH" in swazi.objection("take AS: 9C+5D", **here)


def test_an_owner_may_trail_except_in_the_first_deal_for_two_players():
    here = {"table": "[8*:5H+3C]", "hand": "8S KS"}
    assert swazi.allows("trail KS", **here)
    assert "may not trail" in swazi.objection("trail KS", **here, first_deal=True)


def test_then_each_may_also_own_only_one_build():
    here = {"table": "[8*:5H+3C] 5D 4D", "hand": "8S 9S"}
    assert swazi.allows("build 9: 5D+4D", **here)
    assert "a second build" in swazi.objection("build 9: 5D+4D", **here, first_deal=True)


def test_one_round_is_the_game():
    assert swazi.round_ending_with("3H", "").to_play is None


@pytest.mark.parametrize(
    ("piles", "scores"),
    [
        (("3H 4H", "3S"), (2, 2)),
        (("3S", "4S"), (2, 2)),
        (("3S 3H", "4S 4H", "5S"), (2, 2, 1)),
        (("3S 4S 5S 6S 7S", "TD 2S AH AD"), (4, 2 + 1 + 2)),
    ],
)
def test_most_cards_and_most_spades_are_2_and_a_tie_gives_each_tied_side_1(piles, scores):
    assert swazi.points(*piles) == scores


def test_there_are_no_sweeps():
    state = after(swazi.game_with("5S", "KD", table="5H"), "take 5S: 5H")
    assert (state.sweeps, state.result().scores) == ((), (4, 0))


def test_a_turn_always_ends_for_every_step_uses_up_a_loose_card_or_a_piles():
    def unbuilt(state):
        return len(state.loose) + sum(map(len, state.piles))

    played = list(random_play(SWAZI, Seating(3), 1))
    steps = [i for i, (_, move) in enumerate(played[:-1]) if move.value and not move.card]
    assert steps
    assert all(unbuilt(played[i + 1][0]) < unbuilt(played[i][0]) for i in steps)
