"""Which of the waiting matches may start, and in what order."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Window
from django.db.models.functions import Now, RowNumber

from arena.games import GAMES
from webui.leagues.models import Match, Participation
from webui.leagues.uploads import builds
from webui.leagues.uploads.runners import cores

LOOK_AHEAD = 500
"""How many quick matches of each league, and how many slow, are searched for one that may go."""

IS_SLOW = Exists(Participation.objects.filter(match=OuterRef("pk"), bot__slow=True))


class Ticket(NamedTuple):
    """What a match needs."""

    match_id: int
    league_id: int
    limits: dict[str | int, int]
    """Matches at once, by address: an endpoint may be entered under several names."""
    is_slow: bool
    needs_a_core: bool
    """Of a runner's, for its uploaded bots."""


def waiting() -> QuerySet[Match]:
    is_open = Q(league__closes=None) | Q(league__closes__gt=Now())
    in_season = is_open | Q(rated=False) | Q(replaces__isnull=False)
    due = Q(not_before=None) | Q(not_before__lte=Now())
    playing = Q(league__paused=False, league__archived_at=None, league__game__in=list(GAMES))
    return Match.objects.filter(in_season, due, playing, state=Match.State.QUEUED)


def in_turn(matches: QuerySet[Match]) -> list[int]:
    """Those of `matches` that could all start now, the first to go first."""
    place = Window(RowNumber(), partition_by=["league", IS_SLOW], order_by="pk")
    nearest = matches.annotate(place=place).filter(place__lte=LOOK_AHEAD).values("pk")
    if not (tickets := _tickets(match__in=nearest)):
        return []
    running = _running()
    if _slow_have_their_share(running):
        quick = [ticket for ticket in tickets if not ticket.is_slow]
        if ids := _with_room(quick, running):
            return ids
    return _with_room(tickets, running)


def may_start(match_id: int) -> bool:
    """Whether its bots have room for it, and it need not give way."""
    tickets, running = _tickets(match=match_id), _running()
    if not _with_room(tickets, running):
        return False
    if tickets[0].is_slow and _slow_have_their_share(running):
        return not in_turn(waiting().exclude(IS_SLOW))
    return True


def _slow_have_their_share(running: Sequence[Ticket]) -> bool:
    """Slow bots get no more than half the slots while quick ones wait.

    Matches wait only if every slot is taken, so the slots are those running and the one that asks.
    """
    return 2 * sum(ticket.is_slow for ticket in running) > len(running)


def _with_room(tickets: Sequence[Ticket], running: Sequence[Ticket]) -> list[int]:
    load = Counter(address for ticket in running for address in ticket.limits)
    ids, leagues_in_line = [], set()
    in_all = cores() if any(ticket.needs_a_core for ticket in tickets) else 0
    free = in_all and in_all - sum(each.needs_a_core for each in running) - _cores_for_builds()
    for ticket in tickets:
        if ticket.needs_a_core and not in_all:
            continue
        has_a_core = free > 0 or not ticket.needs_a_core
        if has_a_core and all(load[address] < limit for address, limit in ticket.limits.items()):
            ids.append(ticket.match_id)
            free -= ticket.needs_a_core
        elif ticket.league_id in leagues_in_line:
            continue
        else:
            # Its bots are kept for it, or another league could keep one of them busy for ever.
            leagues_in_line.add(ticket.league_id)
        load.update(ticket.limits.keys())
    return ids


def _cores_for_builds() -> int:
    """Builds go first, since somebody is waiting for each."""
    return builds.under_way().count() + len(builds.in_turn())


def needing_a_runner(match_ids: Sequence[int]) -> set[int]:
    seats = Participation.objects.filter(match__in=match_ids, bot__uploaded=True)
    return set(seats.values_list("match", flat=True))


def _running() -> list[Ticket]:
    return _tickets(match__state=Match.State.RUNNING)


def _tickets(**conditions: object) -> list[Ticket]:
    seats = Participation.objects.filter(**conditions).values_list(
        "match",
        "match__league",
        "bot__house",
        "bot__endpoint",
        "bot",
        "bot__max_matches",
        "bot__slow",
        "bot__uploaded",
    )
    tickets = []
    for (match_id, league_id), its_seats in groupby(seats, key=lambda seat: seat[:2]):
        bots = [seat[2:] for seat in its_seats]
        limits = {house or endpoint or bot: most for house, endpoint, bot, most, *_ in bots}
        is_slow, is_uploaded = any(bot[-2] for bot in bots), any(bot[-1] for bot in bots)
        tickets.append(Ticket(match_id, league_id, limits, is_slow, is_uploaded))
    return tickets
