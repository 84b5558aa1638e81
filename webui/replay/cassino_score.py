"""The parts of a Cassino score."""

from collections.abc import Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy

from arena.games.cassino.scoring import Award, Majority
from arena.games.cassino.state import State
from webui.replay.schema import Cell, Column
from webui.replay.sentences import number

AWARD_TITLES = {
    "most cards": gettext_lazy("Most cards"),
    "most spades": gettext_lazy("Most spades"),
    "big cassino": gettext_lazy("Big cassino"),
    "little cassino": gettext_lazy("Little cassino"),
    "aces": gettext_lazy("Aces"),
    "ace of spades": gettext_lazy("Ace of spades"),
    "other aces": gettext_lazy("Other aces"),
    "other spades": gettext_lazy("Other spades"),
    "last capture": gettext_lazy("Last capture"),
    "sweeps": gettext_lazy("Sweeps"),
}


def title(award: Award) -> str:
    return str(AWARD_TITLES.get(award.name, capfirst(award.name)))


def columns(game: State, rounds: Sequence[State]) -> list[Column]:
    """What each award has brought each side of `game`, over the `rounds` as they ended."""
    return [_column(award, game, rounds) for award in game.variant.awards]


def _column(award: Award, game: State, rounds: Sequence[State]) -> Column:
    goal, cells = game.variant.goal, []
    earned = [goal.points(award, ended) for ended in rounds]
    for side in range(game.seating.sides):
        cell = Cell(text="–")
        if points := sum(by_side[side] for by_side in earned):
            is_welcome = (points > 0) != goal.fewest_wins
            cell = Cell(text=number(points), tone="gain" if is_welcome else "loss")
        if isinstance(award, Majority) and len(rounds) == 1:
            cell["note"] = f"({award.counts(rounds[0])[side]})"
        cells.append(cell)
    return Column(title=title(award), cells=cells)
