"""Telling a game of Crapaud."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arena.games.cards import spell
from arena.games.crapaud.moves import Move, Verb
from arena.games.crapaud.state import LIVES, MAX_TURNS, Player, State
from arena.games.crapaud.toad import totals
from webui.replay.family import Scene
from webui.replay.schema import Cell, Column, Guide, Sentence, Table
from webui.replay.sentences import card, listed, player, secret_card


class Narrator:
    def __init__(self) -> None:
        self._take = ""
        self._toads: list[int] = []
        self._lives_lost: list[int] = []
        self._lives_regained: list[int] = []

    def opening(self, state: State) -> Scene:
        self._toads, self._lives_lost, self._lives_regained = (
            [0] * len(state.players) for _tally in range(3)
        )
        return self._deal(state)

    def scenes(self, before: State, seat: int, move: Move, after: State) -> Iterator[Scene]:
        if not move.verb.ends_turn:
            yield self._first_half(before, seat, move, after)
            return
        ended = before.end_turn(seat, move)
        yield self._second_half(before, seat, move, ended)
        if ended.round_is_over:
            yield self._round_end(ended)
            if after.to_play is not None:
                yield self._deal(after)

    def _deal(self, state: State) -> Scene:
        parts = {"number": state.round, "player": player(state.lead)}
        say = _("Round %(number)d is dealt. %(player)s leads.") % parts
        return Scene("deal", say, self.table(state), _("Round %(number)d") % parts)

    def _first_half(self, before: State, seat: int, move: Move, after: State) -> Scene:
        self._take = _take_phrase(seat, move, after)
        say = _("%(player)s %(takes)s…") % {"player": player(seat), "takes": self._take}
        if after.reshuffles > before.reshuffles:
            say = _("The discards are shuffled into a new stock.") + " " + say
        return Scene("move", say, self.table(after), mid_turn=True)

    def _second_half(self, before: State, seat: int, move: Move, ended: State) -> Scene:
        parts: dict[str, object] = {"player": player(seat), "takes": self._take}
        if move.card is not None:
            parts["card"] = card(move.card)
            sentences = [_("%(player)s %(takes)s and discards %(card)s.")]
        elif before.taken is not None:
            sentences = [_("%(player)s %(takes)s and keeps it.")]
        else:
            sentences = [] if ended.players[seat].is_toad else [_("%(player)s passes.")]
        table, own = self.table(ended), ended.players[seat]
        if own.is_toad:
            self._toads[seat] += 1
            sentences.append(_("“Coa Coa!” %(player)s is a toad, and safe."))
        elif move.claim:
            table[f"role{seat}"] = "mistaken"
            parts["red"], parts["black"] = totals(own.hand)
            sentences.append(_("A false “Coa Coa!”: %(red)d in red, %(black)d in black."))
        if own.lives > before.players[seat].lives:
            self._lives_regained[seat] += 1
            sentences.append(_("Two tens win back a life."))
        return Scene("move", " ".join(sentences) % parts, table, highlight=own.is_toad)

    def _round_end(self, ended: State) -> Scene:
        losers = [seat for seat, own in enumerate(ended.players) if own.is_tadpole]
        settled = ended.end_round()
        table = self.table(settled)
        for seat in losers:
            self._lives_lost[seat] += 1
            table[f"role{seat}"] = "loser"
        return Scene("round", _verdict(settled, losers), table)

    def table(self, state: State) -> Table:
        table: Table = {
            "stock": len(state.stock),
            "faceUp": spell(state.face_up),
            "discards": spell(state.discards),
            "reshuffled": spell(state.reshuffled),
            "taken": "" if state.taken is None else str(state.taken),
            "passes": state.passes,
            "pot": state.pot,
        }
        for seat, own in enumerate(state.players):
            table[f"hand{seat}"] = spell(own.hand)
            table[f"known{seat}"] = spell(own.known)
            table[f"totals{seat}"] = list(totals(own.hand))
            table[f"lives{seat}"] = [own.lives, LIVES - own.lives]
            table[f"role{seat}"] = _role(own)
        return table

    def breakdown(self, last: State) -> list[Column]:
        return [
            Column(title=_("Toads"), cells=[Cell(text=str(n or "–")) for n in self._toads]),
            Column(
                title=_("Lives lost"),
                cells=[
                    Cell(text=f"−{n}", tone="loss") if n else Cell(text="–")
                    for n in self._lives_lost
                ],
            ),
            Column(
                title=_("Won back"),
                cells=[
                    Cell(text=f"+{n}", tone="gain") if n else Cell(text="–")
                    for n in self._lives_regained
                ],
            ),
            Column(
                title=_("Out in round"),
                cells=[Cell(text=str(own.out_in_round or "–")) for own in last.players],
            ),
        ]

    def guide(self) -> Guide:
        return Guide(
            aim=_("Hold exactly 10 in red and 10 in black. The last to do so loses a life."),
            terms={
                _("A turn"): _("Take one card or none, then discard one or none."),
                _("Values"): _("An ace counts 1, and a jack, queen or king counts 2."),
                _("A toad"): _("Has 10 and 10, cries “Coa Coa!”, and is safe for the round."),
                _("Lives"): _("The gold coins. Lost ones go to the pot. The last alive wins."),
                _("By each name"): _("Its lives, and its totals in red and in black."),
            },
        )

    def words(self) -> dict[str, str]:
        return {
            "unit": _("Lives"),
            "nextHighlight": _("Next toad"),
            "faceUp": _("Face up"),
            "discards": _("Discards"),
            "reshuffled": _("Shuffled into the stock"),
            "passes": _("Passes in a row:"),
            "pot": _("Pot"),
            "red": _("Red total"),
            "black": _("Black total"),
            "toad": _("Coa Coa!"),
            "mistaken": _("No toad!"),
            "loser": _("Loses a life"),
            "out": _("Out"),
        }


def _role(own: Player) -> str:
    if own.is_toad:
        return "toad"
    return "" if own.lives else "out"


def _take_phrase(seat: int, move: Move, after: State) -> str:
    if after.taken is None:
        return _("takes nothing")
    if move.verb is Verb.TAKE_STOCK:
        return _("draws %(card)s from the stock") % {"card": secret_card(after.taken, seat)}
    if move.verb is Verb.TAKE_DISCARD:
        return _("picks up the discarded %(card)s") % {"card": card(after.taken)}
    return _("takes %(card)s") % {"card": card(after.taken)}


def _verdict(settled: State, losers: list[int]) -> Sentence:
    names = {"players": listed(map(player, losers)), "turns": MAX_TURNS}
    if len(losers) == 1:
        say = _("Only %(players)s is no toad, and loses a life.") % names
    elif settled.passes >= len(losers):
        say = _("All have passed: %(players)s lose a life.") % names
    else:
        say = _("After %(turns)d turns each, %(players)s lose a life.") % names
    if out := [seat for seat in losers if not settled.players[seat].lives]:
        sentence = ngettext("%(players)s is out.", "%(players)s are out.", len(out))
        say += " " + sentence % {"players": listed(map(player, out))}
    return say
