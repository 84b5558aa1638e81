"""Cassino positions and games written as text."""

from functools import partial
from types import SimpleNamespace

from arena.games import GAMES
from arena.games.cards import in_order, parse_cards
from arena.games.cassino import VARIANTS
from arena.games.cassino.judging import judge
from arena.games.cassino.listing import legal_moves
from arena.games.cassino.notation import parse_move
from arena.games.cassino.puzzle import parse_position
from arena.games.cassino.scoring import Sweep
from arena.games.errors import IllegalMoveError
from arena.games.game import Seating


def position(table, hand, game="cassino", **more):
    return parse_position(VARIANTS[game], table=table, hand=hand, **more)


def moves(table, hand, game="cassino", **more):
    return set(map(str, legal_moves(position(table, hand, game, **more)).moves))


def objection(move, table, hand, game="cassino", **more):
    """Why `move` is illegal, or None. The judge and the list must agree."""
    here, parsed = position(table, hand, game, **more), parse_move(move)
    try:
        judge(here, parsed)
    except IllegalMoveError as error:
        return str(error)
    assert parsed in legal_moves(here).moves
    return None


def allows(move, table, hand, game="cassino", **more):
    return objection(move, table, hand, game, **more) is None


def unshuffled(cards, round_number, reshuffle):
    return cards


def game_with(*hands, game="cassino", table="", piles=None, stock="", teams=False, **fields):
    """A game in which seat 0 is to play. With no stock, the round ends when the hands do."""
    state = GAMES[game].start(Seating(len(hands), teams), unshuffled)
    return state._replace(
        hands=tuple(in_order(parse_cards(hand)) for hand in hands),
        loose=parse_cards(table),
        piles=tuple(map(parse_cards, piles)) if piles else state.piles,
        stock=parse_cards(stock),
        **fields,
    )


def after(state, *moves):
    for text in moves:
        state = state.play(state.view(state.to_play).judge(parse_move(text)), unshuffled)
    return state


def offered(state):
    return set(map(str, state.view(state.to_play).legal_moves().moves))


def refusal(state, move):
    """Why `move` is illegal in a game, or None."""
    try:
        after(state, move)
    except IllegalMoveError as error:
        return str(error)
    return None


def round_ending_with(*piles, game, sweeps=(), **fields):
    """What follows a round in which the sides won `piles`, and each so many sweeps."""
    made = tuple(Sweep(side, None) for side, count in enumerate(sweeps) for _ in range(count))
    hands = ["9C", *[""] * (len(piles) - 1)]
    state = game_with(*hands, game=game, piles=piles, sweeps=made, **fields)
    idle = ["trail 9C", *["end turn"] * VARIANTS[game].table_steps]
    return after(state, *idle)


def points(*piles, game, **fields):
    """Each side's total after such a round."""
    return round_ending_with(*piles, game=game, **fields).result().scores


def rules_of(game):
    """The helpers above, for one variant."""
    helpers = (moves, objection, allows, game_with, round_ending_with, points)
    return SimpleNamespace(game=game, **{f.__name__: partial(f, game=game) for f in helpers})
