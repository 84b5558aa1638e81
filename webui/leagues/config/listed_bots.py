"""The bots that a league's settings list."""

from collections.abc import Iterable, Mapping

from django.utils import timezone

from arena.bots.house import MATCHES_AT_ONCE
from arena.folders.packing import Packed
from arena.messages import Message, Phrase
from arena.text import name_key, quoted
from webui.leagues import record
from webui.leagues.config.spec import ListedBot, Place, SpecError
from webui.leagues.models import Bot, Entry, League
from webui.leagues.uploads.versions import add_version, uploads_of

_INVALIDATES = Phrase(
    "would-invalidate-results",
    "%(change)s would invalidate the results of %(league)s: undo that, or give a "
    "new slug to start a new league",
)
_ADDING = Phrase("adding-listed-bot", "adding %(name)s or changing its role")
_REMOVING = Phrase("removing-listed-bot", "removing %(bot)s")
_NEW_CODE = Phrase("changing-listed-code", "changing the code of %(name)s")
_NO_CODE = Phrase(
    "listed-code-missing",
    "no file came with the path %(path)s: choose it in the league's form, or use "
    "arena league apply",
)
_NAME_TAKEN = Phrase("listed-name-taken", "a bot called %(name)s has entered: rename this one")
_HAS_PLAYED = Phrase(
    "listed-bot-has-played", "%(name)s has played as another bot: give this one a new name"
)


def has_drawn(league: League) -> bool:
    return league.matches.filter(rated=True).exists()


def invalidating(place: Place, change: Message, league: League) -> SpecError:
    return SpecError(place, _INVALIDATES(change=change, league=quoted(league.name)))


def apply_listed_bots(
    league: League, listed: list[ListedBot], code: Mapping[str, Packed]
) -> list[Message]:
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
        packed = _new_code(entry, wanted, code, place)
        if field_is_fixed and entry and (packed or entry.bot.uploaded != bool(wanted.path)):
            raise invalidating(place, _NEW_CODE(name=quoted(wanted.name)), league)
        if entry is None:
            create = Bot.objects.create if packed else Bot.objects.create_with_version
            bot = create(
                listed_in=league,
                max_matches=MATCHES_AT_ONCE[wanted.house] if wanted.house else 1,
                **_bot_fields(wanted),
            )
            entry = league.entries.create(
                bot=bot, reference=wanted.reference, worth=wanted.worth, needs=wanted.needs
            )
            changes.append(record.ADDED(name=wanted.name))
        elif _update(entry, wanted, place) or packed:
            changes.append(record.CHANGED(name=wanted.name))
        changes += _weigh(entry, wanted)
        if packed:
            add_version(Bot.objects.get(pk=entry.bot_id), packed)
    return changes + _retire(league, entries.values(), field_is_fixed=field_is_fixed)


def _weigh(entry: Entry, wanted: ListedBot) -> list[Message]:
    """No game is played otherwise for it, so it may change at any time. The record says how."""
    changes = []
    for key in ("worth", "needs"):
        if (old := getattr(entry, key)) != (new := getattr(wanted, key)):
            was, now = ("–" if value is None else f"{value:g}" for value in (old, new))
            changes.append(record.WEIGHED(key=key, name=wanted.name, old=was, new=now))
            Entry.objects.filter(pk=entry.pk).update(**{key: new})
    return changes


def _retire(league: League, unlisted: Iterable[Entry], *, field_is_fixed: bool) -> list[Message]:
    changes = []
    for entry in unlisted:
        if entry.bot.listed_in_id == league.pk and entry.is_active:
            if field_is_fixed:
                raise invalidating(("bots",), _REMOVING(bot=quoted(entry.bot.name)), league)
            entry.state = Entry.State.RETIRED
            entry.save(update_fields=["state"])
            changes.append(record.RETIRED(name=entry.bot.name))
    return changes


def _new_code(
    entry: Entry | None, wanted: ListedBot, code: Mapping[str, Packed], place: Place
) -> Packed | None:
    if not wanted.path:
        return None
    if wanted.path not in code:
        if entry is None or entry.bot.path != wanted.path:
            raise SpecError((*place, "path"), _NO_CODE(path=quoted(wanted.path)))
        return None
    chosen = entry and uploads_of(entry.bot).exclude(chosen_at=None).order_by("chosen_at").last()
    return None if chosen and chosen.sha256 == code[wanted.path].sha256 else code[wanted.path]


def _bot_fields(listed: ListedBot) -> dict[str, object]:
    where = {key: getattr(listed, key) or "" for key in ("house", "endpoint", "path")}
    return {"name": listed.name, "uploaded": bool(listed.path), "is_secret": listed.secret, **where}


def _update(entry: Entry, wanted: ListedBot, place: Place) -> bool:
    changed = {k: v for k, v in _bot_fields(wanted).items() if getattr(entry.bot, k) != v}
    if "house" in changed and entry.bot.participations.exists():
        raise SpecError(place, _HAS_PLAYED(name=quoted(wanted.name)))
    returning = entry.state == Entry.State.RETIRED
    if not (changed or returning or entry.reference != wanted.reference):
        return False
    if changed.get("uploaded") is False:
        uploads_of(entry.bot).update(chosen_at=None)
        entry.bot.start_version(label="")
    Bot.objects.filter(pk=entry.bot_id).update(**changed, probe_at=timezone.now())
    entry.reference = wanted.reference
    entry.state = Entry.State.ACTIVE if returning else entry.state
    entry.save(update_fields=["reference", "state"])
    return True
