"""Listing the legal moves of a position, in bounded time."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, zip_longest

from arena.games.cards import Card
from arena.games.cassino.builds import NamedBuild
from arena.games.cassino.groups import Sums
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.position import Position
from arena.games.game import LegalMoves

MAX_LISTED = 256


def legal_moves(position: Position) -> LegalMoves[Move]:
    """Takes, then builds, then trails."""
    lister = _Lister(position)
    moves = tuple(islice(chain(*lister.by_kind()), MAX_LISTED + 1))
    if len(moves) <= MAX_LISTED:
        return LegalMoves(moves)
    return LegalMoves(lister.shortlist(), complete=False)


class _Lister:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.values = position.variant.values
        self.sums = Sums(position.loose, self.values)
        # A last guard can do nothing but take what it guards.
        self.free_cards = [card for card in position.hand if not position.guarded_only_by(card)]

    def by_kind(self) -> list[Iterator[Move]]:
        return [
            *map(self.takes, self.position.hand),
            *(
                self.builds(card, value)
                for card in self.free_cards
                if card in self.values
                for value in sorted(self.position.values_kept(card))
                if self.values[card] <= value <= self.position.variant.highest_build
            ),
            self.trails(),
        ]

    def shortlist(self) -> tuple[Move, ...]:
        """Each card's exhaustive take and its trail, then some moves of every kind in turn."""
        exhaustive = filter(None, map(self.exhaustive_take, self.position.hand))
        moves = dict.fromkeys(chain(exhaustive, self.trails()))
        for move in filter(None, chain.from_iterable(zip_longest(*self.by_kind()))):
            if len(moves) == MAX_LISTED:
                break
            moves.setdefault(move)
        order = (Verb.TAKE, Verb.BUILD, Verb.TRAIL)
        return tuple(sorted(moves, key=lambda move: order.index(move.verb)))

    def trails(self) -> Iterator[Move]:
        return (Move(Verb.TRAIL, card) for card in self.free_cards)

    def takes(self, card: Card) -> Iterator[Move]:
        if card not in self.values:
            pairs = (other for other in self.position.loose if other.rank == card.rank)
            yield from (Move(Verb.TAKE, card, ((other,),)) for other in pairs)
            return
        value = self.values[card]
        required = self.position.guarded_only_by(card)
        optional = [build for build in self.position.builds_of(value) if build not in required]
        for chosen in _subsets(optional):
            builds = (*required, *chosen)
            for groups in self.sums.selections(value):
                if groups or builds:
                    yield Move(Verb.TAKE, card, groups, builds)

    def exhaustive_take(self, card: Card) -> Move | None:
        if card not in self.values:
            return next(self.takes(card), None)
        groups = self.sums.exhaustive_selection(self.values[card])
        builds = tuple(self.position.builds_of(self.values[card]))
        return Move(Verb.TAKE, card, groups, builds) if groups or builds else None

    def builds(self, card: Card, value: int) -> Iterator[Move]:
        standing = self.position.builds_of(value)
        for groups in self.sums.selections_with(card, value):
            if groups != ((card,),):
                yield Move(Verb.BUILD, card, groups, (), value)
            for build in standing:
                yield Move(Verb.BUILD, card, groups, (build,), value)


def _subsets(builds: Sequence[NamedBuild]) -> Iterator[tuple[NamedBuild, ...]]:
    return chain.from_iterable(combinations(builds, size) for size in range(len(builds) + 1))
