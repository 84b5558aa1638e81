"""Listing the legal moves of a position, in bounded time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, zip_longest

from arena.games.cards import Card
from arena.games.cassino.builds import Build, NamedBuild
from arena.games.cassino.complete import complete_selections
from arena.games.cassino.duties import compulsory_sweeps, rank_mates, trail_objection
from arena.games.cassino.groups import Selection, Sums
from arena.games.cassino.moves import BUILD, END_TURN, TAKE, TRAIL, TRAILS, Move, Verb, new_move
from arena.games.cassino.owning import building_objection, guard_objection
from arena.games.cassino.plain import plain_moves
from arena.games.cassino.position import Position
from arena.games.cassino.values import PICTURES, ascending
from arena.games.cassino.variant import Building
from arena.games.game import MAX_MOVES, LegalMoves

MAX_LISTED = MAX_MOVES

_PAIRS = {
    (card, mate): Move(TAKE, card, ((mate,),))
    for card in PICTURES
    for mate in PICTURES
    if mate.rank == card.rank
}
_ORDER = (TAKE, BUILD, TRAIL, Verb.END_TURN)


def legal_moves(position: Position) -> LegalMoves[Move]:
    """Takes, then builds, then trails or the end of the turn."""
    if position.variant.is_plain:
        moves = plain_moves(position.seat, position.hand, position.loose, position.builds)
        if 0 < len(moves) <= MAX_LISTED:
            return LegalMoves(tuple(moves))
    return moves_in_any_variant(position)


def moves_in_any_variant(position: Position) -> LegalMoves[Move]:
    if sweeps := compulsory_sweeps(position):
        return LegalMoves(tuple(sweeps))
    lister = _Lister(position)
    moves = tuple(islice(chain.from_iterable(lister.by_kind()), MAX_LISTED + 1))
    if len(moves) > MAX_LISTED:
        return LegalMoves(lister.shortlist(), complete=False)
    return LegalMoves(moves, True, position.turn.card_played and len(moves) == 1)


class _Lister:
    """Most cards can only trail, so sets of values rule them out before any group is sought."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.variant = variant = position.variant
        self.values = values = variant.values
        self.playable = () if position.turn.card_played else position.hand
        if variant.packs > 1:
            self.playable = tuple(dict.fromkeys(self.playable))
        self.sums = self.sums_with_tops = Sums(position.loose, values)
        if variant.table_steps and (tops := position.pile_tops):
            self.sums_with_tops = Sums(position.loose + tops, values)
        self.takeable = self.sums.totals
        self.standing: dict[int, list[Build]] = {}
        self.is_bound = bool(position.turn.must_take)
        """Whether the hand has to keep a guard for some build."""
        for build in position.builds:
            self.standing.setdefault(build.value, []).append(build)
            self.takeable |= 1 << build.value
            self.is_bound |= build.owner == position.seat

    def by_kind(self) -> list[Iterable[Move]]:
        """A stream of moves for each card that may take, each way to build, and the rest."""
        streams = []
        set_in_hand = self.values.set_in_hand
        for card in self.playable:
            if set_in_hand[card] & self.takeable or not set_in_hand[card]:
                streams.append(self.takes(card))
        if rules := self.variant.building:
            streams += self.building(rules)
        streams.append(self.idle_moves())
        return streams

    def shortlist(self) -> tuple[Move, ...]:
        """Each card's exhaustive take and its trail, then some moves of every kind in turn."""
        moves = dict.fromkeys(chain(*map(self.exhaustive_takes, self.playable), self.idle_moves()))
        for move in filter(None, chain.from_iterable(zip_longest(*self.by_kind()))):
            if len(moves) == MAX_LISTED:
                break
            moves.setdefault(move)
        return tuple(sorted(moves, key=lambda move: _ORDER.index(move.verb)))

    def idle_moves(self) -> Iterable[Move]:
        """The trails, or once the hand card is played, the end of the turn."""
        position, duties = self.position, self.variant.duties
        if position.turn.card_played:
            return [END_TURN]
        if position.turn.must_take:
            return []
        if not (self.is_bound or duties.take_own_rank or duties.take_when_able):
            return map(TRAILS.__getitem__, self.playable)
        return [TRAILS[c] for c in self.playable if not trail_objection(position, c, self.sums)]

    def takes(self, card: Card) -> Iterable[Move]:
        values = self.values.in_hand[card]
        if not values:
            return [_PAIRS[card, mate] for mate in self.position.loose if mate.rank == card.rank]
        if len(values) > 1:
            return _distinct(chain(*(self.takes_as(card, value) for value in values)))
        return self.takes_as(card, values[0])

    def takes_as(self, card: Card, value: int) -> Iterator[Move]:
        standing = self.standing.get(value, ())
        if self.is_bound and not self.may_take_as(card, standing):
            return
        for builds in self.builds_to_take(card, standing) if standing else ((),):
            for groups in self.selections(card, value):
                if groups or builds:
                    yield new_move(TAKE, card, groups, builds)

    def builds_to_take(
        self, card: Card, standing: Sequence[Build]
    ) -> Iterator[tuple[NamedBuild, ...]]:
        required: Sequence[Build] = ()
        if self.variant.duties.take_completely:
            required = standing
        elif self.is_bound and guard_objection(self.position, card):
            required = [build for build in standing if build.owner == self.position.seat]
        optional = [build for build in standing if build not in required]
        for size in range(len(optional) + 1):
            for chosen in combinations(optional, size):
                yield self.named(*required, *chosen)

    def may_take_as(self, card: Card, standing: Sequence[Build]) -> bool:
        """Whether `card` is free to take at the value of which `standing` are all the builds."""
        owed = self.position.turn.must_take
        if owed and not any(build.value == owed for build in standing):
            return False
        return not guard_objection(self.position, card, standing)

    def selections(self, card: Card, value: int) -> Iterator[Selection]:
        """The loose cards that `card` may take, as the variant's duties allow."""
        duties = self.variant.duties
        if duties.take_completely:
            return complete_selections(self.position.loose, self.values, value)
        if duties.take_own_rank and (mates := rank_mates(self.position, card)):
            return _completed_with(mates, self.sums.selections(value))
        return self.sums.selections(value)

    def exhaustive_takes(self, card: Card) -> Iterator[Move]:
        if not self.values.in_hand[card]:
            yield from islice(self.takes(card), 1)
        for value in self.values.in_hand[card]:
            groups, standing = self.sums.exhaustive_selection(value), self.standing.get(value, [])
            if (groups or standing) and self.may_take_as(card, standing):
                yield new_move(TAKE, card, groups, self.named(*standing))

    def building(self, rules: Building) -> list[Iterator[Move]]:
        position, set_in_hand = self.position, self.values.set_in_hand
        held = held_twice = 0
        for card in position.hand:
            held_twice |= held & set_in_hand[card]
            held |= set_in_hand[card]
        streams = []
        for card in () if position.turn.must_take else self.playable:
            if card not in self.values.in_sum or card in rules.never_with:
                continue
            kept = held & ~set_in_hand[card] | held_twice
            if targets := kept and kept & self.sums_with_tops.totals_with(card):
                streams += [self.builds(rules, card, value) for value in ascending(targets)]
            for build in position.builds if rules.may_raise else ():
                if held >> (value := build.value + self.values.in_sum[card]) & 1:
                    streams.append(self.raises(rules, card, value, build))
        if self.variant.table_steps:
            targets = held & self.sums_with_tops.totals
            streams += [self.table_steps(rules, value) for value in ascending(targets)]
        return streams

    def builds(self, rules: Building, card: Card, value: int) -> Iterator[Move]:
        """The hand keeps a card of `value`, so only a standing build can be in the way."""
        position = self.position
        may_start, joins = True, []
        if position.builds:
            may_start = not building_objection(position, rules, card, value, None)
            for build in self.standing.get(value, ()):
                if not building_objection(position, rules, card, value, build):
                    joins.append(self.named(build))
            if not (joins or may_start):
                return
        # Pile tops only join. Where they are in play, a value that has a build gets no second one.
        sums = self.sums if may_start else self.sums_with_tops
        alone = ((card,),)
        for groups in sums.selections_with(card, value):
            if may_start and groups != alone:
                yield new_move(BUILD, card, groups, (), value)
            for joined in joins:
                yield new_move(BUILD, card, groups, joined, value)

    def raises(self, rules: Building, card: Card, value: int, build: Build) -> Iterator[Move]:
        if not building_objection(self.position, rules, card, value, build):
            raised = build.named_by(self.position.seat)
            for groups in self.sums.selections(value):
                yield new_move(BUILD, card, groups, (), value, raised)

    def table_steps(self, rules: Building, value: int) -> Iterator[Move]:
        for build in self.standing.get(value, []):
            if not building_objection(self.position, rules, None, value, build):
                for group in self.sums_with_tops.groups(value):
                    yield new_move(BUILD, None, (group,), self.named(build), value)
        if not building_objection(self.position, rules, None, value, None):
            yield from _distinct(self.steps_onto_loose_cards(value))
            for group in self.sums.groups(value):
                if len(group) > 1:
                    yield new_move(BUILD, None, (group,), (), value)

    def steps_onto_loose_cards(self, value: int) -> Iterator[Move]:
        for card in reversed(self.sums.cards):
            if value in (self.values.in_sum[card], self.values.alone.get(card)):
                for group in self.sums_with_tops.groups(value):
                    if card not in group:
                        yield new_move(BUILD, None, ((card,), group), (), value)

    def named(self, *builds: Build) -> tuple[NamedBuild, ...]:
        return tuple(build.named_by(self.position.seat) for build in builds)


def _completed_with(
    singles: Sequence[Card], selections: Iterable[Selection]
) -> Iterator[Selection]:
    """The different selections that result when each missing one of `singles` is added."""
    seen = set()
    for selection in selections:
        cards = frozenset(chain(*selection))
        if (whole := cards.union(singles)) not in seen:
            seen.add(whole)
            yield (*((card,) for card in singles if card not in cards), *selection)


def _distinct(moves: Iterable[Move]) -> Iterator[Move]:
    seen = set()
    for move in moves:
        if move not in seen:
            seen.add(move)
            yield move
