"""A Cassino move lister that is slow and plainly right.

It tries every card with every part of the table, and keeps what the rules allow. It takes nothing
from the engine but the position: the rules are written out again here, game by game.
"""

from functools import cache
from itertools import combinations, permutations

from arena.games.cards import in_order, without

BASE, CLASSIC, ROYAL, SWAZI = "cassino", "cassino-classic", "cassino-royal", "cassino-swazi"
SWEDISH, FINNISH, NORWEGIAN = "kasino-swedish", "kasino-finnish", "kasino-norwegian"
KRYP = "krypkasino"


def subsets(items):
    return [chosen for size in range(len(items) + 1) for chosen in combinations(items, size)]


def hand_values(game, card):
    if game in (BASE, CLASSIC) and card.is_picture:
        return []
    if game in (FINNISH, NORWEGIAN) and str(card) in ("2S", "TD"):
        return [15 if str(card) == "2S" else 16]
    if card.rank == 1 and game not in (BASE, CLASSIC):
        return [1, 14] if game in (ROYAL, SWAZI, SWEDISH) else [14]
    return [card.rank]


def is_group(game, cards, value):
    if game in (BASE, CLASSIC) and any(card.is_picture for card in cards):
        return False
    ranks = [card.rank for card in cards]
    high_ace = game in (ROYAL, SWAZI, SWEDISH) and ranks == [1] and value == 14
    return sum(ranks) == value or high_ace


@cache
def are_groups(game, cards, value):
    return not cards or any(
        are_groups(game, without(cards[1:], *others), value)
        for others in subsets(cards[1:])
        if is_group(game, (cards[0], *others), value)
    )


class SlowLister:
    def __init__(self, here):
        self.here, self.game = here, here.variant.id
        self.side = here.seat % here.seating.sides
        self.own = [build for build in here.builds if build.owner == here.seat]
        self.first_of_two = here.seating.seats == 2 and here.stock_size > 0
        rivals = [pile for side, pile in enumerate(here.piles) if side != self.side]
        self.tops = tuple(pile[-1] for pile in rivals if pile and self.game == SWAZI)

    def moves(self):
        """Each as (verb, card, value, table cards)."""
        found = set(self.table_steps()) if self.game == SWAZI else set()
        if self.here.turn.card_played:
            return found | {("end turn", None, 0, ())}
        for card in self.here.hand:
            found |= {("trail", card, 0, ())} if self.may_trail(card) else set()
            found |= {("take", card, 0, cards) for cards in self.takes(card)}
            found |= {("build", card, value, cards) for value, cards in self.builds(card)}
        sweeps = {m for m in found if m[0] == "take" and len(m[3]) == len(self.here.loose)}
        return sweeps if self.game == KRYP and sweeps else found

    def guarded(self, played, values):
        hand = without(self.here.hand, played) if played else self.here.hand
        values = sorted(set(values))
        useful = [card for card in hand if set(hand_values(self.game, card)) & set(values)]
        return any(
            all(v in hand_values(self.game, card) for v, card in zip(values, cards, strict=True))
            for cards in permutations(useful, len(values))
        )

    def is_opponents(self, build):
        return build.owner % self.here.seating.sides != self.side

    def may_trail(self, card):
        game, here = self.game, self.here
        owner_may_not = game in (CLASSIC, ROYAL, NORWEGIAN) or (game == SWAZI and self.first_of_two)
        return not (
            here.turn.must_take
            or (self.own and owner_may_not)
            or (game == ROYAL and card.rank in [other.rank for other in here.loose])
            or (game == KRYP and any(self.takes(card)))
            or not self.guarded(card, [build.value for build in self.own])
        )

    def takes(self, card):
        here = self.here
        if not hand_values(self.game, card):
            yield from ((other,) for other in here.loose if other.rank == card.rank)
        for value in hand_values(self.game, card):
            standing = [build for build in here.builds if build.value == value]
            for builds in subsets(standing):
                if not self.guarded(card, [b.value for b in self.own if b not in builds]):
                    continue
                if here.turn.must_take not in (0, value):
                    continue
                if self.game == SWAZI and len(builds) < len(standing):
                    continue
                for loose in subsets(here.loose):
                    if (loose or builds) and self.may_take(card, loose, value):
                        yield cards_of(loose, builds)

    def may_take(self, card, loose, value):
        if not are_groups(self.game, loose, value):
            return False
        left = without(self.here.loose, *loose)
        if self.game == ROYAL:
            return card.rank not in [other.rank for other in left]
        if self.game in (SWAZI, KRYP):
            return not any(is_group(self.game, cards, value) for cards in subsets(left))
        return True

    def may_own(self, played, value, onto):
        """Whether a build of `value`, made from `onto` or from nothing, may be the seat's."""
        others = [build for build in self.here.builds if build is not onto]
        kept = [build.value for build in others if build in self.own]
        if kept and (self.game == NORWEGIAN or (self.game == SWAZI and self.first_of_two)):
            return False
        if self.game == SWAZI and value in [build.value for build in others]:
            return False
        return self.guarded(played, filter(None, [*kept, value, self.here.turn.must_take]))

    def builds(self, card):
        game, here = self.game, self.here
        if game in (SWEDISH, FINNISH, KRYP) or here.turn.must_take:
            return
        if game == NORWEGIAN and (card.rank == 1 or str(card) in ("2S", "TD")):
            return
        for value in range(1, 17):
            for onto in (None, *here.builds):
                if self.may_own(card, value, onto):
                    for cards in self.build_material(card, value, onto):
                        yield value, cards_of(cards, [onto] if onto else [])

    def build_material(self, card, value, onto):
        game, loose = self.game, self.here.loose
        if onto is None:
            return [c for c in subsets(loose) if c and are_groups(game, (card, *c), value)]
        if onto.value == value and not (game == SWAZI and self.is_opponents(onto)):
            return [c for c in subsets(loose + self.tops) if are_groups(game, (card, *c), value)]
        if self.may_raise(onto) and is_group(game, (card, *onto.cards), value):
            return [c for c in subsets(loose) if are_groups(game, c, value)]
        return []

    def may_raise(self, build):
        if self.game == BASE or len(build.groups) > 1:
            return False
        if self.game == SWAZI:
            return self.is_opponents(build)
        return self.game == CLASSIC or build not in self.own

    def table_steps(self):
        here = self.here
        for value in range(1, 15):
            groups = [g for g in subsets(here.loose + self.tops) if is_group(SWAZI, g, value)]
            for build in here.builds:
                if build.value == value and self.may_add_to(build):
                    yield from (("build", None, value, cards_of(g, [build])) for g in groups)
            if not self.may_own(None, value, None):
                continue
            for group in groups:
                if len(group) > 1 and set(group) <= set(here.loose):
                    yield "build", None, value, in_order(group)
                for card in set(here.loose) - set(group):
                    if is_group(SWAZI, [card], value):
                        yield "build", None, value, in_order([card, *group])

    def may_add_to(self, build):
        if not self.is_opponents(build):
            return self.may_own(None, build.value, build)
        turn = self.here.turn
        in_time = not turn.card_played and turn.must_take in (0, build.value)
        return in_time and self.guarded(None, [build.value, *(own.value for own in self.own)])


def cards_of(loose, builds):
    return in_order([*loose, *(card for build in builds for card in build.cards)])
