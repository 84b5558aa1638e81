"""Starting a league. A tournament then closes its entries, numbers its seeds and freezes them."""

from collections.abc import Sequence

from django.utils import timezone

from arena.errors import InputError
from arena.messages import Message, Phrase
from webui.leagues import record, remarks
from webui.leagues.bots.entering import conflict, fix_credit
from webui.leagues.locks import changing_leagues
from webui.leagues.members.access import barred_bots
from webui.leagues.models import Bot, Entry, HandIn, League, Match, Standing
from webui.leagues.schedule.freezing import freeze_at_the_start
from webui.leagues.schedule.phases import Event, Phase, change_phase
from webui.leagues.uploads.versions import freeze_uploads

_NO_REFERENCES = Phrase(
    "gauntlet-too-small",
    "%(league)s needs %(count)d reference bot and at least one entrant",
    "%(league)s needs %(count)d reference bots and at least one entrant",
)
_NO_TABLE = Phrase(
    "too-few-bots",
    "%(league)s has %(count)d bot, and a table needs %(sides)d",
    "%(league)s has %(count)d bots, and a table needs %(sides)d",
)
_CANNOT_START = Phrase("cannot-start", "%(problem)s: wait for entries, or list more bots")


def shortage(league: League, entries: Sequence[Entry]) -> Message | None:
    """Why `entries` cannot make a table, if they cannot."""
    sides, references = league.seating.sides, sum(entry.reference for entry in entries)
    if league.format == League.Format.GAUNTLET and not sides - 1 <= references < len(entries):
        return _NO_REFERENCES(league=league.name, count=sides - 1)
    if len(entries) < sides:
        return _NO_TABLE(league=league.name, count=len(entries), sides=sides)
    return None


def starts_by_itself(league: League) -> bool:
    """At its opening time; or when its seeding ladder ends; or at once, if its file fills it."""
    if league.start == League.Start.MANUAL or league.is_early:
        return False
    if league.opens or league.is_ladder:
        return True
    if ladder := league.seed_from:
        return ladder.state == Phase.FINISHED
    listed = league.entries.filter(bot__listed_in=league, state=Entry.State.ACTIVE)
    return not shortage(league, list(listed))


def start(league: League) -> None:
    """All or nothing. Raises `InputError` if a tournament has too few bots."""
    now = timezone.now()
    if league.is_ladder:
        change_phase(league, Event.START, started_at=now)
        return
    with changing_leagues():
        qualified = _enter_qualifiers(league)
        if league.is_assignment:
            freeze_at_the_start(league, now)
        entries = _admitted(league)
        if problem := shortage(league, entries):
            raise InputError(_CANNOT_START(problem=problem))
        entries.sort(key=lambda entry: qualified.get(entry.bot_id, len(qualified)))
        for seed, entry in enumerate(entries, start=1):
            entry.seed = seed
        Entry.objects.store(entries, "seed")
        fix_credit(league)
        freeze_uploads(league)
        # The others are frozen at their next answer. This also discards any probe under way.
        Bot.objects.filter(entries__league=league).update(probe_at=now)
        change_phase(league, Event.START, started_at=now, released_at=now, released_round=1)


def reset(league: League) -> None:
    """Nothing has been drawn, so the league may start afresh under new settings."""
    league.entries.update(seed=None, frozen=None, credited=None, unranked_as="")
    HandIn.objects.filter(entry__league=league).update(settled=False)
    challenges = league.matches.filter(state=Match.State.QUEUED)
    challenges.update(state=Match.State.CANCELLED, remark=remarks.SETTINGS_CHANGED())
    change_phase(
        league, Event.RESET, started_at=None, ended_at=None, released_round=0, carry_over=True
    )


def _admitted(league: League) -> list[Entry]:
    barred, entries = barred_bots(league), []
    active = league.entries.filter(state=Entry.State.ACTIVE).select_related("bot")
    for entry in active.exclude(hand_ins__settled=False) if league.is_assignment else active:
        if entry.bot_id in barred:
            _pass_over(league, entry.bot, record.OWNER_NOT_ON_ROSTER())
        else:
            entries.append(entry)
    return entries


def _enter_qualifiers(league: League) -> dict[int, int]:
    """The best of the seeding ladder, one from each owner: their bots' ids and their order."""
    if (ladder := league.seed_from) is None:
        return {}
    statuses = [Standing.Status.RANKED, Standing.Status.OFF_THE_ROSTER]
    rows = ladder.standings.filter(status__in=statuses, bot__retired=False).select_related("bot")
    rows = rows.exclude(bot__in=ladder.entries.exclude(state=Entry.State.ACTIVE).values("bot"))
    barred = barred_bots(ladder) | barred_bots(league, ladder.entries.values_list("bot", flat=True))
    order: dict[int, int] = {}
    for row in rows.order_by("group", "-low", "position"):
        if len(order) == league.qualifiers:
            break
        if not league.entries.filter(bot=row.bot).exists():
            if row.bot_id in barred or row.rank is None:
                _pass_over(league, row.bot, record.OWNER_NOT_ON_ROSTER())
                continue
            if problem := conflict(league, row.bot.name, list(row.bot.owners.all())):
                _pass_over(league, row.bot, problem)
                continue
            league.entries.create(bot=row.bot)
        order[row.bot_id] = len(order)
    return order


def _pass_over(league: League, bot: Bot, reason: Message) -> None:
    record.write_automatic(league, record.PASSED_OVER(name=bot.name), reason)
