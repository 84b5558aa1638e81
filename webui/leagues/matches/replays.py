"""Playing a match again. The old result stands until the new one is in."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models.functions import Now

from webui.leagues import remarks
from webui.leagues.models import Match
from webui.leagues.models.match import MatchQuerySet


def at_the_same_table(match: Match) -> list[Match]:
    """It and every other try at the same fixture, the oldest first."""
    if match.round:
        bots = _bots(match)
        near = match.league.matches.filter(round=match.round, participations__bot=bots[0])
        others = near.with_bots().distinct().order_by("pk")
        return [other for other in others if sorted(_bots(other)) == sorted(bots)]
    *_, first = match, *_earlier(match)
    tries = [Match.objects.get(pk=first.pk)]
    for each in tries:
        tries += each.replays.all()
    return sorted(tries, key=lambda each: each.pk)


def order_replay(match: Match) -> Match:
    if match.state == Match.State.HELD:
        withdraw([match])
    # Or reopening the league would queue the old match again as well.
    _rows(at_the_same_table(match)).update(cut_short=False)
    again = Match.objects.queue(match.league, _bots(match), match.round, rated=match.rated)
    again.replaces = match
    again.save(update_fields=["replaces"])
    return again


def result_to_replace(match: Match) -> Match | None:
    return next((earlier for earlier in _earlier(match) if earlier.stands), None)


def replace_old_result(match: Match) -> None:
    """Call it in the transaction that stores the new result."""
    if match.stands and (old := result_to_replace(match)):
        _rows([old]).update(void=True, remark=remarks.REPLACED(number=match.pk))


def withdraw(matches: Iterable[Match], remark: str = "") -> None:
    """Make them void. A worker that is playing one loses its lease, and drops it."""
    rows = _rows(matches)
    rows.unfinished().update(
        state=Match.State.CANCELLED, finished_at=Now(), token=None, lease_until=None
    )
    rows.update(void=True, **{"remark": remark} if remark else {})


def snapshot(tries: Iterable[Match]) -> dict[str, Any]:
    """All that a ruling on one of them can change, as it is now."""
    return {
        str(each.pk): {"void": each.void, "held": each.state == Match.State.HELD} for each in tries
    }


def restore(match: Match, then: dict[str, Any]) -> None:
    """Put its table back as it was. Whatever has been drawn there since becomes void."""
    tries = at_the_same_table(match)
    withdraw([each for each in tries if str(each.pk) not in then], remarks.UNDONE())
    for each in tries:
        if each.void and (was := then.get(str(each.pk))) and not was["void"]:
            each.void = False
            if was["held"]:
                each.state, each.finished_at = Match.State.HELD, None
            else:
                absent = [seat.bot.name for seat in each.participations.filter(absent=True)]
                each.remark = "" if each.games else remarks.WALKOVER(names=absent)
            each.save()
            replace_old_result(each)


def _earlier(match: Match) -> Iterator[Match]:
    while match.replaces_id:
        match = Match.objects.get(pk=match.replaces_id)
        yield match


def _bots(match: Match) -> list[int]:
    return [seat.bot_id for seat in match.participations.all()]


def _rows(matches: Iterable[Match]) -> MatchQuerySet:
    return Match.objects.filter(pk__in=[match.pk for match in matches])
