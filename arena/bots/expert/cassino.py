"""Cassino by counting cards, playing guesses out, and solving the last deal.

It differs from `search` in four ways. Its first impression of a move counts the cards that the next
player may hold. It doubts that a player who trailed could have taken. It values a card by how close
the race for its majority is. And between two players the last deal hides nothing, so it finds a
forced win there if there is one.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from arena.sdk import PACK, Card, CassinoMove, CassinoView, Decision, World, merit, parse_cards

GAMES = ["cassino"]

STEPS = 2000
"""How many moves it weighs for one decision, in all its playouts together."""
CANDIDATES = 4
"""How many of the best-looking moves are tried. Halfway through, only two are kept."""
HORIZON = 7
"""Moves in a playout. Beyond these, the luck of the cards drowns the move that was tried."""
HEAD_START = 6
"""How many playouts a first impression is worth."""
TRUST = 0.9
"""The share of its guesses in which a rival who trailed had nothing to take with."""
POSITIONS = 3000
"""The most that it looks at, to solve the last deal."""

HAND_SIZE = 4
POINTS = dict.fromkeys(parse_cards("AC AD AH AS 2S"), 1) | dict.fromkeys(parse_cards("TD"), 2)
SPADES = frozenset(card for card in PACK if card.suit == "S")


def decide(decision: Decision) -> CassinoMove:
    # On a crowded machine it thinks less rather than be late.
    reserve = decision.time_left / 4
    return choose(
        decision, Random(random.getrandbits(64)), has_time=lambda: decision.time_left > reserve
    )


def choose(decision: Decision, chance: Random, has_time: Callable[[], bool]) -> CassinoMove:
    view: CassinoView = decision.view
    lacks = passed_over(view, decision.recent)
    impression = Impression(view, lacks)
    moves: list[CassinoMove] = sorted(decision.moves, key=impression, reverse=True)
    if view.last_deal and decision.seats == 2:
        return LastDeal(view.seat, has_time).best(decision.sample(chance), moves)
    # Of the many ways to take or build with one card, the best-looking will do.
    kinds: dict[object, CassinoMove] = {}
    for move in moves:
        kinds.setdefault((move.verb, move.card, move.value), move)
    moves = list(kinds.values())[:CANDIDATES]
    totals = {move: HEAD_START * impression(move) for move in moves}
    worlds, steps = likely_worlds(decision, lacks, chance), 0
    while len(moves) > 1 and steps < STEPS and has_time():
        # Every move is tried in the same world, so that luck favours none of them.
        world = next(worlds)
        for move in moves:
            end, weighed = play_on(world.play(move), view.seat, lacks)
            totals[move] += lead(end.view(view.seat))
            steps += weighed
        moves.sort(key=lambda move: -totals[move])
        moves = moves[: 2 if steps > STEPS / 2 else None]
    return moves[0]


class Impression:
    """About how many points a move gains. The weights were fitted to greedy playouts."""

    def __init__(self, view: CassinoView, lacks: set[int]) -> None:
        """The next player is thought to hold no rank that it `lacks`."""
        self._view, self._sums = view, sums_of(view.loose)
        self._unseen = Counter([card.rank for card in unseen(view) if card.rank not in lacks])
        self._in_all = self._unseen.total() or 1
        self._rivals_hand = view.hand_sizes[(view.seat + 1) % len(view.hand_sizes)] or HAND_SIZE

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
        sums = {card.rank + total for total in self._sums}
        danger = 1 - self._rival_lacks({card.rank, *(total for total in sums if total <= 10)})
        return 0.4 * (card.rank in kept) - 0.55 * stake - 0.8 * height - 1.2 * danger

    def _rival_lacks(self, ranks: Iterable[int]) -> float:
        share = sum(self._unseen[rank] for rank in ranks) / self._in_all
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


def passed_over(view: CassinoView, recent: Sequence[tuple[int, CassinoMove]]) -> set[int]:
    """The ranks that the only rival would have taken with, had it held one, when it trailed."""
    if len(view.hand_sizes) > 2 or not recent:
        return set()
    rival, move = recent[-1]
    if move.verb != "trail" or view.hand_sizes[rival] == HAND_SIZE:
        return set()
    before = [card for card in view.loose if card != move.card]
    return sums_of(before) | {card.rank for card in before} | {each.value for each in view.builds}


def unseen(view: CassinoView) -> set[Card]:
    built = (build.cards for build in view.builds)
    return set(PACK).difference(view.hand, view.loose, *view.piles, *built)


def likely_worlds(decision: Decision, lacks: set[int], chance: Random) -> Iterator[World]:
    rival = 1 - decision.seat
    likely = sorted(card for card in unseen(decision.view) if card.rank not in lacks)
    size = decision.view.hand_sizes[rival] if lacks else 0
    while True:
        trusts_it = 0 < size <= len(likely) and chance.random() < TRUST
        yield decision.sample(
            chance, hands={rival: chance.sample(likely, size)} if trusts_it else {}
        )


def play_on(world: World, seat: int, lacks: set[int]) -> tuple[World, int]:
    """To the horizon, against greedy rivals. Also says how many moves were weighed."""
    weighed, recent = 1, list[tuple[int, CassinoMove]]()
    for _ in range(HORIZON):
        if (mover := world.to_play) is None:
            break
        moves, view = world.moves, world.view(mover)
        if len(view.hand) == HAND_SIZE:
            lacks = set()
        if mover == seat:
            lacks = lacks | passed_over(view, recent)
        move = max(moves, key=Impression(view, lacks) if mover == seat else partial(merit, view))
        world, recent = world.play(move), [(mover, move)]
        weighed += len(moves)
    return world, weighed


def lead(view: CassinoView) -> float:
    """The points by which the seat's side can expect to beat its best rival.

    Late in the game, only a lead that is still in doubt is worth adding to.
    """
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
    total = ahead(points) + 3 * majority(cards, 52, swing=2.2) + majority(spades, 13, swing=1.4)
    doubt = 1 + math.sqrt(52 - sum(cards))
    return doubt * math.tanh(total / doubt)


class LastDeal:
    def __init__(self, seat: int, has_time: Callable[[], bool]) -> None:
        self._seat, self._has_time = seat, has_time
        self._known: dict[World, int] = {}

    def best(self, world: World, moves: list[CassinoMove]) -> CassinoMove:
        """The best result that can be forced. Among equals, the best against a greedy rival."""
        moves = sorted(moves, key=lambda move: -self._against_greed(world.play(move)))
        best, chosen = -2, moves[0]
        with suppress(TimeoutError):
            for move in moves:
                if best < 1 and (forced := self._result(world.play(move))) > best:
                    best, chosen = forced, move
        return chosen

    def _against_greed(self, world: World) -> int:
        """Our lead at the end, with our best play."""
        if world.to_play is None:
            return world.scores[self._seat] - world.scores[1 - self._seat]
        moves = sorted(world.moves, key=partial(merit, world.view(world.to_play)), reverse=True)
        tried = moves[: CANDIDATES + 2 if world.to_play == self._seat else 1]
        return max(self._against_greed(world.play(move)) for move in tried)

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
