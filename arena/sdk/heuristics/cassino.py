"""Greed in Cassino: capture the most worth, else build towards it, else give the least away."""

from collections import Counter
from functools import cache, lru_cache
from itertools import chain

from arena.games.cards import PACK, Card, without
from arena.games.cassino.complete import sweeping_selection
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.scoring import ForCards, LastCapture, Majority, Sweeps
from arena.games.cassino.variant import Variant
from arena.games.cassino.view import View

BUILD_SURVIVES = 0.4
"""A rough chance that its owner is the one who takes a build."""
TRAP = 8
"""The worth of making the next player sweep, where that is a penalty."""
RISK_FOR_EACH_PIP = 0.12
"""There, the higher a card in the hand, the more tables it will be made to take."""
MAJORITY_WEIGHT = 2.0
"""A close majority turns on a few cards, so each counts for more than its share."""
BEFORE_ANY_CAPTURE = 100
"""A card from an opponent's pile costs no turn, and the capture can still follow."""


def merit(view: View, move: Move) -> float:
    if move.card is None:
        return _step_merit(view, move)
    gain = _gain(view, move, move.card)
    return gain + _caution(view, move, move.card) if view.variant.duties.sweep_when_able else gain


def advantage(view: View) -> float:
    variant = view.variant
    is_counted = view.last_deal and not any(view.hand_sizes)
    points: list[float] = list(view.totals)
    for award in variant.awards:
        if isinstance(award, Majority) and not is_counted:
            earned = [MAJORITY_WEIGHT * _share(award) * count for count in award.counts(view)]
        elif isinstance(award, LastCapture) and not is_counted:
            continue
        else:
            earned = list(variant.goal.points(award, view))
        points = [so_far + more for so_far, more in zip(points, earned, strict=True)]
    own = points.pop(view.seating.side_of(view.seat))
    return _sign(variant) * (own - sum(points) / len(points))


def _step_merit(view: View, move: Move) -> float:
    worth = _worths(view.variant)
    if stolen := [card for card in view.pile_tops if card in move.loose_cards]:
        return BEFORE_ANY_CAPTURE + sum(worth[card] for card in stolen)
    return 0 if move.verb is Verb.END_TURN else -BEFORE_ANY_CAPTURE


def _caution(view: View, move: Move, played: Card) -> float:
    """Where sweeps are a compulsory penalty: leave one to the next player, and shed high cards."""
    values = view.variant.values
    is_trail = move.verb is Verb.TRAIL
    left = (*view.loose, played) if is_trail else without(view.loose, *move.loose_cards)
    unseen = _unseen_values(view)
    sweepers = sum(n for value, n in unseen.items() if sweeping_selection(left, values, value))
    hand_size = view.hand_sizes[(view.seat + 1) % view.seating.seats] or len(view.hand)
    chance = 1 - (1 - sweepers / unseen.total()) ** hand_size if sweepers else 0
    return TRAP * chance + RISK_FOR_EACH_PIP * max(values.in_hand[played])


@lru_cache(maxsize=1)
def _unseen_values(view: View) -> Counter[int]:
    unseen = Counter(view.variant.cards)
    unseen -= Counter(chain(view.hand, view.loose, view.set_aside, *view.piles))
    return Counter(max(view.variant.values.in_hand[card]) for card in unseen.elements())


def _gain(view: View, move: Move, played: Card) -> float:
    worth = _worths(view.variant)
    if move.verb is Verb.TRAIL:
        return -worth[played]
    at_stake = worth[played] + sum(worth[card] for card in move.table_cards)
    if move.verb is Verb.BUILD:
        return BUILD_SURVIVES * at_stake
    sweeps = len(move.builds) == len(view.builds) and len(move.loose_cards) == len(view.loose)
    return at_stake + _sweeps_worth(view.variant) if sweeps else at_stake


@cache
def _worths(variant: Variant) -> dict[Card, float]:
    awards = [award for award in variant.awards if isinstance(award, ForCards)]
    return {
        card: _sign(variant) * sum(_share(award) for award in awards if card in award.cards)
        for card in PACK
    }


@cache
def _sweeps_worth(variant: Variant) -> int:
    return _sign(variant) * sum(a.points for a in variant.awards if isinstance(a, Sweeps))


def _sign(variant: Variant) -> int:
    return -1 if variant.goal.fewest_wins else 1


def _share(award: ForCards) -> float:
    """What one card brings. Half of a majority's cards are enough to win it."""
    return award.points / (len(award.cards) / 2 if isinstance(award, Majority) else 1)
