"""How a game ended. Places and scores are the log's, never worked out again."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from arena.match.record import GameResult
from webui.replay.schema import Column, Outcome, Sentence, Standing
from webui.replay.sentences import listed, player


def outcome_of(
    names: Sequence[str], result: GameResult, columns: Sequence[Column], unit: str
) -> Outcome:
    forfeited = {fault.side for fault in result.faults}
    winners = winners_of(result)
    standings = [
        Standing(
            side=side,
            entrant=result.entrants[side],
            name=names[side],
            place=place,
            score=result.scores[side],
            forfeited=side in forfeited,
            cells=[column["cells"][side] for column in columns],
        )
        for side, place in enumerate(result.places)
    ]
    return Outcome(
        headline=_("Winner") if len(winners) == 1 else _("Tied for first place"),
        winners=[names[side] for side in winners],
        unit=unit,
        feats=_feats(winners[0], columns) if len(winners) == 1 and not forfeited else {},
        columns=[column["title"] for column in columns],
        standings=sorted(standings, key=lambda standing: standing["place"]),
    )


def _feats(side: int, columns: Sequence[Column]) -> dict[str, str]:
    parts = (column for column in columns if not column.get("isRound"))
    figures = ((column["title"], column["cells"][side]["text"]) for column in parts)
    return {title: figure for title, figure in figures if figure != "–"}


def closing_sentence(result: GameResult) -> Sentence:
    winners = winners_of(result)
    if len(winners) > 1:
        sentence = _("%(players)s share first place.")
    elif len(result.faults) == len(result.places) - 1:
        sentence = _("%(players)s wins by forfeit.")
    else:
        sentence = _("%(players)s wins.")
    return sentence % {"players": listed(map(player, winners))}


def winners_of(result: GameResult) -> list[int]:
    """A side's number is also that of its first seat."""
    return [side for side, place in enumerate(result.places) if place == min(result.places)]
