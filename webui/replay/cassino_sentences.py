"""What happens in a game of the Cassino family, in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.state import State
from webui.replay.cassino_score import title
from webui.replay.schema import Sentence
from webui.replay.sentences import card, listed, player


def deal(state: State) -> Sentence:
    is_first = state.last_player is None
    parts = {"player": player(state.lead), "number": state.round}
    if is_first and state.variant.goal.target:
        said = [_("Round %(number)d is dealt. %(player)s leads.") % parts]
    else:
        said = [_("The cards are dealt. %(player)s leads.") % parts]
    if is_first and (back := state.shuffled_back):
        sentence = ngettext(
            "%(cards)s was shuffled back.", "%(cards)s were shuffled back.", len(back)
        )
        said.append(sentence % {"cards": listed(map(card, back))})
    if not state.stock:
        said.append(_("This is the last deal."))
    return " ".join(said)


def groups_of(played: Move) -> Sentence:
    """What a move takes, or builds with."""
    groups = [" + ".join(map(card, group)) for group in played.groups]
    if played.verb is Verb.TAKE:
        groups += [_("the build of %(value)d") % {"value": build.value} for build in played.builds]
    return listed(groups or [_("nothing")])


def move(before: State, seat: int, played: Move, laid: State) -> Sentence:
    parts = {
        "player": player(seat),
        "card": card(played.card) if played.card else _("nothing"),
        "value": played.value,
        "old": played.raised.value if played.raised else 0,
        "groups": groups_of(played),
    }
    return " ".join([_action(played) % parts, *_consequences(before, laid)])


def _action(played: Move) -> str:
    if played.verb is Verb.END_TURN:
        return _("%(player)s ends the turn.")
    if played.verb is Verb.TRAIL:
        return _("%(player)s trails %(card)s.")
    if played.verb is Verb.TAKE:
        return _("%(player)s takes %(groups)s with %(card)s.")
    if played.raised and played.groups:
        return _("%(player)s raises %(old)d to %(value)d with %(card)s, and adds %(groups)s.")
    if played.raised:
        return _("%(player)s raises the build of %(old)d to %(value)d with %(card)s.")
    if played.builds:
        return _("%(player)s adds %(groups)s to the build of %(value)d.")
    if played.card is None:
        return _("%(player)s builds %(value)d on the table: %(groups)s.")
    return _("%(player)s builds %(value)d with %(card)s: %(groups)s.")


def _consequences(before: State, laid: State) -> Iterator[Sentence]:
    for side, (old, new) in enumerate(zip(before.piles, laid.piles, strict=True)):
        if len(new) < len(old):
            parts = {"card": card(old[-1]), "player": player(side)}
            yield _("%(card)s comes off the pile of %(player)s.") % parts
    if laid.turn.must_take > before.turn.must_take:
        yield _("The hand card must now take that build.")
    for sweep in laid.sweeps[len(before.sweeps) :]:
        yield _("A sweep of its twin, which counts double!") if sweep.of_twin else _("A sweep!")


def clearing(laid: State, ended: State) -> Sentence:
    """Of the cards that leave the table when a deal is played out. Empty if none does."""
    for side, (old, new) in enumerate(zip(laid.piles, ended.piles, strict=True)):
        if gained := len(new) - len(old):
            sentence = ngettext(
                "%(player)s captured last, and gets the card that is left.",
                "%(player)s captured last, and gets the %(count)d cards that are left.",
                gained,
            )
            return sentence % {"player": player(side), "count": gained}
    if aside := ended.set_aside[len(laid.set_aside) :]:
        sentence = ngettext("%(cards)s is set aside.", "%(cards)s are set aside.", len(aside))
        return sentence % {"cards": listed(map(card, aside))}
    return ""


def count(ended: State) -> Sentence:
    totals = ended.totals_after_round()
    standings = (
        _("%(player)s has %(total)d") % {"player": player(side), "total": total}
        for side, total in enumerate(totals)
    )
    parts = {"number": ended.round, "standings": listed(standings)}
    return " ".join(
        [_("After round %(number)d, %(standings)s.") % parts, *_verdicts(ended, totals)]
    )


def _verdicts(ended: State, totals: tuple[int, ...]) -> Iterator[Sentence]:
    """Whatever the totals alone would not explain."""
    goal = ended.variant.goal
    winner = goal.winner(ended, totals)
    for side, start in enumerate(ended.totals):
        if start in goal.hurdles:
            parts = {"player": player(side), "start": start, "feat": title(goal.hurdles[start])}
            if side == winner:
                yield _("On %(start)d, %(player)s wins with “%(feat)s”.") % parts
                return
            yield _("On %(start)d, %(player)s could only win with “%(feat)s”.") % parts
    if goal.target and max(totals) >= goal.target and totals.count(max(totals)) > 1:
        if winner is None:
            yield _("The lead is tied.")
        elif goal.tie_break:
            parts = {"player": player(winner), "feat": title(goal.tie_break)}
            yield _("“%(feat)s” breaks the tie for %(player)s.") % parts
