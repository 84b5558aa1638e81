"""The legal moves of each half of a turn. Both depend only on what the seat can see."""

from arena.games.cards import Cards
from arena.games.crapaud.moves import (
    CLAIM,
    DISCARD,
    TAKE,
    TAKE_DISCARD,
    TAKE_NOTHING,
    TAKE_STOCK,
    Move,
)
from arena.games.crapaud.toad import spare_cards


def legal_takes(face_up: Cards, stock_size: int, discards: Cards) -> list[Move]:
    moves = [TAKE[card] for card in face_up]
    if stock_size or len(discards) > 1:
        moves.append(TAKE_STOCK)
    if discards:
        moves.append(TAKE_DISCARD)
    moves.append(TAKE_NOTHING)
    return moves


def legal_discards(hand: Cards) -> list[Move]:
    """True claims come first and false ones last, so that the first move is never foolish."""
    spare = spare_cards(hand)
    true_claims, quiet, false_claims = [], [], []
    for card in (*hand, None):
        quiet.append(DISCARD[card])
        if card in spare:
            true_claims.append(CLAIM[card])
        else:
            false_claims.append(CLAIM[card])
    return true_claims + quiet + false_claims
