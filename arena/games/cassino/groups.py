"""Finding the loose cards that add up.

A full table offers millions of selections, so they are produced lazily, and a branch is entered
only if it leads to a group. Sets of cards are bit masks over the positions in `Sums.cards`.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from arena.games.cards import Card, Cards, without
from arena.games.cassino.builds import Group
from arena.games.cassino.values import Values

Selection = tuple[Group, ...]
"""Groups with no card in common."""


class Sums:
    """The sums that some loose cards can make."""

    def __init__(self, loose: Cards, values: Values) -> None:
        self.values = values
        self._in_sum = in_sum = values.in_sum
        ascending = sorted(filter(in_sum.__contains__, loose))
        self.cards = tuple(ascending[::-1])
        # Bit n of reach[i] is set when some of cards[i:] add up to n.
        self._reach = [1]
        reach = 1
        for card in ascending:
            reach |= reach << in_sum[card]
            self._reach.append(reach)
        self._reach.reverse()

    def has_group(self, value: int) -> bool:
        if self._reach[0] >> value & 1:
            return True
        return bool(self.values.alone) and any(self._lone_cards(value))

    def has_group_with(self, played: Card, value: int) -> bool:
        lacking = value - self._in_sum[played]
        if lacking >= 0 and self._reach[0] >> lacking & 1:
            return True
        return self.values.alone.get(played) == value

    def groups(self, value: int) -> Iterator[Group]:
        return (group for _, group in self._groups(value))

    def selections(self, value: int) -> Iterator[Selection]:
        """One grouping of every set of cards that splits into groups of `value`; none first."""
        return self._extend([(0, ())], value)

    def selections_with(self, played: Card, value: int) -> Iterator[Selection]:
        """As `selections`, with `played` leading the first group."""
        partners = self._sums(value - self._in_sum[played])
        if self.values.alone.get(played) == value:
            partners = chain([(0, ())], partners)
        return self._extend(((mask, ((played, *group),)) for mask, group in partners), value)

    def exhaustive_selection(self, value: int) -> Selection:
        """A selection that leaves no further group of `value`."""
        for group in self.groups(value):
            rest = Sums(without(self.cards, *group), self.values)
            return (group, *rest.exhaustive_selection(value))
        return ()

    def _extend(self, seeds: Iterable[tuple[int, Selection]], value: int) -> Iterator[Selection]:
        """The seeds, and all that further groups of `value` make of them."""
        found: dict[int, Selection] = {}
        for mask, selection in seeds:
            found[mask] = selection
            yield selection
        if not found or not self.has_group(value):
            return
        for group_mask, group in self._groups(value):
            for mask, selection in list(found.items()):
                if not mask & group_mask and mask | group_mask not in found:
                    found[mask | group_mask] = longer = (*selection, group)
                    yield longer

    def _groups(self, value: int) -> Iterator[tuple[int, Group]]:
        if self.values.alone:
            return chain(self._lone_cards(value), self._sums(value))
        return self._sums(value)

    def _lone_cards(self, value: int) -> Iterator[tuple[int, Group]]:
        for position, card in enumerate(self.cards):
            if self.values.alone.get(card) == value:
                yield 1 << position, (card,)

    def _sums(self, total: int, start: int = 0) -> Iterator[tuple[int, Group]]:
        """Every set of `cards[start:]` that adds up to `total`."""
        if total == 0:
            yield 0, ()
            return
        for position in range(start, len(self.cards)):
            card = self.cards[position]
            rest = total - self._in_sum[card]
            if rest == 0:
                yield 1 << position, (card,)
            elif rest > 0 and self._reach[position + 1] >> rest & 1:
                for mask, group in self._sums(rest, position + 1):
                    yield mask | 1 << position, (card, *group)
