"""Crapaud as a race: count the cards that would complete each hand, and starve the next player.

A toad needs exactly 10 in each colour. Eight cards of a colour are worth 2, and only two are worth
any other number. So a total of 8 is far nearer to a toad than a total of 9.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from random import Random

from arena.sdk import PACK, Card, CrapaudMove, CrapaudView, Decision

GAMES = ["crapaud"]

Worth = tuple[bool, int]
"""All that matters of a card: whether it is red, and its points."""
Hand = tuple[tuple[int, ...], tuple[int, ...]]
"""The points of its black cards, and those of its red."""

SEEN_EACH_TURN = 2.5
"""About how many new cards a player can choose from."""
LEFT_BY_THE_RIVAL = 0.75
"""The chance that a face-up card is still there at our next turn."""
A_SPARE_CARD = 0.6
"""In turns. It can often be thrown while we wait anyway."""
HOPELESS = 9.0
GUESSES = 12
"""Of the next player's hand."""
HOARD = 8
"""A hand of more cards than this is no threat."""


def decide(decision: Decision) -> CrapaudMove:
    return choose(decision, None)


def choose(decision: Decision, chance: Random | None) -> CrapaudMove:
    view: CrapaudView = decision.view
    race, hand = Race(view, rivals_hands(decision, chance)), hand_of(view.hand)
    face_up = [worth(card) for card in view.face_up]
    top = [worth(card) for card in view.discards[-1:]]

    def prospects(move: CrapaudMove) -> float:
        if move.verb in ("discard", "keep"):
            thrown = move.card and worth(move.card)
            kept = without(hand, thrown) if thrown else hand
            is_true = move.claim == (turns_to_go(kept) == 0)
            return race.chance(kept, face_up, [thrown] if thrown else top) if is_true else -1
        if move.verb == "take stock":
            unseen = race.unseen
            draws = (n * race.after_taking(hand, card, face_up, top) for card, n in unseen.items())
            return sum(draws) / (unseen.total() or 1)
        if move.card:
            left = [worth(card) for card in view.face_up if card != move.card]
            return race.after_taking(hand, worth(move.card), left, top)
        if move.verb == "take discard":
            below = [worth(card) for card in view.discards[-2:-1]]
            return race.after_taking(hand, top[0], face_up, below)
        # To take nothing brings no new card into sight.
        return 0.9 * race.after_taking(hand, None, face_up, top)

    moves: list[CrapaudMove] = decision.moves
    return max(moves, key=prospects)


class Race:
    def __init__(self, view: CrapaudView, rivals: Sequence[Hand]) -> None:
        known = chain(view.hand, view.face_up, view.discards, *(p.known for p in view.players))
        self.unseen = Counter(map(worth, sorted(set(PACK).difference(known))))
        self._rivals = Counter(rivals)

    def after_taking(
        self, hand: Hand, card: Worth | None, face_up: list[Worth], top: list[Worth]
    ) -> float:
        """Our chance, after the best discard."""
        hand = with_card(hand, card) if card else hand
        throws = (self.chance(without(hand, each), face_up, [each]) for each in cards_of(hand))
        return max([self.chance(hand, face_up, top), *throws])

    def chance(self, hand: Hand, face_up: list[Worth], top: list[Worth]) -> float:
        """That we are a toad first, if the turn passes with these cards on offer."""
        ours = turns_to_go(hand)
        if ours == 0:
            return 2
        ours += LEFT_BY_THE_RIVAL * (with_a_choice(hand, face_up) - ours)
        total = 0.0
        for rival, count in self._rivals.items():
            # They move first, so a turn of theirs is already under way.
            theirs = max(0.0, with_a_choice(rival, face_up + top) - 1)
            total += count * theirs / (theirs + ours - 0.5)
        return total / self._rivals.total()


def rivals_hands(decision: Decision, chance: Random | None) -> list[Hand]:
    players, seat = decision.view.players, decision.seat
    after = [*range(seat + 1, len(players)), *range(seat)]
    rival = next(each for each in after if players[each].lives and not players[each].is_toad)
    if players[rival].hand_size > HOARD:
        return [((), ())]
    return [hand_of(decision.sample(chance).view(rival).hand) for _ in range(GUESSES)]


def with_a_choice(hand: Hand, offers: Iterable[Worth]) -> float:
    """Turns to go, when the next may take one of `offers`."""
    return min([turns_to_go(hand), *(1 + after_the_best_discard(hand, card) for card in offers)])


@lru_cache(100_000)
def after_the_best_discard(hand: Hand, taken: Worth) -> float:
    hand = with_card(hand, taken)
    return min(turns_to_go(hand), *(turns_to_go(without(hand, card)) for card in cards_of(hand)))


@lru_cache(100_000)
def turns_to_go(hand: Hand) -> float:
    """The mean of the longer of two waits, one for each colour."""
    black, red = wait(hand[0]), wait(hand[1])
    return black + red and max(1.0, black + red - black * red / (black + red))


@lru_cache(100_000)
def wait(points: tuple[int, ...], depth: int = 3) -> float:
    """Turns until one colour adds up to 10, if each turn takes the best card that it sees."""
    if sum(points) == 10:
        return 0
    thinner = [A_SPARE_CARD + wait(fewer, depth) for fewer in one_fewer(points)]
    best = min([HOPELESS, *thinner])
    if depth == 0 or len(points) > 4:
        return best
    outs = []
    for value in range(1, 11):
        more = tuple(sorted((*points, value)))
        left = max(0, COPIES[value] - points.count(value))
        outs.append((min(wait(each, depth - 1) for each in [more, *one_fewer(more)]), left))
    # Accept ever worse cards, for as long as that shortens the wait.
    missed, then = 1.0, 0.0
    for after, left in sorted(outs):
        found = missed * (1 - (1 - left / (len(PACK) - 8)) ** SEEN_EACH_TURN)
        missed, then = missed - found, then + found * after
        best = min(best, (1 + then) / (1 - missed)) if missed < 1 else best
    return best


def worth(card: Card) -> Worth:
    return card.is_red, 2 if card.is_picture else card.rank


COPIES = Counter(points for is_red, points in map(worth, PACK) if is_red)


def hand_of(cards: Iterable[Card]) -> Hand:
    hand: Hand = (), ()
    for card in cards:
        hand = with_card(hand, worth(card))
    return hand


def cards_of(hand: Hand) -> list[Worth]:
    return [(is_red, points) for is_red in (False, True) for points in dict.fromkeys(hand[is_red])]


def with_card(hand: Hand, card: Worth) -> Hand:
    is_red, points = card
    colour = tuple(sorted((*hand[is_red], points)))
    return (hand[0], colour) if is_red else (colour, hand[1])


def without(hand: Hand, card: Worth) -> Hand:
    is_red, points = card
    at = hand[is_red].index(points)
    colour = hand[is_red][:at] + hand[is_red][at + 1 :]
    return (hand[0], colour) if is_red else (colour, hand[1])


def one_fewer(points: tuple[int, ...]) -> set[tuple[int, ...]]:
    return {points[:at] + points[at + 1 :] for at in range(len(points))}
