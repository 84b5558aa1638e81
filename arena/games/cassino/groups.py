"""Finding the loose cards that add up.

A full table offers millions of selections, so they are produced lazily, and a branch is entered
only if it leads to a group. Sets of cards are bit masks over the positions in `Sums.cards`.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from arena.games.cards import Card, Cards, without
from arena.games.cassino.builds import Group
from arena.games.cassino.values import Values, ValueSet

Selection = tuple[Group, ...]
"""Groups with no card in common."""

_NOTHING = ((0, ()),)


class Sums:
    """The sums that some loose cards can make."""

    __slots__ = ("_in_sum", "_reach", "cards", "totals", "values")

    def __init__(self, loose: Cards, values: Values) -> None:
        self.values = values
        self._in_sum = in_sum = values.in_sum
        self.cards: list[Card] = []
        """Those that have a value, the highest last."""
        self._reach: list[ValueSet] = [1]
        """At each position, what the cards before it can add up to."""
        reach = 1
        for card in sorted(loose):
            if card in in_sum:
                reach |= reach << in_sum[card]
                self.cards.append(card)
                self._reach.append(reach)
        self.totals: ValueSet = reach
        """The values of which there is a group."""
        for card in values.alone:
            if card in loose:
                self.totals |= 1 << values.alone[card]

    def has_group(self, value: int) -> bool:
        return bool(self.totals >> value & 1)

    def totals_with(self, played: Card) -> ValueSet:
        """The values of which there is a group that holds `played`."""
        totals = self._reach[-1] << self._in_sum[played]
        alone = self.values.alone
        return totals | 1 << alone[played] if played in alone else totals

    def groups(self, value: int) -> Iterator[Group]:
        return (group for _, group in self._groups(value))

    def selections(self, value: int) -> Iterator[Selection]:
        """One grouping of every set of cards that splits into groups of `value`; none first."""
        return self._extend(_NOTHING, value)

    def selections_with(self, played: Card, value: int) -> Iterator[Selection]:
        """As `selections`, with `played` leading the first group."""
        lacking = value - self._in_sum[played]
        if lacking == 0:
            return self._extend([(0, (played,))], value)
        seeds = self._sums(lacking, len(self.cards), 0, (played,))
        if self.values.alone.get(played) == value:
            seeds = chain([(0, (played,))], seeds)
        return self._extend(seeds, value)

    def exhaustive_selection(self, value: int) -> Selection:
        """A selection that leaves no further group of `value`."""
        for group in self.groups(value):
            rest = Sums(without(tuple(self.cards), *group), self.values)
            return (group, *rest.exhaustive_selection(value))
        return ()

    def _extend(self, seeds: Iterable[tuple[int, Group]], value: int) -> Iterator[Selection]:
        """Each seed, and all that further groups of `value` make of them."""
        found: dict[int, Selection] = {}
        for mask, group in seeds:
            found[mask] = selection = (group,) if group else ()
            yield selection
        if not (found and self.totals >> value & 1):
            return
        for group_mask, group in self._groups(value):
            for mask in [*found]:
                if not mask & group_mask and mask | group_mask not in found:
                    found[mask | group_mask] = longer = found[mask] + (group,)
                    yield longer

    def _groups(self, value: int) -> Iterator[tuple[int, Group]]:
        sums = self._sums(value, len(self.cards), 0, ())
        return chain(self._lone_cards(value), sums) if self.values.alone else sums

    def _lone_cards(self, value: int) -> Iterator[tuple[int, Group]]:
        for position in reversed(range(len(self.cards))):
            if self.values.alone.get(self.cards[position]) == value:
                yield 1 << position, (self.cards[position],)

    def _sums(self, total: int, end: int, mask: int, begun: Group) -> Iterator[tuple[int, Group]]:
        """`begun`, with every set of `cards[:end]` that adds up to `total`; high cards first."""
        cards, in_sum, reach = self.cards, self._in_sum, self._reach
        while total > 0 and reach[end] >> total & 1:
            end -= 1
            card = cards[end]
            rest = total - in_sum[card]
            if rest == 0:
                yield mask | 1 << end, (*begun, card)
            elif rest > 0 and reach[end] >> rest & 1:
                yield from self._sums(rest, end, mask | 1 << end, (*begun, card))
