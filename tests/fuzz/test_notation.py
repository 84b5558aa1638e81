"""Cards, moves and positions, as people type them."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games import GAMES
from arena.games.cards import parse_cards, spell
from arena.games.cassino import VARIANTS
from arena.games.cassino.judging import judge
from arena.games.cassino.listing import legal_moves
from arena.games.cassino.position import NEW_TURN, Turn
from arena.games.cassino.puzzle import parse_position
from arena.games.errors import IllegalMoveError
from arena.wire.codec.families import codec_for
from tests.support.fuzzing import examples, or_refused, spoilt_text
from tests.support.games import random_play

WORDS = ("AS", "10♦", "KH", " 2C", "+3D", ", 7H", "[8:5H+3C]", "[0:AC,AD]", "[14*:AH,9S+5D]", "*")
VERBS = ("take ", "build 9", " with ", "stock", ", claim", "\udc80")
TABLES = ["", "5H 6D 2C", "[8*:5H+3C] 8D 6C 2D", "[7:4C+3D] [9:5D+4H,9C] AD KD", "[1*:AC,AD] 5D"]
HANDS = ["8S", "3S 8S 9S", "AS 2S 7S KS"]


@cache
def moves_in_play(game):
    played = list(random_play(game, game.seatings[0], seed=0))[:-1]
    return [(state.view(state.to_play), move) for state, move in played]


@examples(50)
@given(spoilt_text(["AS 10d, Q♥"], *WORDS, *VERBS))
def test_cards_are_refused_or_round_trip(text):
    with or_refused():
        cards = parse_cards(text)
        assert parse_cards(spell(cards)) == cards


@pytest.mark.parametrize("game", ["crapaud", "cassino-classic", "cassino-swazi"])
@examples(60)
@given(data=st.data())
def test_a_move_is_refused_or_round_trips_and_gets_a_verdict(game, data):
    game = GAMES[game]
    view, made = data.draw(st.sampled_from(moves_in_play(game)))
    text, move = data.draw(spoilt_text([str(made)], *WORDS, *VERBS)), None
    with or_refused():
        move = game.parse_move(text)
    if move is None:
        return
    codec, legal = codec_for(game), view.legal_moves()
    for again in (game.parse_move(str(move)), codec.decode_move(codec.encode_move(move))):
        assert (again, str(again)) == (move, str(move))
    try:
        judged = view.judge(move)
    except IllegalMoveError:
        return
    assert judged in legal.moves or not legal.complete


@examples(150)
@given(
    variant=st.sampled_from(list(VARIANTS.values())),
    table=st.sampled_from(TABLES) | spoilt_text(TABLES, *WORDS),
    hand=st.sampled_from(HANDS * 3) | spoilt_text(HANDS, *WORDS),
    swazi=st.fixed_dictionaries(
        {},
        optional={
            "tops": st.sampled_from(["4S", "4S AH", "4S AH 2H", "8S"]),
            "partners": st.lists(st.integers(-1, 15), max_size=2),
            "first_deal": st.booleans(),
            "turn": st.builds(Turn, st.booleans(), st.sampled_from([0, 0, 7, 8, 9, -1, 99])),
        },
    ),
)
def test_a_position_is_refused_or_has_moves_that_the_judge_accepts(variant, table, hand, swazi):
    position, more = None, swazi if variant.table_steps else {"turn": NEW_TURN}
    with or_refused():
        position = parse_position(variant, table=table, hand=hand, **more)
    if position:
        moves = legal_moves(position).moves
        assert moves
        assert all(judge(position, move) == move for move in moves)
