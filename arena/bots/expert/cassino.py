"""Cassino by counting cards, playing guesses out, and solving the last deal.

It differs from `search` in four ways. Its first impression of a move counts the cards that the next
player may hold. It doubts that a player who trailed could have taken. It values a card by how close
the race for its majority is. And between two players the last deal hides nothing, so it finds a
forced win there if there is one.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from random import Random

from arena.sdk import PACK, Card, CassinoMove, CassinoView, Decision, World, merit, parse_cards

GAMES = ["cassino"]

STEPS = 3000
"""How many moves it weighs for one decision, in all its playouts together."""
CANDIDATES = 4
"""How many of the best-looking moves are tried. Halfway through, only two are kept."""
HORIZON = 7
"""Moves in a playout. Beyond these, the luck of the cards drowns the move that was tried."""
HEAD_START = 10
"""How many playouts a first impression is worth."""
DOUBT = 6
"""How many guesses in a row it may throw away, for not fitting the rival's last move."""
POSITIONS = 3000
"""The most that it looks at, to solve the last deal."""

POINTS = dict.fromkeys(parse_cards("AC AD AH AS 2S"), 1) | dict.fromkeys(parse_cards("TD"), 2)
SPADES = frozenset(card for card in PACK if card.suit == "S")


def decide(decision: Decision) -> CassinoMove:
    # On a crowded machine it thinks less rather than be late.
    reserve = decision.time_left / 4
    return choose(decision, None, has_time=lambda: decision.time_left > reserve)


def choose(decision: Decision, chance: Random | None, has_time: Callable[[], bool]) -> CassinoMove:
    view: CassinoView = decision.view
    impression = Impression(view)
    moves: list[CassinoMove] = sorted(decision.moves, key=impression, reverse=True)
    if view.last_deal and decision.seats == 2:
        return LastDeal(view.seat, has_time).best(decision.sample(chance), moves)
    # Of the many ways to take or build with one card, the best-looking will do.
    kinds: dict[object, CassinoMove] = {}
    for move in moves:
        kinds.setdefault((move.verb, move.card, move.value), move)
    moves = list(kinds.values())[:CANDIDATES]
    totals = {move: HEAD_START * impression(move) for move in moves}
    worlds, steps = likely_worlds(decision, chance), 0
    while len(moves) > 1 and steps < STEPS and has_time():
        # Every move is tried in the same world, so that luck favours none of them.
        world = next(worlds)
        for move in moves:
            end, weighed = play_on(world.play(move))
            totals[move] += lead(end.view(view.seat))
            steps += weighed
        moves.sort(key=lambda move: -totals[move])
        moves = moves[: 2 if steps > STEPS / 2 else None]
    return moves[0]


class Impression:
    """About how many points a move gains. The weights were fitted to greedy playouts."""

    def __init__(self, view: CassinoView) -> None:
        self._view = view
        seen = chain(view.hand, view.loose, *view.piles, *(build.cards for build in view.builds))
        self._unseen = Counter(card.rank for card in set(PACK).difference(seen))
        self._rivals_hand = view.hand_sizes[(view.seat + 1) % len(view.hand_sizes)] or 4

    def __call__(self, move: CassinoMove) -> float:
        card = move.card
        assert card is not None
        stake = sum(map(worth, (card, *move.table_cards)))
        kept = [other.rank for other in self._view.hand if other != card]
        # A high card takes more, so it is worth keeping.
        height = 0.6 if card.is_picture else card.rank / 10
        if move.verb == "build":
            safety = self._rival_lacks([move.value])
            return stake * (1.5 * safety - 0.65) + 0.65 * safety - 1.1
        if move.verb == "take":
            can_wait = self._rival_lacks([card.rank]) if kept else 0
            return stake * (1.4 - 0.7 * can_wait) - 0.35 * height - 0.5
        sums = {card.rank + total for total in sums_of(self._view.loose)}
        danger = 1 - self._rival_lacks({card.rank, *(total for total in sums if total <= 10)})
        return 0.4 * (card.rank in kept) - 0.55 * stake - 0.8 * height - 1.2 * danger

    def _rival_lacks(self, ranks: Iterable[int]) -> float:
        share = sum(self._unseen[rank] for rank in ranks) / (self._unseen.total() or 1)
        return (1 - share) ** self._rivals_hand


def worth(card: Card) -> float:
    """Its own points, and its share in those for the most cards and the most spades."""
    return POINTS.get(card, 0) + 0.2 + 0.2 * (card in SPADES)


def sums_of(cards: Iterable[Card]) -> set[int]:
    """What some of them add up to, as far as 10."""
    sums = {0}
    for card in cards:
        sums |= {total + card.rank for total in sums if total + card.rank <= 10}
    return sums


def likely_worlds(decision: Decision, chance: Random | None) -> Iterator[World]:
    view: CassinoView = decision.view
    rival, passed_over = 0, set[int]()
    for seat, move in decision.recent[-1:]:
        if move.verb == "trail" and view.hand_sizes[seat] < 4:
            before = [card for card in view.loose if card != move.card]
            rival, passed_over = seat, sums_of(before) | {card.rank for card in before}
    while True:
        for _ in range(DOUBT):
            world = decision.sample(chance)
            if not any(card.rank in passed_over for card in world.view(rival).hand):
                break
        yield world


def play_on(world: World) -> tuple[World, int]:
    """Greedily, to the horizon. Also says how many moves were weighed."""
    weighed = 1
    for _ in range(HORIZON):
        if world.to_play is None:
            break
        moves = world.moves
        world = world.play(max(moves, key=partial(merit, world.view(world.to_play))))
        weighed += len(moves)
    return world, weighed


def lead(view: CassinoView) -> float:
    """The points by which the seat's side can expect to beat its best rival."""
    own = view.seat % len(view.piles)

    def ahead(counts: list[int]) -> int:
        return counts[own] - max(counts[:own] + counts[own + 1 :])

    def majority(counts: list[int], of: int, swing: float) -> float:
        """From -1, when it is lost, to 1. The cards to come can still turn it."""
        to_come = of - sum(counts) if any(view.hand_sizes) else 0
        return math.erf(ahead(counts) / (swing * math.sqrt(to_come) + 0.01))

    points = [sum(POINTS[card] for card in POINTS if card in pile) for pile in view.piles]
    cards = [len(pile) for pile in view.piles]
    spades = [len(SPADES.intersection(pile)) for pile in view.piles]
    return ahead(points) + 3 * majority(cards, 52, swing=2.2) + majority(spades, 13, swing=1.4)


class LastDeal:
    def __init__(self, seat: int, has_time: Callable[[], bool]) -> None:
        self._seat, self._has_time = seat, has_time
        self._known: dict[World, int] = {}

    def best(self, world: World, moves: list[CassinoMove]) -> CassinoMove:
        """The best result that can be forced. Among equals, the best against a greedy rival."""
        moves = sorted(moves, key=lambda move: -lead(play_on(world.play(move))[0].view(self._seat)))
        best, chosen = -2, moves[0]
        with suppress(TimeoutError):
            for move in moves:
                if best < 1 and (forced := self._result(world.play(move))) > best:
                    best, chosen = forced, move
        return chosen

    def _result(self, world: World) -> int:
        """1 for a win, 0 for a draw and -1 for a loss, with best play on both sides."""
        if world.to_play is None:
            return world.places[1 - self._seat] - world.places[self._seat]
        if world not in self._known:
            if len(self._known) > POSITIONS or not self._has_time():
                raise TimeoutError
            sign, best = 1 if world.to_play == self._seat else -1, -1
            greed = partial(merit, world.view(world.to_play))
            for move in sorted(world.moves, key=greed, reverse=True):
                if (best := max(best, sign * self._result(world.play(move)))) == 1:
                    break
            self._known[world] = sign * best
        return self._known[world]
