"""What the owners of a bot can do with it."""

from django.db.models import Q, QuerySet

from arena.errors import InputError
from arena.messages import Phrase
from arena.text import quoted
from arena.wire.client.describe import NotConnectedError
from arena.wire.client.endpoint import parse_endpoint
from webui.accounts.models import User
from webui.accounts.tokens import new_token, token_hash
from webui.leagues.bots.entering import check_room_for_a_bot, put_on_trial, stablemate_conflict
from webui.leagues.bots.no_shows import renew_patience
from webui.leagues.bots.presence import note_contact
from webui.leagues.locks import changing_leagues
from webui.leagues.members.access import admits
from webui.leagues.members.groups import has_room_for
from webui.leagues.models import Bot, Entry, League, Upload
from webui.leagues.models.league import new_salt

MAX_MATCHES_PER_DAY = 100_000

_UNPLAYED = Phrase(
    "version-unplayed", "version %(number)s has not played yet, so it is new already"
)
_UPLOADED = Phrase("version-of-upload", "its versions are its uploads: upload the changed code")
_NO_TOKEN = Phrase(
    "no-dial-out", "%(bot)s is retired or does not dial out: change that on its page"
)
_BAD_LIMIT = Phrase(
    "bad-match-limit", "the limit must be from 1 to %(max_matches_per_day)s, or none at all"
)
_RETIRED = Phrase("retired-for-good", "%(bot)s is retired, and cannot be changed: enter a new bot")
_SPENT_LINK = Phrase(
    "co-owner-link-spent", "this link has been used or replaced: ask the owner for a new one"
)
_OWNER_ALREADY = Phrase("owner-already", "you own this bot already: send the link to your co-owner")
_NOT_JOINED = Phrase(
    "league-not-joined", "the bot plays in a league that you have not joined: join it first"
)
_FULL = Phrase(
    "no-room-for-owner",
    "the bot plays in %(league)s, where it may have %(count)d owner: write one of your own",
    "the bot plays in %(league)s, where it may have %(count)d owners: write one of your own",
)
_ONLY_OWNER = Phrase("only-owner", "you are its only owner: invite another first, or retire it")
_NOT_REMOVABLE = Phrase(
    "owner-not-removable",
    "%(name)s is not another owner, or shares the bot as one of your group: ask the staff",
)
_CANNOT_LEAVE = Phrase(
    "cannot-leave-league",
    "%(league)s has started, has ended or is an assignment: a bot leaves it only by retiring",
)


def change_endpoint(bot: Bot, endpoint: str, by: User) -> None:
    """The new one is checked as on submission. The rating carries on if the label is the same.

    It must have the claim code of `by`: a partner's code is also on the partner's other bots.
    """
    moved = Bot(name=bot.name, salt=bot.salt, endpoint=str(parse_endpoint(endpoint)))
    claimants = list(bot.owners.all()) if moved.endpoint == bot.endpoint else [by]
    reached = put_on_trial(moved, claimants, list(bot.current_leagues()))
    with changing_leagues():
        _take_back(bot, moved.endpoint)
        note_contact(bot, reached)


def dial_out_instead(bot: Bot) -> None:
    """It is paused until it has connected, and passed its trial again."""
    with changing_leagues():
        bot.refresh_from_db()
        if bot.retired:
            raise InputError(_RETIRED(bot=quoted(bot.name)))
        if not bot.dials_out:
            _take_back(bot, endpoint="")
            Bot.objects.filter(pk=bot.pk).update(described_at=None, paused_reason="")
            renew_patience(bot)
            note_contact(bot, NotConnectedError())


def _take_back(bot: Bot, endpoint: str) -> None:
    """Its owner runs it from now on, so no upload may take its place by passing its trial."""
    bot.refresh_from_db()
    Upload.objects.filter(version__bot=bot).update(chosen_at=None)
    if bot.uploaded:
        bot.start_version(label="")
        bot.touch_leagues()
    bot.endpoint, bot.uploaded = endpoint, False
    bot.save(update_fields=["endpoint", "uploaded"])


def declare_version(bot: Bot) -> None:
    """Start a new rating, for a change that the bot's label does not show."""
    with changing_leagues():
        bot.refresh_from_db()
        if bot.uploaded:
            raise InputError(_UPLOADED())
        if not bot.current_version.is_used:
            raise InputError(_UNPLAYED(number=bot.current_version.number))
        bot.start_version(bot.current_version.label)
        bot.touch_leagues()


def renew_secret(bot: Bot) -> str:
    with changing_leagues():
        bot.salt = new_salt()
        bot.save(update_fields=["salt"])
    return bot.secret


def dial_out_token(bot: Bot) -> str:
    if bot.retired or not bot.dials_out:
        raise InputError(_NO_TOKEN(bot=quoted(bot.name)))
    return bot.token


def limit_matches(bot: Bot, per_day: int | None) -> None:
    if per_day is not None and not 1 <= per_day <= MAX_MATCHES_PER_DAY:
        raise InputError(_BAD_LIMIT(max_matches_per_day=f"{MAX_MATCHES_PER_DAY:,}"))
    with changing_leagues():
        bot.matches_per_day = per_day
        bot.save(update_fields=["matches_per_day"])
        bot.touch_leagues()


def retire(bot: Bot) -> None:
    """Its results stand, and it keeps its place in the leagues that have ended."""
    with changing_leagues():
        bot.retired = True
        bot.save(update_fields=["retired"])
        bot.touch_leagues()
        playing = bot.entries.filter(
            league__in=list(bot.current_leagues()), state=Entry.State.ACTIVE
        )
        playing.update(state=Entry.State.RETIRED)


def invite_co_owner(bot: Bot) -> str:
    """The token of a link that works once. Nobody is made an owner without agreeing to it."""
    token = new_token()
    with changing_leagues():
        if not Bot.objects.filter(pk=bot.pk, retired=False).update(
            invitation_hash=token_hash(token)
        ):
            raise InputError(_RETIRED(bot=quoted(bot.name)))
    return token


def bot_inviting(token: str) -> Bot | None:
    return Bot.objects.filter(invitation_hash=token_hash(token), retired=False).first()


def accept_co_ownership(user: User, token: str) -> Bot:
    with changing_leagues():
        bot = bot_inviting(token)
        if bot is None:
            raise InputError(_SPENT_LINK())
        if bot.owners.contains(user):
            raise InputError(_OWNER_ALREADY())
        check_room_for_a_bot(user)
        for league in bot.current_leagues():
            if not admits(league, user):
                raise InputError(_NOT_JOINED())
            if problem := stablemate_conflict(league, [user]):
                raise InputError(problem)
            if not has_room_for(league, [*bot.owners.all(), user]):
                raise InputError(_FULL(league=league.name, count=league.max_owners or 0))
        bot.owners.add(user)
        bot.invitation_hash = ""
        bot.save(update_fields=["invitation_hash"])
        return bot


def give_up_ownership(bot: Bot, owner: User) -> None:
    with changing_leagues():
        if not bot.owners.exclude(pk=owner.pk).exists():
            raise InputError(_ONLY_OWNER())
        bot.refresh_from_db()
        bot.drop_owner(owner)


def removable_owners(bot: Bot, by: User) -> list[User]:
    """A group shares its bot through the roster, so only staff can part it."""
    if bot.shared_with.exists():
        return []
    return list(bot.owners.exclude(pk=by.pk).order_by("pk"))


def remove_co_owner(bot: Bot, by: User, username: str) -> None:
    with changing_leagues():
        bot.refresh_from_db()
        others = removable_owners(bot, by) if bot.owners.contains(by) else []
        owner = next((each for each in others if each.username == username), None)
        if owner is None:
            raise InputError(_NOT_REMOVABLE(name=quoted(username)))
        bot.drop_owner(owner)


def cancel_invitation(bot: Bot) -> None:
    with changing_leagues():
        Bot.objects.filter(pk=bot.pk).update(invitation_hash="")


def leavable_entries(bot: Bot) -> QuerySet[Entry]:
    """On ladders, and in tournaments that have yet to start. What is handed in stays."""
    leagues = League.objects.in_play().exclude(pk__in=League.objects.assignments())
    leagues = leagues.filter(Q(format=League.Format.LADDER) | Q(started_at=None))
    return bot.entries.filter(league__in=leagues, state=Entry.State.ACTIVE)


def leave_league(bot: Bot, league: League) -> None:
    """Its results there stand, and it may enter again."""
    with changing_leagues():
        if league.entries.filter(bot=bot, state=Entry.State.ACTIVE).exists():
            if not leavable_entries(bot).filter(league=league).update(state=Entry.State.RETIRED):
                raise InputError(_CANNOT_LEAVE(league=league.name))
            league.touch()
