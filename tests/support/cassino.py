"""Cassino positions written as text."""

from arena.games.cassino import VARIANTS
from arena.games.cassino.judging import judge
from arena.games.cassino.listing import legal_moves
from arena.games.cassino.notation import parse_move
from arena.games.cassino.puzzle import parse_position
from arena.games.errors import IllegalMoveError


def position(table, hand, game="cassino"):
    return parse_position(VARIANTS[game], table=table, hand=hand)


def moves(table, hand, game="cassino"):
    return set(map(str, legal_moves(position(table, hand, game)).moves))


def objection(move, table, hand, game="cassino"):
    """Why `move` is illegal, or None. The judge and the list must agree."""
    here, parsed = position(table, hand, game), parse_move(move)
    try:
        judge(here, parsed)
    except IllegalMoveError as error:
        return str(error)
    assert parsed in legal_moves(here).moves
    return None


def allows(move, table, hand, game="cassino"):
    return objection(move, table, hand, game) is None
