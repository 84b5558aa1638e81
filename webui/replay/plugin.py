"""Telling a plug-in's game, from its zones, its notation and what its rules announce."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from arena.games.cards import Card, parse_card, spell, without
from arena.games.plugin import PluginGame
from arena.games.plugin.moves import CARD, Move
from arena.games.plugin.snapshot import Slot, Snapshot, is_seen
from arena.games.plugin.state import Announcement, State
from arena.games.plugin.zones import Lying, Value
from webui.replay.family import Scene
from webui.replay.schema import Cell, Cluster, Column, Guide, Place, Sentence, Table
from webui.replay.sentences import card, listed, number, player, secret_card
from webui.replay.words import SYMBOLS, pitch_of

MOST_COLUMNS = 12


class Narrator:
    _game: PluginGame

    def __init__(self) -> None:
        self._scores: list[tuple[int, ...]] = []
        """As each round was dealt."""
        self._arrivals: list[str] = []
        """The zones that hold cards, in the order in which they got them, as in a trick."""

    def opening(self, state: State) -> Scene:
        self._game = PluginGame(state.rules)
        self._scores.append((0,) * state.seating.sides)
        return self._deal(state)

    def scenes(self, before: State, seat: int, move: Move, after: State) -> Iterator[Scene]:
        told = [each for each in after.announcements if each.table.round == before.round]
        scenes = [self._move(before, seat, move, told[0].table if told else after)]
        for each in told:
            table = self.table(each.table)
            scenes.append(Scene("clear", _announced(each), table, highlight=each.highlight))
        if after.round != before.round:
            scenes += [self._round_end(after, scenes[-1].table), self._deal(after)]
        elif (table := self.table(after)) != scenes[-1].table | {"marked": ""}:
            scenes.append(Scene("clear", scenes[-1].say, table, brief=True))
        return iter(scenes)

    def _move(self, before: State, seat: int, move: Move, then: Snapshot) -> Scene:
        is_secret = move.verb in before.rules.secret_moves
        words = with_cards(move, holder=seat if is_secret else None)
        say = _("%(player)s: %(move)s") % {"player": player(seat), "move": words}
        marked = "" if is_secret else spell(move.cards)
        swept = _face_up(before) - _face_up(then)
        if then.round == before.round and not (swept and marked):
            return Scene("move", say, self.table(then) | {"marked": marked})
        # The cards are about to be gathered up, so they are first shown as they were played.
        lifted, rest = _lifted(before, seat, () if is_secret else move.cards)
        played = [Cluster(groups=[spell(lifted)], seat=seat)] if lifted else []
        return Scene("move", say, self.table(rest) | {"marked": marked, "played": played})

    def _round_end(self, after: State, table: Table) -> Scene:
        gains = [
            f"{player(side)} {_signed(new - old)}"
            for side, (old, new) in enumerate(zip(self._scores[-1], after.scores, strict=True))
        ]
        self._scores.append(after.scores)
        say = _("The round is over: %(gains)s.") % {"gains": listed(gains)}
        return Scene("round", say, table | _scores(after), highlight=True)

    def _deal(self, state: State) -> Scene:
        parts = {"number": state.round, "player": player(state.to_play or 0)}
        told = [_announced(each) for each in state.announcements if each.table.round == state.round]
        say = " ".join([_("Round %(number)d is dealt. %(player)s starts.") % parts, *told])
        return Scene("deal", say, self.table(state), _("Round %(number)d") % parts)

    def table(self, state: Snapshot) -> Table:
        places: list[Place] = []
        table: Table = {"places": places, "played": [], "marked": "", **_scores(state)}
        for zone, cards in state.zones():
            places.append(_place(state, zone, zone.field.lying.value))
            table[f"@{zone}"] = len(cards) if zone.field.lying is Lying.FACE_DOWN else spell(cards)
        for counter, value in state.counters():
            if counter.field.shown:
                places.append(_place(state, counter, "counter"))
                is_a_flag = isinstance(counter.field.start, bool)
                table[f"@{counter}"] = _figure("✓" * bool(value) if is_a_flag else value)
        filled = [f"@{zone}" for zone, cards in state.zones() if cards]
        self._arrivals = [key for key in dict.fromkeys(self._arrivals + filled) if key in filled]
        return table | {"arrivals": " ".join(self._arrivals)}

    def breakdown(self, last: State) -> list[Column]:
        if not 1 < len(self._scores) <= MOST_COLUMNS:
            return []
        return [
            Column(
                title=_("Round %(number)d") % {"number": count},
                isRound=True,
                cells=[Cell(text=_figure((b - a) or None)) for a, b in zip(*pair, strict=True)],
            )
            for count, pair in enumerate(pairwise([*self._scores, last.scores]), start=1)
        ]

    def guide(self) -> Guide:
        fewest = self._game.rules.fewest_wins
        wins = _("The lowest score wins.") if fewest else _("The highest score wins.")
        terms = {
            _("Score"): _("It stands in gold by each name.") + " " + wins,
            _("A raised card"): _("One that the last move named."),
        }
        return Guide(aim=pitch_of(self._game) or wins, terms=terms)

    def words(self) -> dict[str, str]:
        return {"unit": _("Score"), "nextHighlight": _("Next highlight"), "played": _("Played")}


def with_cards(text: str, holder: int | None = None) -> Sentence:
    """A designer's text as a sentence. With a `holder`, only that seat is shown its cards."""

    def placeholder(name: str) -> str:
        return card(parse_card(name)) if holder is None else secret_card(parse_card(name), holder)

    plain = text.replace("{", "(").replace("}", ")")
    return CARD.sub(lambda found: placeholder(found[0]), plain)


def _announced(said: Announcement) -> Sentence:
    text = with_cards(str(said.text))
    if said.seat is None or not 0 <= said.seat < said.table.seating.seats:
        return text
    return f"{player(said.seat)} {text}"


def _place(state: Snapshot, slot: Slot[Any], kind: str) -> Place:
    seats = range(state.seating.seats) if slot.field.each else ()
    owners = [seat for seat in seats if slot.is_of(seat, state.seating)]
    return Place(key=f"@{slot}", title=slot.title, kind=kind, seats=owners)


def _face_up(state: Snapshot) -> set[Card]:
    spread = (cards for slot, cards in state.zones() if slot.field.lying is Lying.FACE_UP)
    return {each for cards in spread for each in cards}


def _lifted(state: State, seat: int, named: tuple[Card, ...]) -> tuple[list[Card], State]:
    """Those of the `named` cards that the seat holds, and the position without them."""
    lifted: list[Card] = []
    rest = []
    for slot, cards in state.zones():
        is_own = slot.field.lying is Lying.HAND and is_seen(slot, seat, state.seating)
        taken = [each for each in dict.fromkeys(named) if is_own and each in cards]
        lifted += taken
        rest.append(without(cards, *taken))
    return lifted, replace(state, _cards=tuple(rest))


def _scores(state: Snapshot) -> Table:
    return {f"score{side}": number(score) for side, score in enumerate(state.scores)}


def _figure(value: Value) -> str:
    if isinstance(value, int):
        return number(value)
    return SYMBOLS.get(value, value) if value else "–"


def _signed(points: int) -> str:
    return f"+{points}" if points >= 0 else number(points)
