"""Choosing the ladder's next table: the one that we expect to learn most from."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import chain, combinations
from random import Random
from typing import Protocol

import numpy as np

from arena.rating.likelihood import Array, Mask, Numbers, logistic

RANDOM_SHARE = 0.2
"""Random tables find what the model cannot foresee, such as a bot that beats only the best."""
SHORTLIST = 48


class Knowledge(Protocol):
    """The part of an `arena.rating.fit.ExactFit` that pairing needs."""

    @property
    def index(self) -> Mapping[Hashable, int]: ...
    @property
    def strengths(self) -> Array: ...
    @property
    def pairing_covariance(self) -> Array: ...
    @property
    def groups(self) -> Numbers: ...
    @property
    def dispersion(self) -> float: ...


class Matchmaker:
    def __init__(
        self,
        fit: Knowledge,
        owners: Mapping[Hashable, Collection[Hashable]],
        sides: int,
        games: int,
        chance: Random,
    ) -> None:
        """`owners` has each bot on the ladder. Those that share an owner are never opposed."""
        self._bots = list(owners)
        self._position = {bot: position for position, bot in enumerate(self._bots)}
        self._sides = sides
        self._chance = chance
        rows = [fit.index[bot] for bot in self._bots]
        self._covariance = fit.pairing_covariance[np.ix_(rows, rows)]
        self._groups = fit.groups[rows]
        self._owners = list(map(frozenset, owners.values()))
        self._may_meet = _may_meet(self._owners)
        # Half the gap: the whole of it is so often noise that it does worse than chance.
        odds = logistic(np.subtract.outer(fit.strengths[rows], fit.strengths[rows]) / 2)
        self._information = odds * (1 - odds) * games / (sides - 1) / fit.dispersion

    def expect(self, table: Sequence[Hashable]) -> None:
        """Count a match that has no result yet as if it had told us what it will."""
        seated = [self._position[bot] for bot in table if bot in self._position]
        for i, j in combinations(seated, 2):
            spread = self._covariance[i] - self._covariance[j]
            gain = 1 / (1 / self._information[i, j] + spread[i] - spread[j])
            self._covariance -= gain * np.outer(spread, spread)
            self._groups[self._groups == self._groups[j]] = self._groups[i]

    def next_table(
        self, free: Collection[Hashable], unsettled: Collection[Hashable]
    ) -> list[Hashable] | None:
        """`free` bots, one of them `unsettled` or new to another; None if there are none such."""
        is_free, is_unsettled = (self._mask(bots) for bots in (free, unsettled))
        allowed = self._may_meet & np.outer(is_free, is_free)
        # Groups that have never met come first, and a new version is such a group.
        strangers = np.not_equal.outer(self._groups, self._groups)
        openings = (allowed & strangers, allowed & ~strangers & is_unsettled[:, None])
        if not any(map(np.any, openings)):
            return None
        gains = self._random_gains() if self._chance.random() < RANDOM_SHARE else self._gains()
        # Owners decide whether a table fills. A ladder with too few would try every pair in vain.
        tried = set()
        for first, second in chain.from_iterable(_best_first(each, gains) for each in openings):
            if (owners := (self._owners[first], self._owners[second])) in tried:
                continue
            tried.add(owners)
            if table := self._fill([first, second], allowed, gains):
                self._chance.shuffle(table)
                return [self._bots[position] for position in table]
        return None

    def _fill(self, table: list[int], allowed: Mask, gains: Array) -> list[int] | None:
        while len(table) < self._sides:
            candidates = np.flatnonzero(allowed[table].all(axis=0))
            if not len(candidates):
                return None
            table.append(candidates[gains[table].sum(axis=0)[candidates].argmax()])
        return table

    def _gains(self) -> Array:
        """By how much a match of each pair would lower the summed variance of the ratings."""
        centred = self._covariance - self._covariance.mean(axis=0)
        learnt = self._information * _between_pairs(centred.T @ centred)
        return learnt / (1 + self._information * _between_pairs(self._covariance))

    def _random_gains(self) -> Array:
        return np.random.default_rng(self._chance.getrandbits(64)).random(self._may_meet.shape)

    def _mask(self, bots: Collection[Hashable]) -> Mask:
        return np.array([bot in bots for bot in self._bots], dtype=bool)


def shortlist(variances: Array, ready: Mask, wanting: Mask, chance: Random) -> Numbers:
    """The positions of a few bots of a large field, for a `Matchmaker` to choose among.

    Half are those `wanting` matches that we know least of. The others are drawn at random.
    """
    draw = np.random.default_rng(chance.getrandbits(64))
    if not len(loose := np.flatnonzero(ready & wanting)):
        return loose
    if len(loose) > (half := SHORTLIST // 2):
        # A little noise, so that a few who cannot be seated do not keep the rest waiting.
        needs = variances[loose] * (1 + draw.random(len(loose)))
        loose = loose[np.argpartition(-needs, half)[:half]]
    everybody = np.flatnonzero(ready)
    others = draw.choice(everybody, min(SHORTLIST - len(loose), len(everybody)), replace=False)
    return np.union1d(loose, others)


def _best_first(pairs: Mask, gains: Array) -> Iterator[tuple[int, int]]:
    """The best nearly always serves, so it comes once more, ahead of the sorting."""
    if len(places := np.flatnonzero(pairs)):
        own = gains.flat[places]
        yield divmod(int(places[own.argmax()]), len(pairs))
        yield from (divmod(place, len(pairs)) for place in places[np.argsort(-own)].tolist())


def _between_pairs(matrix: Array) -> Array:
    """x'Mx for the contrast x of each pair."""
    return np.add.outer(matrix.diagonal(), matrix.diagonal()) - 2 * matrix


def _may_meet(owners: Sequence[Collection[Hashable]]) -> Mask:
    allowed = ~np.eye(len(owners), dtype=bool)
    stables: dict[Hashable, list[int]] = {}
    for position, its_owners in enumerate(owners):
        for owner in its_owners:
            stables.setdefault(owner, []).append(position)
    for stable in stables.values():
        allowed[np.ix_(stable, stable)] = False
    return allowed
