"""Telling a game of the Cassino family."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from arena.games.cards import spell
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.state import State
from arena.games.cassino.variant import Variant
from webui.replay import cassino_guide, cassino_score, cassino_sentences
from webui.replay.family import Scene
from webui.replay.schema import Cluster, Column, Guide, Table
from webui.replay.sentences import number

BIG_CAPTURE = 4
"""Cards, the played one included."""


class Narrator:
    _variant: Variant

    def __init__(self) -> None:
        self._deals = 0
        self._counted: list[State] = []

    def opening(self, state: State) -> Scene:
        self._variant = state.variant
        return self._deal(state)

    def scenes(self, before: State, seat: int, move: Move, after: State) -> Iterator[Scene]:
        laid = before.lay(seat, move)
        yield self._move(before, seat, move, laid)
        if any(laid.hands) or laid.turn.card_played:
            return
        ended = laid.end_deal()
        if say := cassino_sentences.clearing(laid, ended):
            yield Scene("clear", say, self.table(ended))
        if ended.variant.goal.target and not ended.stock:
            yield self._count(ended)
        if after.to_play is not None:
            yield self._deal(after)

    def _move(self, before: State, seat: int, move: Move, laid: State) -> Scene:
        table, say = self.table(laid), cassino_sentences.move(before, seat, move, laid)
        if move.verb is not Verb.TAKE:
            return Scene("move", say, table, brief=move.verb is Verb.END_TURN)
        # The capture lies open for one frame before it joins the pile.
        side = laid.seating.side_of(seat)
        table[f"pile{side}"] = spell(before.piles[side])
        table["capture"] = [_capture(seat, move)]
        is_big = len(move.table_cards) + 1 >= BIG_CAPTURE
        return Scene("move", say, table, highlight=is_big or laid.sweeps != before.sweeps)

    def _deal(self, state: State) -> Scene:
        is_first = state.last_player is None
        self._deals += 1
        if not state.variant.goal.target:
            chapter = _("Deal %(number)d") % {"number": self._deals}
        else:
            chapter = _("Round %(number)d") % {"number": state.round} if is_first else ""
        return Scene("deal", cassino_sentences.deal(state), self.table(state), chapter)

    def _count(self, ended: State) -> Scene:
        self._counted.append(ended)
        table = self.table(ended)
        table["count"] = cassino_score.columns(ended, [ended])
        return Scene("round", cassino_sentences.count(ended), table)

    def table(self, state: State) -> Table:
        table: Table = {
            "stock": len(state.stock),
            "loose": spell(state.loose),
            "builds": [
                Cluster(groups=[*map(spell, build.groups)], seat=build.owner, value=build.value)
                for build in state.builds
            ],
            "capture": [],
            "count": [],
            "openPiles": state.variant.table_steps,
            "shuffledBack": spell(state.shuffled_back),
        }
        if state.variant.set_aside_after_each_deal:
            table["aside"] = spell(state.set_aside)
        for seat, hand in enumerate(state.hands):
            table[f"hand{seat}"] = spell(hand)
        totals = zip(state.result().scores, state.totals_after_round(), strict=True)
        for side, (pile, (points, if_counted)) in enumerate(zip(state.piles, totals, strict=True)):
            table[f"pile{side}"] = spell(pile)
            table[f"tally{side}"] = [len(pile), sum(c.suit == "S" for c in pile)]
            table[f"sweeps{side}"] = sum(sweep.side == side for sweep in state.sweeps)
            unit = ngettext("%(n)s pt", "%(n)s pts", abs(points))
            table[f"points{side}"] = unit % {"n": number(points)}
            table[f"pending{side}"] = f"+{if_counted - points}" if if_counted != points else ""
        return table

    def breakdown(self, last: State) -> list[Column]:
        rounds = self._counted if last.variant.goal.target else [last]
        return cassino_score.columns(last, rounds)

    def guide(self) -> Guide:
        return cassino_guide.guide(self._variant)

    def words(self) -> dict[str, str]:
        goal = self._variant.goal
        so_far = _("Points, as the piles stand")
        if goal.target:
            so_far = _("Points, in a game to %(target)d") % {"target": goal.target}
        elif goal.fewest_wins:
            so_far = _("Penalty points, as the piles stand")
        return {
            "unit": _("Penalties") if goal.fewest_wins else _("Points"),
            "nextHighlight": _("Next big capture"),
            "lastDeal": _("Last deal"),
            "captured": _("Cards captured"),
            "spades": _("Spades captured"),
            "sweeps": _("Sweeps"),
            "pointsSoFar": so_far,
            "pending": _("Points in this round, as the piles stand"),
            "build": _("Build"),
            "capture": _("Capture"),
            "taken": pgettext("cards that have just been captured", "Taken"),
            "pile": _("Pile"),
            "capturedBy": _("Captured by"),
            "aside": _("Set aside"),
            "shuffledBack": _("Shuffled back into the stock"),
        }


def _capture(seat: int, move: Move) -> Cluster:
    groups = (*move.groups, *(group for build in move.builds for group in build.groups))
    return Cluster(groups=[*map(spell, groups)], seat=seat, played=str(move.card))
