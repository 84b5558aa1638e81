from random import Random

import pytest

from arena.errors import InputError
from arena.rating.blocks import Comparison, block_of
from arena.rating.fit import fit
from arena.rating.results import COLUMNS, MAX_BOTS, MAX_BOTS_IN_A_MATCH, read_results
from arena.sheets import read_sheet, write_sheet


def results(*lines):
    data = "\n".join(["match,game,side,bot,place", *lines]).encode()
    return read_results(read_sheet(data, COLUMNS, COLUMNS))


def test_an_export_with_absent_sides_rates_as_the_ladder_did():
    chance, rows, blocks = Random(1), [], []
    bots = ["=Heron", "Heron v2", "a/b 100%", "🂡, <b>", "-1"]
    for match in range(30):
        table = [bot if chance.random() < 0.8 else None for bot in chance.sample(bots, 4)]
        points = [[0.0] * 4 for _ in table]
        for game in range(8):
            places = chance.choices([1, 2, 3], k=4)
            for side, bot in enumerate(table):
                rows += [[match, game, side, bot, places[side]]] * (bot is not None)
                for other, place in enumerate(places):
                    points[side][other] += (places[side] < place) + (places[side] == place) / 2
        blocks.append(block_of(table, points, 8))
    chance.shuffle(rows)
    exported = b"".join(write_sheet(list(COLUMNS), rows))
    read = read_results(read_sheet(exported, COLUMNS, COLUMNS))
    ours, theirs = fit(read.blocks, bots), fit(blocks, bots)
    for bot in bots:
        assert ours.rating(bot) == pytest.approx(theirs.rating(bot))


def test_rows_for_one_side_are_a_team():
    read = results("1,1,NS,b,2", "1,1,EW,c,1", "1,1,NS,a,2", "1,1,EW,d,1")
    assert read.blocks == [[Comparison(("a", "b"), ("c", "d"), 0, 1)]]
    assert read.games == dict.fromkeys("abcd", 1)


def test_a_bot_on_two_sides_of_a_game_has_played_it_once():
    assert results("1,1,0,a,1", "1,1,1,b,2", "1,1,2,b,3").games == {"a": 1, "b": 1}


@pytest.mark.parametrize("one", ["01", "1.0", '"1,00"', "1st", "1.", "+1", "\uff11"])
def test_a_number_may_be_dressed_as_a_spreadsheet_would(one):
    assert results(f"{one},{one},0,a,{one}", "1,1,1,b,10") == results("1,1,0,a,1", "1,1,1,b,2")


def test_a_name_is_the_same_however_its_accents_and_spaces_are_encoded():
    read = results("1,1,0,Zoë B,1", "1,1,1,b,2", "2,1,0,Zoe\u0308\u00a0B,1", "2,1,1,b,2")
    assert read.games == {"Zoë B": 2, "b": 2}


def test_names_that_look_alike_are_kept_apart_and_pointed_out():
    read = results("1,1,0,Ann's,1", "1,1,1,🂡,2", "2,1,0,ANN’S.,1", "2,1,1,🂢,2")
    assert len(read.games) == 4
    assert read.lookalikes() == [["Ann's", "ANN’S."]]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,1,1,,2", "line 3: the bot is empty"),
        (",,1,b,2", "line 3: the match is empty"),
        ("1,1,1,b,won", 'line 3: "won" is not a place: write 1 for the winner'),
        ("1,1,1,b,0", 'line 3: "0" is not a place'),
        ("1,1,1,b,1.5", 'line 3: "1.5" is not a place'),
        ("1,1,1,b,-2", 'line 3: "-2" is not a place'),
        ("1,1,0,a,1", 'line 3: "a" is already on this side of this game .see line 2.'),
        ("1,1,0,b,2", "line 3: this side has place 2 here and 1 on line 2"),
        ("2,1,1,b,2", "no game has two sides"),
    ],
)
def test_a_bad_row_is_named_with_its_line(row, message):
    with pytest.raises(InputError, match=message):
        results("1,1,0,a,1", row)


def test_more_bots_than_the_fit_can_hold_are_refused():
    with pytest.raises(InputError, match="more than 20,000 bots"):
        results(*(f"{bot},1,0,bot {bot},1" for bot in range(MAX_BOTS + 1)))
    with pytest.raises(InputError, match="more than 64 bots"):
        results(*(f"1,{bot},0,bot {bot},1" for bot in range(MAX_BOTS_IN_A_MATCH + 1)))
