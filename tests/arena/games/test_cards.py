import copy
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import InputError
from arena.games import GAMES, find_game, find_seating
from arena.games.cards import PACK, parse_card, parse_cards, spell
from arena.games.errors import NotationError
from arena.v1 import cards_pb2


@pytest.mark.parametrize("text", ["TD", "10D", "td", "10d", "T♦", "10♦\ufe0f", " TD "])
def test_a_card_may_be_spelt_as_people_spell_it(text):
    assert str(parse_card(text)) == "TD"


@pytest.mark.parametrize("text", ["", "1D", "11D", "TX", "T", "DT", "TDD"])
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(NotationError, match=r"is not a card.*8S"):
        parse_card(text)


def test_the_pack_round_trips():
    assert len(set(PACK)) == 52
    assert parse_cards(spell(PACK)) == PACK


def test_a_card_is_its_number_in_the_protocol():
    assert [cards_pb2.Card.Value(f"CARD_{card}") for card in PACK] == list(PACK)


def test_a_card_survives_copying_and_formatting():
    queen = copy.deepcopy(parse_card("QH"))
    assert (queen.rank, queen.suit, queen.is_red, f"{queen:>3}") == (12, "H", True, " QH")


def test_a_misspelt_game_gets_the_nearest_name():
    with pytest.raises(InputError, match='did you mean "crapaud"'):
        find_game("crapeau")


def test_a_wrong_table_size_gets_the_right_ones():
    with pytest.raises(InputError, match="2 to 6 players, not 7"):
        find_seating(GAMES["cassino"], 7)
    with pytest.raises(InputError, match="not played in teams"):
        find_seating(GAMES["crapaud"], 4, teams=True)


WORDS = [
    *("take", "trail", "build", "with", "discard", "keep", "stock", "claim"),
    *("8", "8S", "5H", "10d", ":", ",", "+", "[", "]", "[8:", "*"),
]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@given(text=st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_is_a_move_that_round_trips_or_a_notation_error(game, text):
    move = None
    with suppress(NotationError):
        move = game.parse_move(text)
    assert move is None or game.parse_move(str(move)) == move
