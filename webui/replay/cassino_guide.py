"""A game of the Cassino family, for somebody who has never seen it."""

from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from arena.games.cassino.scoring import Award, ForCards, Majority
from arena.games.cassino.values import Values
from arena.games.cassino.variant import Variant
from webui.replay.cassino_score import title
from webui.replay.schema import Guide
from webui.replay.words import common_words, spelt


def guide(variant: Variant) -> Guide:
    return Guide(aim=_aim(variant), terms=dict(_terms(variant)))


def _aim(variant: Variant) -> str:
    if variant.goal.fewest_wins:
        return _("Avoid taking cards: the fewest penalties win.")
    if target := variant.goal.target:
        return _("Take cards by matching or adding up, and race to %(target)d points.") % {
            "target": target
        }
    return _("Take cards by matching or adding up. The most points win.")


def _terms(variant: Variant) -> Iterator[tuple[str, str]]:
    yield _("To take"), _("Play a card, and win those of its value, or that add up to it.")
    yield _("Values"), _values(variant.values)
    yield _("To trail"), _("Leave a card on the table, and take nothing.")
    if variant.building:
        yield _("To build"), _("Join cards into a sum, to take it later. A rival may get it first.")
    if variant.scores_sweeps:
        yield _("To sweep"), _("Take every card on the table. A star counts them.")
    unit = _("Penalties") if variant.goal.fewest_wins else _("Points")
    yield unit, "\n".join(map(_worth, variant.awards))
    if variant.goal.target:
        figures = _("Cards and spades taken, points so far, and what this round would add.")
    else:
        figures = _("Cards and spades taken, and the score if the game ended now. It can fall.")
    yield _("By each name"), figures


def _values(values: Values) -> str:
    """Of each card that does not simply count for its number."""
    words, lines = common_words(), {}
    for card in sorted(values.in_hand, key=lambda card: card.rank):
        on_the_table, in_hand = values.in_sum.get(card), values.in_hand[card]
        name = words.get(f"rank{str(card)[0]}")
        parts = {"card": capfirst(name) or spelt(str(card), words), "table": on_the_table}
        if on_the_table is None:
            lines[_("%(card)s: none. It takes only its own kind.") % parts] = True
        elif in_hand != (on_the_table,):
            parts["hand"] = " / ".join(map(str, in_hand))
            lines[_("%(card)s: %(table)d on the table, %(hand)s from the hand") % parts] = True
        elif name:
            lines[_("%(card)s: %(table)d") % parts] = True
    return "\n".join(lines)


def _worth(award: Award) -> str:
    parts = {"award": title(award), "points": award.points}
    if isinstance(award, ForCards) and not isinstance(award, Majority):
        if len(award.cards) > 1:
            return _("%(award)s: %(points)d each") % parts
        (card,) = award.cards
        parts["award"] = f"{title(award)} ({spelt(str(card), common_words())})"
    return _("%(award)s: %(points)d") % parts
