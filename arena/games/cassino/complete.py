"""Finding the takes that leave no group behind, and those that leave nothing at all.

They are rare among a full table's selections, so sifting those would take for ever. The search
here ignores suits, which makes it small, and hands out the cards afterwards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, combinations, product

from arena.games.cards import Card, Cards
from arena.games.cassino.groups import Selection
from arena.games.cassino.values import Values

Pips = tuple[int, ...]
"""The values of some cards, highest first."""
Shapes = tuple[Pips, ...]
"""A selection without its suits."""


def complete_selections(loose: Cards, values: Values, value: int) -> Iterator[Selection]:
    """One grouping of every set of cards whose removal leaves no group of `value`."""
    by_pips = _by_pips(loose, values)
    singles = ((value,),) * len(by_pips.get(value, ()))
    lone = {values.in_sum[card] for card, alone in values.alone.items() if alone == value}
    smaller = tuple(pip for pip in _pips(by_pips) if pip < value)
    for shapes in _until_stuck(smaller, value, lone, set()):
        yield from _with_suits((*singles, *shapes), by_pips)


def sweeping_selection(loose: Cards, values: Values, value: int) -> Selection | None:
    """All of `loose` in groups of `value`, if that can be done."""
    in_sum = [values.in_sum[card] for card in loose]
    if not loose or sum(in_sum) % value or max(in_sum) > value:
        return None
    by_pips = _by_pips(loose, values)
    shapes = _partition(_pips(by_pips), value, set())
    return next(_with_suits(shapes, by_pips)) if shapes else None


def _by_pips(loose: Cards, values: Values) -> dict[int, list[Card]]:
    by_pips = defaultdict(list)
    for card in sorted(loose, reverse=True):
        if card in values.in_sum:
            by_pips[values.in_sum[card]].append(card)
    return by_pips


def _pips(by_pips: dict[int, list[Card]]) -> Pips:
    return tuple(pip for pip, cards in by_pips.items() for _ in cards)


def _splits(pips: Pips, total: int) -> Iterator[tuple[Pips, Pips]]:
    """Each different part of `pips` that adds up to `total`, with the rest; big cards first."""
    if total == 0:
        yield (), pips
        return
    for index, pip in enumerate(pips):
        if pip <= total and (index == 0 or pip != pips[index - 1]):
            for part, rest in _splits(pips[index + 1 :], total - pip):
                yield (pip, *part), pips[:index] + rest


def _until_stuck(pips: Pips, value: int, lone: set[int], seen: set[Pips]) -> Iterator[Shapes]:
    """Remove groups until none is left, once for each different remainder."""
    stuck = True
    by_itself = (next(_splits(pips, pip)) for pip in lone if pip in pips)
    for shape, rest in chain(_splits(pips, value), by_itself):
        stuck = False
        if rest not in seen:
            seen.add(rest)
            yield from ((shape, *more) for more in _until_stuck(rest, value, lone, seen))
    if stuck:
        yield ()


def _partition(pips: Pips, value: int, failed: set[Pips]) -> Shapes | None:
    if not pips:
        return ()
    if pips in failed:
        return None
    for partners, rest in _splits(pips[1:], value - pips[0]):
        if (others := _partition(rest, value, failed)) is not None:
            return ((pips[0], *partners), *others)
        # Smaller cards can always stand in for one partner, so using them here would not help.
        if len(partners) == 1:
            break
    failed.add(pips)
    return None


def _with_suits(shapes: Shapes, by_pips: dict[int, list[Card]]) -> Iterator[Selection]:
    """Each choice of cards that fills `shapes`. The two copies of a card are one choice."""
    needed = Counter(chain(*shapes))
    choices = (dict.fromkeys(combinations(by_pips[pip], count)) for pip, count in needed.items())
    for choice in product(*choices):
        cards = dict(zip(needed, map(iter, choice), strict=True))
        yield tuple(tuple(next(cards[pip]) for pip in shape) for shape in shapes)
