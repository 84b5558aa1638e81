"""A plug-in's game from the first deal to the last score."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from arena.games.cards import Card, Cards
from arena.games.game import NOTHING_HELD, Held, Result, Seating, Shuffle, places_by
from arena.games.plugin.moves import Move
from arena.games.plugin.rules import Rules
from arena.games.plugin.snapshot import Snapshot, frozen, is_seen
from arena.games.plugin.view import View
from arena.games.plugin.zones import HIDDEN


class Announcement(NamedTuple):
    text: str
    seat: int | None
    highlight: bool
    table: Snapshot


@dataclass(frozen=True)
class State(Snapshot):
    shuffles: int = 0
    """How many there have been in this round."""
    announcements: tuple[Announcement, ...] = field(default=(), compare=False)
    """Those made on the way here from the position before."""

    def view(self, seat: int) -> View:
        cards = tuple(
            held if is_seen(slot, seat, self.seating) else (HIDDEN,) * len(held)
            for slot, held in self.zones()
        )
        public = self.rules, self.seating, self.to_play, self.round, self.scores
        values = tuple(
            None if slot.field.secret and not slot.is_of(seat, self.seating) else value
            for slot, value in self.counters()
        )
        return View(*public, cards, values, seat)

    def moves(self) -> list[Move]:
        return [] if self.to_play is None else list(self.view(self.to_play).legal_moves().moves)

    def play(self, move: Move, shuffle: Shuffle) -> "State":
        if self.to_play is None:
            raise ValueError("the game is over")
        dealer = _Dealer(shuffle, {self.round: self.shuffles})
        position = self.thawed(dealer)
        position.play(move)
        return dealer.state_of(position)

    def result(self) -> Result:
        sign = -1 if self.rules.fewest_wins else 1
        return Result(self.scores, places_by([sign * score for score in self.scores]))


class _Dealer:
    def __init__(self, shuffle: Shuffle, shuffles_by_round: dict[int, int]) -> None:
        self._shuffle, self._counts = shuffle, shuffles_by_round
        self._announcements: list[Announcement] = []

    def shuffle(self, cards: Iterable[Card], round_number: int) -> Cards:
        earlier = self._counts.get(round_number, 0)
        self._counts[round_number] = earlier + 1
        return self._shuffle(tuple(cards), round_number, earlier)

    def announce(self, position: Rules, text: str, seat: int | None, highlight: bool) -> None:
        self._announcements.append(Announcement(text, seat, highlight, Snapshot(*frozen(position))))

    def state_of(self, position: Rules) -> State:
        shuffles = self._counts.get(position.round, 0)
        fields: tuple[Any, ...] = *frozen(position), shuffles, tuple(self._announcements)
        return State(*fields)


def start(rules: type[Rules], seating: Seating, shuffle: Shuffle) -> State:
    dealer = _Dealer(shuffle, {})
    position = rules(seating, dealer)
    position.deal()
    return dealer.state_of(position)


def sample(view: View, chance: Random, held: Held = NOTHING_HELD) -> State:
    zones = dict(view.zones())
    for seat, cards in held.items():
        if slot := replace(view, seat=seat).hand_slot():
            zones[slot] = (*cards, *zones[slot][len(cards) :])
    position = replace(view, _cards=tuple(zones.values())).thawed()
    position.guess(chance)
    return State(*frozen(position))
