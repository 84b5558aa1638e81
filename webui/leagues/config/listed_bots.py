"""The bots that a league's settings list."""

from django.utils import timezone

from arena.bots.house import MATCHES_AT_ONCE
from arena.messages import Message, Phrase
from arena.text import name_key, quoted
from webui.leagues import record
from webui.leagues.config.spec import ListedBot, Place, SpecError
from webui.leagues.models import Bot, Entry, League

_INVALIDATES = Phrase(
    "would-invalidate-results",
    "%(change)s would invalidate the results of %(league)s: undo that, or give a "
    "new slug to start a new league",
)
_ADDING = Phrase("adding-listed-bot", "adding %(name)s or changing its role")
_REMOVING = Phrase("removing-listed-bot", "removing %(bot)s")
_NAME_TAKEN = Phrase("listed-name-taken", "a bot called %(name)s has entered: rename this one")
_HAS_PLAYED = Phrase(
    "listed-bot-has-played", "%(name)s has played as another bot: give this one a new name"
)


def has_drawn(league: League) -> bool:
    return league.matches.filter(rated=True).exists()


def invalidating(place: Place, change: Message, league: League) -> SpecError:
    return SpecError(place, _INVALIDATES(change=change, league=quoted(league.name)))


def apply_listed_bots(league: League, listed: list[ListedBot]) -> list[Message]:
    """Returns what it changed."""
    entries = {name_key(entry.bot.name): entry for entry in league.entries.select_related("bot")}
    field_is_fixed = not league.is_ladder and has_drawn(league)
    changes = []
    for number, wanted in enumerate(listed):
        place, entry = ("bots", number), entries.pop(name_key(wanted.name), None)
        if entry and entry.bot.listed_in_id != league.pk:
            raise SpecError(place, _NAME_TAKEN(name=quoted(wanted.name)))
        if field_is_fixed and (entry is None or entry.reference != wanted.reference):
            raise invalidating(place, _ADDING(name=quoted(wanted.name)), league)
        if entry is None:
            bot = Bot.objects.create_with_version(
                listed_in=league,
                max_matches=MATCHES_AT_ONCE[wanted.house] if wanted.house else 1,
                **_bot_fields(wanted),
            )
            league.entries.create(bot=bot, reference=wanted.reference)
            changes.append(record.ADDED(name=wanted.name))
        elif _update(entry, wanted, place):
            changes.append(record.CHANGED(name=wanted.name))
    for entry in entries.values():
        if entry.bot.listed_in_id == league.pk and entry.is_active:
            if field_is_fixed:
                raise invalidating(("bots",), _REMOVING(bot=quoted(entry.bot.name)), league)
            entry.state = Entry.State.RETIRED
            entry.save(update_fields=["state"])
            changes.append(record.RETIRED(name=entry.bot.name))
    return changes


def _bot_fields(listed: ListedBot) -> dict[str, str]:
    return {"name": listed.name, "house": listed.house or "", "endpoint": listed.endpoint or ""}


def _update(entry: Entry, wanted: ListedBot, place: Place) -> bool:
    changed = {k: v for k, v in _bot_fields(wanted).items() if getattr(entry.bot, k) != v}
    if "house" in changed and entry.bot.participations.exists():
        raise SpecError(place, _HAS_PLAYED(name=quoted(wanted.name)))
    returning = entry.state == Entry.State.RETIRED
    if not (changed or returning or entry.reference != wanted.reference):
        return False
    Bot.objects.filter(pk=entry.bot_id).update(**changed, probe_at=timezone.now())
    entry.reference = wanted.reference
    entry.state = Entry.State.ACTIVE if returning else entry.state
    entry.save(update_fields=["reference", "state"])
    return True
