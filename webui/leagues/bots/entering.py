"""Entering a bot in a league."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from arena.errors import InputError
from arena.match.record import Entrant
from arena.messages import Message, Phrase
from arena.text import name_key, quoted
from arena.wire.client.describe import BotOffError, NotConnectedError
from arena.wire.client.endpoint import parse_endpoint
from arena.wire.client.remote import RemoteBot
from arena.wire.client.trial import run_trial
from webui.accounts.models import User
from webui.guards.limits import SUBMISSIONS, TRIALS
from webui.leagues import record
from webui.leagues.bots.hand_ins import note_hand_ins
from webui.leagues.bots.no_shows import names_in_use, renew_patience, retire_no_shows
from webui.leagues.bots.presence import Contact, contact, note_contact, trial_plans
from webui.leagues.bots.readiness import DAY, ONLY_UPLOADS, other_table
from webui.leagues.locks import changing_leagues
from webui.leagues.members.access import admits, leagues_taking_entries
from webui.leagues.members.deadlines import Deadlines, is_in_time
from webui.leagues.members.groups import Groups, has_room_for, share_bots
from webui.leagues.models import Bot, Entry, League, Upload, Version
from webui.leagues.models.bot import MAX_NAME_LENGTH
from webui.leagues.names import tidy_name

A_MOMENT = timedelta(minutes=1)

_NO_LEAGUE = Phrase("no-league-chosen", "no league is chosen: choose at least one")
_RETIRED = Phrase("bot-retired", "%(bot)s is retired: submit it again as a new bot")
_CO_OWNER_OUTSIDE = Phrase(
    "co-owner-not-admitted",
    "another owner of %(bot)s has not joined %(league)s: ask them to join, or to leave",
)
_TOO_MANY_BOTS = Phrase(
    "too-many-bots",
    "an account may own %(count)d bot: retire yours first",
    "an account may own %(count)d bots: retire one of yours first",
)
_TOO_MANY_TODAY = Phrase(
    "too-many-new-bots",
    "%(league)s takes %(count)d new bot a day from an owner: improve one that is in",
    "%(league)s takes %(count)d new bots a day from an owner: improve one that is in",
)
_TOO_MANY_OWNERS = Phrase(
    "too-many-owners",
    "a bot may have %(count)d owner in %(league)s: enter one of your own",
    "a bot may have %(count)d owners in %(league)s: enter another, or have an owner leave",
)
_TOO_LATE = Phrase(
    "deadline-passed",
    "the deadline of %(league)s has passed, so this is not handed in: ask for an extension",
)
_TAKES_NO_ENTRY = Phrase(
    "takes-no-entry",
    "%(league)s takes no entry from you: it has started or closed, or it is "
    "for those who are invited or who qualify",
)


def submit_bot(owner: User, name: str, endpoint: str | None, leagues: Sequence[League]) -> Bot:
    """Check the endpoint at once; if it can play, enter it in all of `leagues`.

    With no endpoint the bot dials out. It is paused until it has done so and passed the same check.
    """
    if not leagues:
        raise InputError(_NO_LEAGUE())
    if strict := next((league for league in leagues if league.takes_only_uploads), None):
        raise InputError(ONLY_UPLOADS(league=strict.name))
    draft = Bot(name=tidy_name(name, MAX_NAME_LENGTH))
    draft.endpoint = "" if endpoint is None else str(parse_endpoint(endpoint))
    retire_no_shows()
    check_room_for_a_bot(owner)
    _check_entries(owner, draft.name, [owner], leagues)
    if draft.dials_out:
        SUBMISSIONS.count(owner.pk)
    reached = NotConnectedError() if draft.dials_out else put_on_trial(draft, [owner], leagues)
    with changing_leagues():
        check_room_for_a_bot(owner)
        _check_entries(owner, draft.name, [owner], leagues)
        bot = Bot.objects.create_with_version(name=draft.name, endpoint=draft.endpoint)
        bot.owners.add(owner)
        Entry.objects.bulk_create(Entry(league=league, bot=bot) for league in leagues)
        note_contact(bot, reached)
        bot.touch_leagues()
        for league in leagues:
            share_bots(league, bot)
    return bot


def just_submitted(
    owner: User, name: str, endpoint: str | None, leagues: Sequence[League]
) -> Bot | None:
    """What a second click, or a reload, would make again."""
    address = "" if endpoint is None else str(parse_endpoint(endpoint))
    new = owner.bots.filter(versions__created_at__gt=timezone.now() - A_MOMENT, versions__number=1)
    same = (
        bot
        for bot in new.filter(retired=False, uploaded=False, endpoint=address)
        if name_key(bot.name) == name_key(name)
    )
    return next((bot for bot in same if all(_is_in(league, bot) for league in leagues)), None)


def enter(owner: User, bot: Bot, league: League) -> None:
    """Enter a bot that the site already knows, unless it is in already.

    One that is running must pass its trial. One that is off is entered, and plays once it is back.
    """
    if _is_in(league, bot) and not league.is_assignment:
        renew_patience(bot)
        return
    if bot.uploaded or league.takes_only_uploads:
        now = timezone.now()
        with changing_leagues():
            bot.refresh_from_db()
            add_entry(owner, bot, league, now)
            note_hand_ins(bot, now, only=league)
        return
    reached: Contact | BotOffError
    try:
        reached = put_on_trial(bot, _checked_owners(owner, bot, league), [league])
    except BotOffError as absence:
        reached = absence
    with changing_leagues():
        if _is_in(league, bot):
            return
        _checked_owners(owner, bot, league)
        _seat(league, bot)
        note_contact(bot, reached)
        renew_patience(bot)
        league.touch()
        share_bots(league, bot)


def add_entry(owner: User, bot: Bot, league: League, at: datetime) -> None:
    """For a bot that we run, or are about to. Under `changing_leagues`."""
    league.refresh_from_db()
    record.require_unarchived(league)
    if _is_in(league, bot):
        if league.is_assignment and not is_in_time(at, _deadline_of(league, bot)):
            raise InputError(_TOO_LATE(league=league.name))
        return
    on_its_way = Upload.objects.pending().filter(version__bot=bot).exclude(chosen_at=None)
    if not on_its_way.exists():
        if not bot.uploaded:
            raise InputError(ONLY_UPLOADS(league=league.name))
        if bot.described_at and (mismatch := other_table(league, bot)):
            raise InputError(mismatch)
    _checked_owners(owner, bot, league, at)
    _seat(league, bot)
    league.touch()
    share_bots(league, bot)


def _seat(league: League, bot: Bot) -> None:
    """One that has left comes back to its results."""
    league.entries.update_or_create(bot=bot, defaults={"state": Entry.State.ACTIVE})


def _is_in(league: League, bot: Bot) -> bool:
    """An assignment retires an entry that has nothing to mark, and takes it back when it has."""
    states = [Entry.State.ACTIVE, *[Entry.State.RETIRED] * league.is_assignment]
    return league.entries.filter(bot=bot, bot__retired=False, state__in=states).exists()


def _deadline_of(league: League, bot: Bot) -> datetime | None:
    return Deadlines(league).of_entry(league.entries.get(bot=bot))


def _checked_owners(by: User, bot: Bot, league: League, at: datetime | None = None) -> list[User]:
    """Read afresh, since a bot can make its trial last while it is retired or changes hands."""
    if Bot.objects.filter(pk=bot.pk, retired=True).exists():
        raise InputError(_RETIRED(bot=quoted(bot.name)))
    if league.entries.filter(bot=bot, state=Entry.State.DISQUALIFIED).exists():
        raise InputError(record.OWNER_DISQUALIFIED(league=league.name, bot=quoted(bot.name)))
    owners = list(User.objects.filter(bots=bot))
    is_back = league.entries.filter(bot=bot).exists()
    _check_entries(by, None if is_back else bot.name, owners, [league], at)
    if not all(admits(league, owner) for owner in owners):
        raise InputError(_CO_OWNER_OUTSIDE(bot=quoted(bot.name), league=league.name))
    if not has_room_for(league, owners):
        raise InputError(_TOO_MANY_OWNERS(league=league.name, count=league.max_owners or 0))
    return owners


def put_on_trial(bot: Bot, owners: Collection[User], leagues: Sequence[League]) -> Contact:
    """Raises `BotUnavailableError` unless it has one of their claim codes, and can play."""
    answerable = min(owner.pk for owner in owners)
    with TRIALS.taken_by(answerable):
        SUBMISSIONS.count(answerable)
        reached = contact(bot, [owner.claim_code for owner in owners])
        player = RemoteBot(reached.route, Entrant(bot.name), reached.description.max_batch)
        for league in leagues:
            reached.description.require_game(league.game)
            reached.description.require_table_size(league.players)
        for plan in trial_plans(leagues, reached.description):
            run_trial(player, plan)
    return reached


def check_room_for_a_bot(owner: User) -> None:
    most = settings.BOTS_PER_OWNER
    if not owner.is_organiser and owner.bots.filter(retired=False).count() >= most:
        raise InputError(_TOO_MANY_BOTS(count=most))


def fix_credit(league: League) -> None:
    # SQLite refuses the query by which Django would prefetch a thousand bots.
    unfixed = league.entries.filter(credited__isnull=True).select_related("bot")
    entries = list(unfixed.prefetch_related("bot__owners", "kept_by"))
    groups = Groups(league) if entries and league.roster.exclude(group="").exists() else None
    for entry in entries:
        behind = [] if groups is None else groups.behind(entry)
        entry.credited = entry.author_ids
        if partners := [member for member in behind if member.user_id not in entry.credited]:
            entry.kept_by.add(*partners)
    Entry.objects.store(entries, "credited")


def conflict(league: League, name: str, owners: Collection[User]) -> Message | None:
    """Why the league's present entries leave no room for this bot, if they do not."""
    if name_key(name) in map(name_key, names_in_use(league)):
        return record.NAME_TAKEN(league=league.name, name=quoted(name))
    return stablemate_conflict(league, owners)


def stablemate_conflict(league: League, owners: Collection[User]) -> Message | None:
    """A ladder keeps an owner's bots apart. A tournament cannot, so it takes only one."""
    theirs = league.entries.filter(bot__owners__in=owners).exclude(state=Entry.State.RETIRED)
    if barred := theirs.filter(state=Entry.State.DISQUALIFIED).first():
        return record.OWNER_DISQUALIFIED(league=league.name, bot=quoted(barred.bot.name))
    if not league.is_ladder and (other := theirs.first()):
        return record.ONE_BOT_EACH(league=league.name, bot=quoted(other.bot.name))
    return None


def _check_daily_cap(league: League, owners: Collection[User]) -> None:
    """A new bot is a fresh start too, and must not get round the cap on new versions."""
    today = Version.objects.filter(number=1, created_at__gt=timezone.now() - DAY)
    theirs = league.entries.filter(bot__owners__in=owners, bot__versions__in=today).distinct()
    if league.is_ladder and theirs.count() >= league.versions_per_day:
        raise InputError(_TOO_MANY_TODAY(league=league.name, count=league.versions_per_day))


def _check_entries(
    by: User,
    name: str | None,
    owners: Collection[User],
    leagues: Sequence[League],
    at: datetime | None = None,
) -> None:
    """With no `name`, it is a bot that the league has had before."""
    accepting = leagues_taking_entries(by, at)
    for league in leagues:
        if league not in accepting:
            record.require_unarchived(league)
            is_late = league.is_assignment and not league.seed_from_id and admits(league, by)
            raise InputError((_TOO_LATE if is_late else _TAKES_NO_ENTRY)(league=league.name))
        if (
            problem := conflict(league, name, owners)
            if name
            else stablemate_conflict(league, owners)
        ):
            raise InputError(problem)
        if name:
            _check_daily_cap(league, owners)
