"""What every game owes the platform, at every table, tried by seeded random play."""

from functools import cache
from random import Random

import pytest

from arena.games.errors import IllegalMoveError
from arena.match.plan import Plan
from arena.match.player import Question
from arena.wire.codec.decisions import encode_question
from arena.wire.codec.families import MAX_MOVE_BYTES, codec_for, decode_moves
from tests.support.games import FAMILIES, TABLES, names_of, random_play

pytestmark = pytest.mark.parametrize(("game", "seating"), TABLES, ids=names_of(TABLES))

POSITIONS = 1500
"""Whole games are played until there are this many, and at least two."""
SAMPLE = 150


def share(game, amount):
    """Variants run on their family's code, and are many: each gets less."""
    return amount if game.id == game.family else amount // 4


@cache
def games_of(game, seating):
    games = []
    while len(games) < 2 or sum(map(len, games)) < share(game, POSITIONS):
        games.append(list(random_play(game, seating, seed=len(games))))
    return games


def turns(game, seating):
    return [state for played in games_of(game, seating) for state, _ in played[:-1]]


def sampled_turns(game, seating):
    return Random(0).sample(turns(game, seating), share(game, SAMPLE))


def sent(game, seating, view):
    question = Question(1, 1, view, (), view.legal_moves())
    return encode_question(Plan(game, seating), question)


def objection(view, move):
    try:
        view.judge(move)
    except IllegalMoveError as error:
        return str(error)
    return None


def test_cards_are_conserved(game, seating):
    family = FAMILIES[game.family]
    for played in games_of(game, seating):
        for state, _ in played:
            assert sorted(family.everywhere(state)) == sorted(family.pack(game))


def test_there_is_always_a_legal_move_and_none_is_listed_twice(game, seating):
    for state in turns(game, seating):
        moves = state.view(state.to_play).legal_moves().moves
        assert 1 <= len(set(moves)) == len(moves) <= 256


def test_a_state_lists_what_the_view_of_the_seat_to_play_does(game, seating):
    for state in sampled_turns(game, seating):
        listed = state.view(state.to_play).legal_moves().moves
        assert list(map(str, state.moves())) == list(map(str, listed))
    assert not any(played[-1][0].moves() for played in games_of(game, seating))


def test_the_game_ends_with_a_score_and_a_place_for_each_side(game, seating):
    for played in games_of(game, seating):
        scores, places = played[-1][0].result()
        assert len(scores) == len(places) == seating.sides
        assert all(place == 1 + sum(other < place for other in places) for place in places)


def test_listed_moves_pass_the_judge_and_unlisted_ones_do_not(game, seating):
    refused = 0
    for played in games_of(game, seating):
        nearby = set()
        for state, _ in played[:-1][: share(game, 100)]:
            view = state.view(state.to_play)
            legal = view.legal_moves()
            assert all(view.judge(move) == move for move in legal.moves)
            for move in nearby - set(legal.moves) if legal.complete else ():
                assert objection(view, move), f"{move} in\n{view}"
                refused += 1
            nearby = set(legal.moves)
    assert refused


def test_notation_round_trips(game, seating):
    for state in sampled_turns(game, seating):
        for move in state.view(state.to_play).legal_moves().moves:
            for text in (str(move), str(move).lower()):
                assert game.parse_move(text) == move
                assert str(game.parse_move(text)) == str(move)


def test_views_and_moves_cross_the_wire_unchanged(game, seating):
    codec = codec_for(game)
    for state in sampled_turns(game, seating):
        view = state.view(state.to_play)
        decision = sent(game, seating, view)
        assert codec.decode_view(decision) == view
        assert str(codec.decode_view(decision)) == str(view)
        arrived = [str(codec.decode_move(move)) for move in decision.moves]
        assert arrived == list(map(str, view.legal_moves().moves))
        assert all(move.ByteSize() < MAX_MOVE_BYTES for move in decision.moves)


def test_redealing_what_a_seat_cannot_see_changes_nothing_that_it_is_sent(game, seating):
    chance, changed = Random(1), 0
    states = sampled_turns(game, seating)
    strange_moves = [state.view(state.to_play).legal_moves().moves[0] for state in states[:5]]
    for state in states:
        for seat in {state.to_play, chance.randrange(seating.seats)}:
            redealt = FAMILIES[game.family].redeal(state, seat, chance)
            changed += redealt != state
            before, after = (sent(game, seating, each.view(seat)) for each in (state, redealt))
            assert before.SerializeToString() == after.SerializeToString()
            for move in strange_moves:
                assert objection(state.view(seat), move) == objection(redealt.view(seat), move)
    assert changed > len(states) / 2


def test_a_bot_cannot_alter_the_moves_and_cards_that_other_games_share(game, seating):
    for state in sampled_turns(game, seating)[:10]:
        view = state.view(state.to_play)
        received = decode_moves(codec_for(game), sent(game, seating, view).moves)
        for move in (*state.moves(), *received):
            with pytest.raises(AttributeError):
                move.card = None
        for card in view.hand:
            with pytest.raises(AttributeError, match="its rank cannot be changed"):
                card.rank = 14
