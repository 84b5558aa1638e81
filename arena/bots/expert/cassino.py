"""Cassino by reading the rival, playing guesses out, and solving the last deal.

It differs from `search` in four ways. Its first impression of a move counts the cards that the next
player may hold. It doubts that a rival holds a card which would have done better than the one that
it played. It values a card by how close the race for its majority is. And between two players the
last deal hides nothing, so it looks to the very end.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

from arena.sdk import PACK, Card, CassinoMove, CassinoView, Decision, World, merit, parse_cards

GAMES = ["cassino"]

STEPS = 8000
"""How many moves it weighs for one decision, in all its playouts together."""
MOST_WORLDS = 120
CANDIDATES = 6
"""How many of the best-looking moves are tried. Halfway through, half are dropped."""
HEAD_START = 8
"""How many playouts a first impression is worth."""
TRUST = 0.95
"""The share of its guesses in which the rival has always made the move that looked best."""
POSITIONS = 3000
"""The most that it looks at, to find a forced win in the last deal."""
CROWDED = 10
"""On a table of more loose cards, there are too many moves to read the rival by."""

HAND_SIZE = 4
POINTS = dict.fromkeys(parse_cards("AC AD AH AS 2S"), 1) | dict.fromkeys(parse_cards("TD"), 2)
SPADES = frozenset(card for card in PACK if card.suit == "S")


def decide(decision: Decision) -> CassinoMove:
    # On a crowded machine it thinks less rather than be late.
    reserve = decision.time_left / 4
    return choose(decision, Random(random.getrandbits(64)), lambda: decision.time_left > reserve)


def choose(decision: Decision, chance: Random, has_time: Callable[[], bool]) -> CassinoMove:
    view: CassinoView = decision.view
    if view.last_deal and decision.seats == 2:
        return LastDeal(view.seat, has_time).best(decision.sample(chance))
    doubted = doubted_cards(decision)
    impression = Impression(view, doubted)
    # Of the many ways to take or build with one card, the best-looking will do.
    kinds: dict[object, CassinoMove] = {}
    for move in sorted(decision.moves, key=impression, reverse=True):
        kinds.setdefault((move.verb, move.card, move.value), move)
    moves = list(kinds.values())[:CANDIDATES]
    totals, steps = {move: HEAD_START * impression(move) for move in moves}, 0
    # Every move is tried in the same world, so that luck favours none of them.
    for world in likely_worlds(decision, doubted, chance):
        if len(moves) == 1 or steps > STEPS or not has_time():
            break
        for move in moves:
            end, weighed = play_out_the_deal(world.play(move), view.stock_size)
            totals[move] += lead(end.view(view.seat))
            steps += weighed
        moves.sort(key=lambda move: -totals[move])
        moves = moves[: CANDIDATES // 2 if steps > STEPS / 2 else None]
    remembered(decision.match_id, decision.game_number, decision.step + 2, view.seat).update(
        {(view.stock_size, frozenset(view.hand) - {moves[0].card}): doubted}
    )
    return moves[0]


@lru_cache(4096)
def remembered(match: str, game: int, step: int, seat: int) -> dict[object, set[Card]]:
    """What it doubted at its last turn, if it comes to that step with this stock and this hand."""
    return {}


def doubted_cards(decision: Decision) -> set[Card]:
    """Those with which the only rival would have made a better move, at some turn of this deal."""
    view: CassinoView = decision.view
    if decision.seats > 2 or view.hand_sizes[1 - view.seat] == HAND_SIZE or not decision.recent:
        return set()
    earlier = remembered(decision.match_id, decision.game_number, decision.step, view.seat)
    doubted = set(earlier.get((view.stock_size, frozenset(view.hand)), ()))
    rival, move = decision.recent[-1]
    before = (*(card for card in view.loose if card != move.card), *move.loose_cards)
    standing = [build for build in view.builds if move.card not in build.cards]
    # Owned by us, they put the rival under no duty.
    builds = tuple(replace(build, owner=view.seat) for build in standing)
    for card in unseen(view) - doubted if len(before) <= CROWDED and move.card else ():
        had = replace(view, seat=rival, hand=(move.card, card), loose=before, builds=builds)
        with_it = (m for m in had.legal_moves().moves if m.card == card or m.value == card.rank)
        if any(merit(had, other) > merit(had, move) + 1e-9 for other in with_it):
            doubted.add(card)
    guards = {build.value for build in view.builds if build.owner == rival}
    return {card for card in doubted if card.rank not in guards}


def unseen(view: CassinoView) -> set[Card]:
    built = (build.cards for build in view.builds)
    return set(PACK).difference(view.hand, view.loose, *view.piles, *built)


def likely_worlds(decision: Decision, doubted: set[Card], chance: Random) -> Iterator[World]:
    view, rival = decision.view, 1 - decision.seat
    likely = sorted(unseen(view) - doubted)
    guards = {build.value for build in view.builds if build.owner == rival}
    # The sample itself gives the rival a guard for each of its builds.
    size = view.hand_sizes[rival] - len(guards) if doubted else 0
    for _ in range(MOST_WORLDS):
        is_trusted = 0 < size <= len(likely) and chance.random() < TRUST
        hands = {rival: chance.sample(likely, size)} if is_trusted else {}
        yield decision.sample(chance, hands=hands)


class Impression:
    """About how many points a move gains. The weights were fitted to greedy playouts."""

    def __init__(self, view: CassinoView, doubted: set[Card]) -> None:
        self._hand = view.hand
        self._likely = Counter(card.rank for card in unseen(view) - doubted)
        self._rivals_hand = view.hand_sizes[(view.seat + 1) % len(view.hand_sizes)] or HAND_SIZE
        self._sums = {0}
        for card in view.loose:
            self._sums |= {total + card.rank for total in self._sums if total + card.rank <= 10}

    def __call__(self, move: CassinoMove) -> float:
        card = move.card
        assert card is not None
        stake = sum(map(worth, (card, *move.table_cards)))
        kept = [other.rank for other in self._hand if other != card]
        # A high card takes more, so it is worth keeping.
        height = 0.6 if card.is_picture else card.rank / 10
        if move.verb == "build":
            safety = self._rival_lacks([move.value])
            return stake * (1.5 * safety - 0.65) + 0.65 * safety - 1.1
        if move.verb == "take":
            can_wait = self._rival_lacks([card.rank]) if kept else 0
            return stake * (1.4 - 0.7 * can_wait) - 0.35 * height - 0.5
        takers = {card.rank + total for total in self._sums if card.rank + total <= 10}
        danger = 1 - self._rival_lacks({card.rank, *takers})
        return 0.4 * (card.rank in kept) - 0.55 * stake - 0.8 * height - 1.2 * danger

    def _rival_lacks(self, ranks: Iterable[int]) -> float:
        share = sum(self._likely[rank] for rank in ranks) / (self._likely.total() or 1)
        return (1 - share) ** self._rivals_hand


def worth(card: Card) -> float:
    """Its own points, and its share in those for the most cards and the most spades."""
    return POINTS.get(card, 0) + 0.2 + 0.2 * (card in SPADES)


def play_out_the_deal(world: World, stock_size: int) -> tuple[World, int]:
    """Greedily. Also says how many moves were weighed."""
    weighed = 1
    while (
        world.to_play is not None and (view := world.view(world.to_play)).stock_size == stock_size
    ):
        moves = world.moves
        world = world.play(max(moves, key=partial(merit, view)))
        weighed += len(moves)
    return world, weighed


def lead(view: CassinoView) -> float:
    """Between two deals, the points by which the seat's side can expect to beat its best rival."""
    own, goes_on = view.seat % len(view.piles), any(view.hand_sizes)

    def ahead(counts: list[int]) -> int:
        return counts[own] - max(counts[:own] + counts[own + 1 :])

    def majority(counts: list[int], of: int, swing: float) -> float:
        """From -1, when it is lost, to 1. The cards to come can still turn it."""
        return math.erf(ahead(counts) / (swing * math.sqrt(goes_on * (of - sum(counts))) + 0.01))

    points = [sum(POINTS[card] for card in POINTS if card in pile) for pile in view.piles]
    cards = [len(pile) for pile in view.piles]
    spades = [len(SPADES.intersection(pile)) for pile in view.piles]
    won = ahead(points) + 3 * majority(cards, 52, swing=2.2) + majority(spades, 13, swing=1.4)
    # The first seat opens every deal, so what is left on the table favours it.
    left = 0.25 * sum(POINTS.get(card, 0) for card in view.loose) + 0.4 * math.sqrt(len(view.loose))
    return won + goes_on * (left if own == 0 else -left / (len(view.piles) - 1))


class LastDeal:
    def __init__(self, seat: int, has_time: Callable[[], bool]) -> None:
        self._seat, self._has_time = seat, has_time
        self._known: dict[World, bool] = {}

    def best(self, world: World) -> CassinoMove:
        """A move that wins against any play, or else the best against greedy play."""
        moves = by_merit(world)[: 2 * CANDIDATES]
        leads = {move: self._against_greed(world.play(move)) for move in moves}
        moves.sort(key=lambda move: -leads[move])
        with suppress(TimeoutError):
            winning = (move for move in moves if leads[move] > 0)
            return next((move for move in winning if self._is_won(world.play(move))), moves[0])
        return moves[0]

    def _against_greed(self, world: World) -> int:
        """Our lead at the end, with our best play."""
        if world.to_play is None:
            return world.scores[self._seat] - world.scores[1 - self._seat]
        is_ours = world.to_play == self._seat and self._has_time()
        tried = by_merit(world)[: CANDIDATES + 2 if is_ours else 1]
        return max(self._against_greed(world.play(move)) for move in tried)

    def _is_won(self, world: World) -> bool:
        if world.to_play is None:
            return world.places[self._seat] < world.places[1 - self._seat]
        if world not in self._known:
            if len(self._known) > POSITIONS or not self._has_time():
                raise TimeoutError
            outcomes = (self._is_won(world.play(move)) for move in by_merit(world))
            self._known[world] = any(outcomes) if world.to_play == self._seat else all(outcomes)
        return self._known[world]


def by_merit(world: World) -> list[CassinoMove]:
    return sorted(world.moves, key=partial(merit, world.view(world.to_play or 0)), reverse=True)
