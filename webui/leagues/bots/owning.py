"""What the owners of a bot can do with it."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from arena.errors import InputError
from arena.text import quoted
from arena.wire.client.endpoint import parse_endpoint
from webui.accounts.models import User
from webui.accounts.tokens import new_token, token_hash
from webui.leagues.bots.entering import check_room_for_a_bot, put_on_trial, stablemate_conflict
from webui.leagues.bots.presence import note_contact
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Bot, Entry, League
from webui.leagues.models.league import new_salt

MAX_MATCHES_PER_DAY = 100_000


def change_endpoint(bot: Bot, endpoint: str) -> None:
    """The new one is checked as on submission. The rating carries on if the label is the same."""
    moved = Bot(name=bot.name, salt=bot.salt, endpoint=str(parse_endpoint(endpoint)))
    reached = put_on_trial(moved, list(bot.owners.all()), _current_leagues(bot))
    with changing_leagues():
        bot.endpoint = moved.endpoint
        bot.save(update_fields=["endpoint"])
        note_contact(bot, reached)


def declare_version(bot: Bot) -> None:
    """Start a new rating, for a change that the bot's label does not show."""
    with changing_leagues():
        bot.refresh_from_db()
        if not bot.current_version.is_used:
            raise InputError(
                _("version %(number)s has not played yet, so it is new already")
                % {"number": bot.current_version.number}
            )
        bot.start_version(bot.current_version.label)
        bot.touch_leagues()


def renew_secret(bot: Bot) -> str:
    with changing_leagues():
        bot.salt = new_salt()
        bot.save(update_fields=["salt"])
    return bot.secret


def dial_out_token(bot: Bot) -> str:
    if bot.retired or not bot.dials_out:
        raise InputError(
            _("%(bot)s is retired or has an endpoint: enter a new bot") % {"bot": quoted(bot.name)}
        )
    return bot.token


def limit_matches(bot: Bot, per_day: int | None) -> None:
    if per_day is not None and not 1 <= per_day <= MAX_MATCHES_PER_DAY:
        raise InputError(
            _("the limit must be from 1 to %(max_matches_per_day)s, or none at all")
            % {"max_matches_per_day": intcomma(MAX_MATCHES_PER_DAY)}
        )
    with changing_leagues():
        bot.matches_per_day = per_day
        bot.save(update_fields=["matches_per_day"])
        bot.touch_leagues()


def retire(bot: Bot) -> None:
    """Its results stand, and it keeps its place in the leagues that have finished."""
    with changing_leagues():
        bot.retired = True
        bot.save(update_fields=["retired"])
        bot.touch_leagues()
        playing = bot.entries.filter(league__in=_current_leagues(bot), state=Entry.State.ACTIVE)
        playing.update(state=Entry.State.RETIRED)


def invite_co_owner(bot: Bot) -> str:
    """The token of a link that works once. Nobody is made an owner without agreeing to it."""
    token = new_token()
    with changing_leagues():
        bot.invitation_hash = token_hash(token)
        bot.save(update_fields=["invitation_hash"])
    return token


def bot_inviting(token: str) -> Bot | None:
    return Bot.objects.filter(invitation_hash=token_hash(token)).first()


def accept_co_ownership(user: User, token: str) -> Bot:
    with changing_leagues():
        bot = bot_inviting(token)
        if bot is None:
            raise InputError(_("this link has been used or replaced: ask the owner for a new one"))
        if bot.owners.contains(user):
            raise InputError(_("you own this bot already: send the link to your co-owner"))
        check_room_for_a_bot(user)
        for league in League.objects.filter(entries__bot=bot):
            is_over = league.state == League.State.FINISHED
            guarded = league.access == League.Access.PRIVATE or not is_over
            if guarded and not league.admits(user):
                raise InputError(
                    _("the bot plays in a league that you have not joined: join it first")
                )
            if not is_over and (problem := stablemate_conflict(league, [user])):
                raise InputError(problem)
        bot.owners.add(user)
        bot.invitation_hash = ""
        bot.save(update_fields=["invitation_hash"])
        return bot


def give_up_ownership(bot: Bot, owner: User) -> None:
    with changing_leagues():
        if not bot.owners.exclude(pk=owner.pk).exists():
            raise InputError(_("you are its only owner: invite another first, or retire it"))
        bot.owners.remove(owner)
        # A link that the former owner has kept would let them back in.
        bot.invitation_hash = ""
        bot.save(update_fields=["invitation_hash"])
        if bot.dials_out:
            # Its token would let the former owner go on playing as the bot.
            renew_secret(bot)


def _current_leagues(bot: Bot) -> list[League]:
    return list(League.objects.filter(entries__bot=bot).exclude(state=League.State.FINISHED))
