"""A knockout as it is drawn on a page, with the rounds that are still to come."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from arena.rating.formats import knockout
from webui.leagues.models import Entry, League, Match
from webui.leagues.standings.counting import Counted, what_counts


@dataclass(frozen=True)
class Line:
    entry: Entry | None
    """None until it is known who sits here."""
    wins: int | None = None
    absent: bool = False
    through: bool | None = None
    unranked_as: str = ""
    """Such as `disqualified`. Whatever it has won, it is not the winner."""


@dataclass(frozen=True)
class Box:
    """A tie, or with a single line a bye."""

    lines: list[Line]
    match: Match | None = None
    """The latest, since a drawn tie plays on."""


BOXES_IN_A_COLUMN = 8

Bracket = list[tuple[str, list[Box]]]
"""The title and the boxes of each round."""


def bracket_of(league: League) -> Bracket:
    """Empty unless it is a knockout that has started."""
    if league.format != League.Format.KNOCKOUT or not league.started_at:
        return []
    counted = what_counts(league)
    tournament, entries = counted.tournament, counted.entries
    matches = defaultdict(list)
    live = league.matches.filter(rated=True, void=False).exclude(state=Match.State.CANCELLED)
    for match in live.with_bots().order_by("pk"):
        bots = frozenset(seat.bot_id for seat in match.participations.all())
        matches[match.round, bots].append(match)

    plan = knockout.seeded_bracket(len(tournament.seeds), tournament.sides)
    holders = {place: entries[bot] for place, bot in enumerate(tournament.seeds)}
    rounds = []
    for planned, drawn in zip_longest(plan, knockout.bracket(tournament)):
        boxes: dict[tuple[int, ...], Box] = {
            (place,): Box([_line(counted, holders.get(place))]) for place in planned.byes
        }
        for places, tie in zip_longest(_tables(planned), drawn.ties if drawn else ()):
            seated = [holders.pop(place, None) for place in places]
            if tie is None:
                boxes[places] = Box([_line(counted, entry) for entry in seated])
                continue
            winners = (tie.order or ())[: tie.places]
            holders.update(zip(places, map(entries.__getitem__, winners), strict=False))
            played = matches[planned.number, frozenset(tie.table)]
            if winners and planned is plan[-1]:
                winners = (counted.winner,) if counted.winner else ()
            lines = [_line(counted, entries[bot], played, winners) for bot in tie.table]
            boxes[places] = Box(lines, played[-1] if played else None)
        rounds.append(boxes)
    return [
        (_round_title(n, len(rounds)), boxes) for n, boxes in enumerate(_aligned(rounds), start=1)
    ]


def is_decided(rounds: Bracket) -> bool:
    """Not if the league closed before its final was played."""
    return any(line.through is not None for _title, boxes in rounds[-1:] for line in boxes[0].lines)


def rounds_in_view(rounds: Bracket) -> Bracket:
    """What fits on a wall: the latest round to be drawn, and if it is small, its neighbours."""
    drawn = max(1, sum(any(box.match for box in boxes) for _title, boxes in rounds))
    crowded = sum(len(boxes) > BOXES_IN_A_COLUMN for _title, boxes in rounds)
    if drawn <= crowded:
        return rounds[drawn - 1 : drawn]
    first = max(crowded, min(drawn - 2, len(rounds) - 3))
    return rounds[first : first + 3]


def _tables(planned: knockout.Round) -> list[tuple[int, ...]]:
    return [tie.table for tie in planned.ties]


def _line(
    counted: Counted,
    entry: Entry | None,
    matches: Sequence[Match] = (),
    winners: Sequence[int] = (),
) -> Line:
    if entry is None:
        return Line(None)
    decided = [match for match in matches if match.stands]
    seats = [s for match in decided for s in match.participations.all() if s.bot_id == entry.bot_id]
    is_out = entry.bot_id in counted.tournament.withdrawn
    return Line(
        entry,
        wins=sum(seat.wins for seat in seats) if any(match.games for match in matches) else None,
        absent=bool(seats) and seats[-1].absent,
        through=entry.bot_id in winners if winners else None,
        unranked_as=counted.status(entry.bot_id) if is_out else "",
    )


def _aligned(rounds: Sequence[dict[tuple[int, ...], Box]]) -> list[list[Box]]:
    """Each round in the order of the seats that it fills in the next, so that no lines cross."""
    aligned: list[list[Box]] = []
    seats = [0]
    for boxes in reversed(rounds):
        tables = sorted(boxes, key=lambda table: seats.index(table[0]))
        aligned.insert(0, [boxes[table] for table in tables])
        seats = [place for table in tables for place in table]
    return aligned


def _round_title(number: int, rounds: int) -> str:
    numbered = pgettext("of a tournament", "Round %(number)d") % {"number": number}
    from_the_end = {0: _("Final"), 1: _("Semi-finals")}
    return from_the_end.get(rounds - number, numbered)
