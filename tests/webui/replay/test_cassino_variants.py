import pytest

from arena.games.cards import spell
from arena.games.cassino import VARIANTS
from arena.games.cassino.notation import parse_move
from arena.match.replay import positions
from tests.support.cassino import after, game_with
from tests.webui.replay.logs import moments, played
from webui.replay.cassino import Narrator
from webui.replay.frames import replay_of


def told(state, *moves):
    """The scenes of the last of `moves`."""
    before = after(state, *moves[:-1])
    move = parse_move(moves[-1])
    return list(Narrator().scenes(before, before.to_play, move, after(before, moves[-1])))


def scored(row):
    return sum(int(cell["text"].replace("−", "-")) for cell in row["cells"] if "tone" in cell)


@pytest.mark.parametrize("game", VARIANTS)
def test_the_parts_of_the_score_add_up_to_it_and_the_table_ends_on_it(game):
    replay = replay_of(played(game, 3), 1)
    *_, (_, table) = moments(replay)
    for row in replay["outcome"]["standings"]:
        assert scored(row) == row["score"]
        assert table[f"points{row['side']}"].split()[0].replace("−", "-") == str(row["score"])


def test_a_round_that_a_forfeit_cuts_short_counts_for_nothing():
    rows = replay_of(played("cassino-classic", forfeits={70: 0}), 1)["outcome"]["standings"]
    assert [scored(row) for row in rows] == [row["score"] for row in rows] != [0, 0]


def test_rounds_are_chapters_and_each_ends_with_the_running_totals():
    log = played("cassino-classic")
    shown, states = list(moments(replay_of(log, 1))), positions(log, 1)
    chapters = [frame["chapter"] for frame, _ in shown if "chapter" in frame]
    assert chapters == [f"Round {n}" for n in range(1, states[-1].round + 1)]
    frame, table = next(moment for moment in shown if moment[0].get("kind") == "round")
    first, second = states[48].totals
    assert frame["say"] == f"After round 1, {{0}} has {first} and {{1}} has {second}."
    assert (table["points0"].split()[0], table["pending0"]) == (str(first), "")
    assert scored({"cells": [column["cells"][0] for column in table["count"]]}) == first


def test_within_a_round_the_total_stands_and_the_rounds_points_are_shown_beside_it():
    state = game_with("TS KS", "KD", game="cassino-classic", table="TD", totals=(7, 0))
    (scene,) = told(state, "take TS: TD")
    assert (scene.say, scene.highlight) == ("{0} takes {TD} with {TS}. A sweep!", True)
    assert [scene.table[key] for key in ("points0", "pending0", "sweeps0")] == ["7 pts", "+7", 1]


def test_a_raise_is_told_with_both_values():
    state = game_with("3C 7S", "2S 9S", game="cassino-classic", table="4C 9D")
    (scene,) = told(state, "build 7 with 3C: 3C+4C", "build 9 with 2S: 2S+[7:3C+4C], 9D")
    assert scene.say == "{1} raises 7 to 9 with {2S}, and adds {9D}."
    assert scene.table["builds"] == [{"groups": ["2S 3C 4C", "9D"], "seat": 1, "value": 9}]


def test_the_last_cards_are_seen_to_go_to_the_last_capturer():
    state = game_with("5S", "3D", game="kasino-swedish", table="5H 9D")
    trail, clear, count, deal = told(state, "take 5S: 5H", "trail 3D")
    assert (trail.table["loose"], clear.table["loose"]) == ("9D 3D", "")
    assert clear.say == "{0} captured last, and gets the 2 cards that are left."
    assert (count.kind, deal.chapter) == ("round", "Round 2")


@pytest.mark.parametrize(
    ("game", "totals", "piles", "verdict"),
    [
        ("cassino-royal", (19, 0), ("TD", ""), "On 19, {0} wins with “Big cassino”."),
        ("cassino-royal", (19, 0), ("", "TD"), "On 19, {0} could only win with “Big cassino”."),
        ("kasino-swedish", (15, 17), ("3S", "3H"), "“Most spades” breaks the tie for {0}."),
        ("kasino-finnish", (15, 17), ("3S", "3H"), "The lead is tied."),
    ],
)
def test_what_the_totals_do_not_explain_is_said(game, totals, piles, verdict):
    state = game_with("9C", "", game=game, piles=piles, totals=totals)
    assert told(state, "trail 9C")[1].say.endswith(f". {verdict}")


def test_a_swazi_table_step_says_which_card_came_off_whose_pile():
    state = game_with("9S", "KD", game="cassino-swazi", table="9C 4C", piles=["", "2H 5H"])
    (scene,) = told(state, "build 9: 9C, 4C+5H")
    assert scene.say == (
        "{0} builds 9 on the table: {9C} and {4C} + {5H}. {5H} comes off the pile of {1}."
    )
    assert (scene.table["pile1"], scene.table["openPiles"]) == ("2H", True)


def test_a_swazi_deal_is_over_only_when_its_last_turn_is():
    state = game_with("9S", "", game="cassino-swazi", stock="2C 2D")
    assert [scene.kind for scene in told(state, "trail 9S")] == ["move"]
    end, deal = told(state, "trail 9S", "end turn")
    assert (end.brief, deal.kind) == (True, "deal")


def test_krypkasinos_pictures_are_seen_to_be_set_aside():
    state = game_with("KS", "", game="krypkasino", table="QH", stock="2C 2D")
    _, clear, deal = told(state, "trail KS")
    assert (clear.say, deal.table["aside"]) == ("{QH} and {KS} are set aside.", "QH KS")


def test_a_card_that_takes_its_twin_lies_beside_it():
    state = game_with("8D KD", "KH", game="krypkasino", table="8D", piles=["3S", ""])
    (scene,) = told(state, "take 8D: 8D")
    assert "counts double" in scene.say
    assert scene.table["capture"] == [{"groups": ["8D"], "seat": 0, "played": "8D"}]
    assert scene.table["pile0"] == spell(state.piles[0])
