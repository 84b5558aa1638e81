"""Telling a game of the Cassino family."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from arena.games.cards import Cards, spell, without
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.scoring import Award, Majority
from arena.games.cassino.state import State
from webui.replay.family import Scene
from webui.replay.schema import Cell, Cluster, Column, Sentence, Table
from webui.replay.sentences import card, listed, player

BIG_CAPTURE = 4
"""Cards, the played one included."""

AWARD_TITLES = {
    "most cards": gettext_lazy("Most cards"),
    "most spades": gettext_lazy("Most spades"),
    "big cassino": gettext_lazy("Big cassino"),
    "little cassino": gettext_lazy("Little cassino"),
    "aces": gettext_lazy("Aces"),
}


class CassinoNarrator:
    def __init__(self) -> None:
        self._deals = 0

    def opening(self, state: State) -> Scene:
        return self._deal(state)

    def scenes(self, before: State, seat: int, move: Move, after: State) -> Iterator[Scene]:
        laid = before.lay(seat, move)
        table = self.table(laid)
        taken = (*move.table_cards, move.card) if move.verb is Verb.TAKE else ()
        if taken:
            # The capture lies open for one frame before it joins the pile.
            side = laid.seating.side_of(seat)
            table[f"pile{side}"] = spell(without(laid.piles[side], *taken))
            table["capture"] = [_capture(seat, move)]
        yield Scene("move", _sentence(seat, move), table, highlight=len(taken) >= BIG_CAPTURE)
        if len(after.stock) < len(laid.stock):
            yield self._deal(after)

    def _deal(self, state: State) -> Scene:
        self._deals += 1
        say = _("The cards are dealt. %(player)s leads.") % {"player": player(state.to_play or 0)}
        if not state.stock:
            say += " " + _("This is the last deal.")
        chapter = _("Deal %(number)d") % {"number": self._deals}
        return Scene("deal", say, self.table(state), chapter)

    def table(self, state: State) -> Table:
        table: Table = {
            "stock": len(state.stock),
            "loose": spell(state.loose),
            "builds": [
                Cluster(groups=[*map(spell, build.groups)], seat=build.owner, value=build.value)
                for build in state.builds
            ],
            "capture": [],
        }
        for seat, hand in enumerate(state.hands):
            table[f"hand{seat}"] = spell(hand)
        for side, (pile, points) in enumerate(zip(state.piles, state.result().scores, strict=True)):
            table[f"pile{side}"] = spell(pile)
            table[f"tally{side}"] = [len(pile), sum(c.suit == "S" for c in pile)]
            table[f"points{side}"] = ngettext("%(n)d pt", "%(n)d pts", points) % {"n": points}
        return table

    def breakdown(self, last: State) -> list[Column]:
        return [_column(award, last.piles) for award in last.variant.awards]

    def words(self) -> dict[str, str]:
        return {
            "unit": _("Points"),
            "nextHighlight": _("Next big capture"),
            "lastDeal": _("Last deal"),
            "captured": _("Cards captured"),
            "spades": _("Spades captured"),
            "pointsSoFar": _("Points, as the piles stand"),
            "build": _("Build"),
            "capture": _("Capture"),
            "pile": _("Pile"),
            "capturedBy": _("Captured by"),
        }


def _capture(seat: int, move: Move) -> Cluster:
    groups = (*move.groups, *(group for build in move.builds for group in build.groups))
    return Cluster(groups=[*map(spell, groups)], seat=seat, played=str(move.card))


def _sentence(seat: int, move: Move) -> Sentence:
    parts = {"player": player(seat), "card": card(move.card), "value": move.value}
    if move.verb is Verb.TRAIL:
        return _("%(player)s trails %(card)s.") % parts
    groups = [" + ".join(map(card, group)) for group in move.groups]
    if move.verb is Verb.TAKE:
        groups += [_("the build of %(value)d") % {"value": build.value} for build in move.builds]
        sentence = _("%(player)s takes %(groups)s with %(card)s.")
    elif move.builds:
        sentence = _("%(player)s adds %(groups)s to the build of %(value)d.")
    else:
        sentence = _("%(player)s builds %(value)d with %(card)s: %(groups)s.")
    return sentence % {**parts, "groups": listed(groups or [_("nothing")])}


def _column(award: Award, piles: tuple[Cards, ...]) -> Column:
    cells = []
    for count, points in zip(award.counts(piles), award.score(piles), strict=True):
        cell = Cell(text=str(points), tone="gain") if points else Cell(text="–")
        if isinstance(award, Majority):
            cell["note"] = f"({count})"
        cells.append(cell)
    return Column(title=str(AWARD_TITLES.get(award.name, award.name)), cells=cells)
