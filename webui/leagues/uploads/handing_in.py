"""What an author does with code: uploading it, and going back to an earlier version."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, count

from django.utils import timezone

from arena.errors import InputError
from arena.folders.packing import Packed
from arena.messages import Phrase
from arena.text import name_key, quoted
from webui.accounts.models import User
from webui.guards.limits import UPLOADS, UPLOADS_AT_ONCE
from webui.leagues.bots.entering import add_entry, check_room_for_a_bot
from webui.leagues.bots.hand_ins import note_hand_ins
from webui.leagues.bots.no_shows import names_in_use, retire_no_shows
from webui.leagues.locks import changing_leagues
from webui.leagues.members.access import leagues_taking_entries
from webui.leagues.models import Bot, League, Source, Upload
from webui.leagues.models.bot import MAX_NAME_LENGTH
from webui.leagues.names import tidy_name
from webui.leagues.uploads.runners import uploads_are_on
from webui.leagues.uploads.storage import make_room
from webui.leagues.uploads.versions import add_version, follow_choice

Pack = Callable[[], Packed]
"""Checks what was sent. That takes time and memory, so it is called only within the limits."""

OFF = Phrase(
    "uploads-off",
    "this site takes no uploads: run the bot yourself with arena bot submit, or ask the organiser "
    "to turn them on",
)
_NO_LADDER = Phrase("no-open-ladder", "no ladder takes entries from you: name a league")
_AMBIGUOUS = Phrase(
    "several-bots-of-that-name",
    "you have several bots called %(name)s: name a league that one is in, or upload on its page",
)
_RETIRED = Phrase("upload-to-retired", "%(bot)s is retired: upload it under another name")
_NOT_READY = Phrase(
    "version-not-ready", "version %(number)s has not passed its trial: choose one that has"
)
_DELETED = Phrase(
    "version-deleted", "the code of version %(number)s was deleted to make room: upload it again"
)

_memory_for_packing = threading.BoundedSemaphore(3)


def upload_bot(owner: User, name: str, pack: Pack, leagues: Sequence[League]) -> Upload:
    """A new bot, or a new version of the owner's bot of that name; entered in all of `leagues`.

    A new bot that names no league enters the ladders that it turns out to play.
    """
    name, arrived = tidy_name(name, MAX_NAME_LENGTH), timezone.now()
    retire_no_shows()
    with _within_limits(owner, pack) as packed:
        if bot := _bot_called(owner, name, leagues):
            return _hand_in(owner, bot, packed, leagues, arrived)
        check_room_for_a_bot(owner)
        bot = Bot.objects.create(name=name, uploaded=True)
        bot.owners.add(owner)
        ladders = leagues_taking_entries(owner).filter(format=League.Format.LADDER)
        if not (leagues or ladders):
            raise InputError(_NO_LADDER())
        upload = _hand_in(owner, bot, packed, leagues or list(ladders), arrived)
        Bot.objects.filter(pk=bot.pk).update(picks_ladders=not leagues)
        return upload


def upload_version(owner: User, bot: Bot, pack: Pack, leagues: Sequence[League] = ()) -> Upload:
    """The bot plays on as it is until this has passed its trial."""
    arrived = timezone.now()
    with _within_limits(owner, pack) as packed:
        bot.refresh_from_db()
        return _hand_in(owner, bot, packed, leagues, arrived)


def free_name(league: League, wanted: str) -> str:
    """For a bot whose author was asked for none."""
    taken = set(map(name_key, names_in_use(league)))
    numbered = (f"{wanted[: MAX_NAME_LENGTH - 5]} {number}" for number in count(2))
    return next(each for each in chain([wanted], numbered) if name_key(each) not in taken)


def go_back(upload: Upload) -> None:
    """It plays again, with the rating that it had."""
    asked_at = timezone.now()
    with changing_leagues():
        upload.refresh_from_db()
        bot = Bot.objects.get(versions=upload.pk)
        if bot.retired:
            raise InputError(_RETIRED(bot=quoted(bot.name)))
        if upload.state != Upload.State.READY:
            raise InputError(_NOT_READY(number=upload.version.number))
        require_code(upload)
        upload.chosen_at = timezone.now()
        upload.save(update_fields=["chosen_at"])
        follow_choice(bot)
        note_hand_ins(bot, asked_at)


def require_code(upload: Upload) -> Source:
    if upload.source is None:
        raise InputError(_DELETED(number=upload.version.number))
    return upload.source


def checked(by: User, pack: Pack) -> Packed:
    """For staff, who may have a whole class to upload for, and so have no hourly limit."""
    if not uploads_are_on():
        raise InputError(OFF())
    with UPLOADS_AT_ONCE.taken_by(by.pk), _memory_for_packing:
        return pack()


@contextmanager
def _within_limits(owner: User, pack: Pack) -> Iterator[Packed]:
    if not uploads_are_on():
        raise InputError(OFF())
    with UPLOADS_AT_ONCE.taken_by(owner.pk), _memory_for_packing:
        UPLOADS.count(owner.pk)
        packed = pack()
        with changing_leagues():
            yield packed


def _bot_called(owner: User, name: str, leagues: Sequence[League]) -> Bot | None:
    namesakes = [b for b in owner.bots.filter(retired=False) if name_key(b.name) == name_key(name)]
    found = [b for b in namesakes if b.entries.filter(league__in=leagues).exists()] or namesakes
    if len(found) > 1:
        raise InputError(_AMBIGUOUS(name=quoted(name)))
    return found[0] if found else None


def _hand_in(
    owner: User, bot: Bot, packed: Packed, leagues: Sequence[League], arrived: datetime
) -> Upload:
    """It counts from when it `arrived`, however long it has waited for its turn since."""
    if bot.retired:
        raise InputError(_RETIRED(bot=quoted(bot.name)))
    upload = add_version(bot, packed)
    for league in leagues:
        add_entry(owner, bot, league, arrived)
    note_hand_ins(bot, arrived)
    make_room(owner)
    return upload
