"""Greed in Crapaud: get as near to a toad as one turn allows, and claim only the truth."""

from functools import lru_cache

from arena.games.cards import Cards
from arena.games.crapaud.moves import Move, Verb
from arena.games.crapaud.toad import points
from arena.games.crapaud.view import View

MISSING_CARD = 2.0
"""How many spare cards are as bad as one that is missing, which may be long in coming."""
LIVES_FOR_A_CARD = 0.3
"""What being one card further from a toad costs."""
BLIND_DRAW = 0.5
"""What a draw from the stock may be hoped to gain."""


def merit(view: View, move: Move) -> float:
    if move.verb.ends_turn:
        distance = _distance(view.hand_after(move))
        return -distance if move.claim == (distance == 0) else float("-inf")
    if move.verb is Verb.TAKE_NOTHING:
        return -_distance_after_discarding(view.hand)
    if move.verb is Verb.TAKE_STOCK:
        # A card that does not help uses up the turn's discard.
        return BLIND_DRAW - _distance(view.hand)
    return -_distance_after_discarding((*view.hand, move.card or view.discards[-1]))


def advantage(view: View) -> float:
    lives = [player.lives for player in view.players]
    own = lives.pop(view.seat)
    player = view.players[view.seat]
    # A hand that has only just been dealt is luck, and says nothing of the play before it.
    to_go = _distance(view.hand) if player.turns else 0
    return own - sum(lives) / len(lives) - LIVES_FOR_A_CARD * to_go


@lru_cache(maxsize=10_000)
def _distance_after_discarding(hand: Cards) -> float:
    return min(_distance(hand[:i] + hand[i + 1 :]) for i in range(len(hand) + 1))


@lru_cache(maxsize=10_000)
def _distance(hand: Cards) -> float:
    red = sorted(points(card) for card in hand if card.is_red)
    black = sorted(points(card) for card in hand if not card.is_red)
    return _colour_distance(tuple(red)) + _colour_distance(tuple(black))


@lru_cache(maxsize=10_000)
def _colour_distance(values: tuple[int, ...]) -> float:
    """The cards to shed, and the one to find, for the cheapest way to ten."""
    most_kept = {0: 0}
    for value in values:
        for total, kept in list(most_kept.items()):
            if total + value <= 10:
                most_kept[total + value] = max(most_kept.get(total + value, 0), kept + 1)
    return min(
        len(values) - kept + (MISSING_CARD if total < 10 else 0)
        for total, kept in most_kept.items()
    )
