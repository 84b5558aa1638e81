"""Listing the legal moves of a position, in bounded time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, zip_longest

from arena.games.cards import PACK, Card
from arena.games.cassino.builds import Build, NamedBuild
from arena.games.cassino.complete import complete_selections
from arena.games.cassino.duties import compulsory_sweeps, rank_mates, trail_objection
from arena.games.cassino.groups import Selection, Sums
from arena.games.cassino.moves import END_TURN, Move, Verb
from arena.games.cassino.owning import building_objection, guard_objection
from arena.games.cassino.position import Position
from arena.games.cassino.variant import Building
from arena.games.game import LegalMoves

MAX_LISTED = 256

_TRAILS = {card: Move(Verb.TRAIL, card) for card in PACK}
_ORDER = (Verb.TAKE, Verb.BUILD, Verb.TRAIL, Verb.END_TURN)


def legal_moves(position: Position) -> LegalMoves[Move]:
    """Takes, then builds, then trails or the end of the turn."""
    if sweeps := compulsory_sweeps(position):
        return LegalMoves(tuple(sweeps))
    lister = _Lister(position)
    moves = tuple(islice(chain(*lister.by_kind()), MAX_LISTED + 1))
    if len(moves) > MAX_LISTED:
        return LegalMoves(lister.shortlist(), complete=False)
    return LegalMoves(moves, automatic=position.turn.card_played and len(moves) == 1)


class _Lister:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.variant = position.variant
        self.values = position.variant.values
        self.playable = () if position.turn.card_played else tuple(dict.fromkeys(position.hand))
        self.standing: dict[int, list[Build]] = {}
        for build in position.builds:
            self.standing.setdefault(build.value, []).append(build)
        self.sums = self.sums_with_tops = Sums(position.loose, self.values)
        if tops := position.pile_tops:
            self.sums_with_tops = Sums(position.loose + tops, self.values)

    def by_kind(self) -> list[Iterable[Move]]:
        rules = self.variant.building
        building = self.building(rules) if rules else ()
        return [*map(self.takes, self.playable), *building, self.idle_moves()]

    def shortlist(self) -> tuple[Move, ...]:
        """Each card's exhaustive take and its trail, then some moves of every kind in turn."""
        moves = dict.fromkeys(chain(*map(self.exhaustive_takes, self.playable), self.idle_moves()))
        for move in filter(None, chain.from_iterable(zip_longest(*self.by_kind()))):
            if len(moves) == MAX_LISTED:
                break
            moves.setdefault(move)
        return tuple(sorted(moves, key=lambda move: _ORDER.index(move.verb)))

    def idle_moves(self) -> list[Move]:
        """The trails, or once the hand card is played, the end of the turn."""
        position = self.position
        if position.turn.card_played:
            return [END_TURN]
        if position.turn.must_take:
            return []
        return [_TRAILS[c] for c in self.playable if not trail_objection(position, c, self.sums)]

    def takes(self, card: Card) -> Iterable[Move]:
        values = self.values.in_hand[card]
        if not values:
            return [Move(Verb.TAKE, card, ((mate,),)) for mate in rank_mates(self.position, card)]
        if len(values) > 1:
            return _distinct(chain(*(self.takes_as(card, value) for value in values)))
        can_take = values[0] in self.standing or self.sums.has_group(values[0])
        return self.takes_as(card, values[0]) if can_take else ()

    def takes_as(self, card: Card, value: int) -> Iterator[Move]:
        position = self.position
        standing = self.standing.get(value, [])
        if not self.may_take_as(card, standing):
            return
        required: list[Build] = []
        if self.variant.duties.take_completely:
            required = standing
        elif standing and guard_objection(position, card):
            required = [build for build in standing if build.owner == position.seat]
        for builds in self.choices_of(standing, required) if standing else [()]:
            for groups in self.selections(card, value):
                if groups or builds:
                    yield Move(Verb.TAKE, card, groups, builds)

    def choices_of(
        self, standing: Sequence[Build], required: Sequence[Build]
    ) -> Iterator[tuple[NamedBuild, ...]]:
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
                yield Move(Verb.TAKE, card, groups, self.named(*standing))

    def building(self, rules: Building) -> Iterator[Iterator[Move]]:
        """A stream of moves for each way to build."""
        held = [value for card in self.position.hand for value in self.values.in_hand[card]]
        targets = sorted(set(held))
        for card in () if self.position.turn.must_take else self.playable:
            if card not in self.values.in_sum:
                continue
            own = self.values.in_hand[card]
            for value in targets:
                is_kept = value not in own or held.count(value) > 1
                if is_kept and self.sums_with_tops.has_group_with(card, value):
                    yield self.builds(rules, card, value)
            for build in self.position.builds if rules.may_raise else ():
                if (value := build.value + self.values.in_sum[card]) in targets:
                    yield self.raises(rules, card, value, build)
        for value in targets if self.variant.table_steps else ():
            if self.sums_with_tops.has_group(value):
                yield self.table_steps(rules, value)

    def builds(self, rules: Building, card: Card, value: int) -> Iterator[Move]:
        joins = [
            self.named(build)
            for build in self.standing.get(value, [])
            if not building_objection(self.position, rules, card, value, build)
        ]
        may_start = not building_objection(self.position, rules, card, value, None)
        if not (joins or may_start):
            return
        # Pile tops only join. Where they are in play, a value that has a build gets no second one.
        sums = self.sums if may_start else self.sums_with_tops
        for groups in sums.selections_with(card, value):
            if may_start and groups != ((card,),):
                yield Move(Verb.BUILD, card, groups, (), value)
            for joined in joins:
                yield Move(Verb.BUILD, card, groups, joined, value)

    def raises(self, rules: Building, card: Card, value: int, build: Build) -> Iterator[Move]:
        if not building_objection(self.position, rules, card, value, build):
            raised = build.named_by(self.position.seat)
            for groups in self.sums.selections(value):
                yield Move(Verb.BUILD, card, groups, (), value, raised)

    def table_steps(self, rules: Building, value: int) -> Iterator[Move]:
        for build in self.standing.get(value, []):
            if not building_objection(self.position, rules, None, value, build):
                for group in self.sums_with_tops.groups(value):
                    yield Move(Verb.BUILD, None, (group,), self.named(build), value)
        if not building_objection(self.position, rules, None, value, None):
            yield from _distinct(self.steps_onto_loose_cards(value))
            for group in self.sums.groups(value):
                if len(group) > 1:
                    yield Move(Verb.BUILD, None, (group,), (), value)

    def steps_onto_loose_cards(self, value: int) -> Iterator[Move]:
        for card in self.sums.cards:
            if value in (self.values.in_sum[card], self.values.alone.get(card)):
                for group in self.sums_with_tops.groups(value):
                    if card not in group:
                        yield Move(Verb.BUILD, None, ((card,), group), (), value)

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
