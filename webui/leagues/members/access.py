"""Finding what a visitor asks for, if they may. What is hidden looks like what does not exist."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from webui.accounts.models import User, Visitor
from webui.leagues.models import Bot, League, Match, Member


def is_organiser(visitor: Visitor) -> bool:
    return isinstance(visitor, User) and visitor.is_organiser


def owns(visitor: Visitor, bot: Bot) -> bool:
    return visitor in bot.owners.all()


def may_inspect(visitor: Visitor, bot: Bot) -> bool:
    """Whether they may see its endpoint, its owners and why it is paused."""
    return is_organiser(visitor) or owns(visitor, bot)


def organiser(visitor: Visitor) -> User:
    if not (isinstance(visitor, User) and visitor.is_organiser):
        raise PermissionDenied(_("only an organiser may do this"))
    return visitor


def visible_league(visitor: Visitor, slug: str) -> League:
    return get_object_or_404(League.objects.visible_to(visitor), slug=slug)


def organised_league(visitor: Visitor, slug: str) -> League:
    league = visible_league(visitor, slug)
    organiser(visitor)
    return league


def organised_member(visitor: Visitor, slug: str, member_id: int) -> Member:
    return get_object_or_404(organised_league(visitor, slug).roster, pk=member_id)


def visible_match(visitor: Visitor, match_id: int) -> Match:
    return get_object_or_404(Match.objects.visible_to(visitor).with_bots(), pk=match_id)


def organised_match(visitor: Visitor, match_id: int) -> Match:
    match = visible_match(visitor, match_id)
    organiser(visitor)
    return match


def visible_bot(visitor: Visitor, bot_id: int) -> Bot:
    bots = Bot.objects.visible_to(visitor).select_related("version").prefetch_related("owners")
    return get_object_or_404(bots, pk=bot_id)


def owned_bot(visitor: Visitor, bot_id: int) -> Bot:
    bot = visible_bot(visitor, bot_id)
    if not owns(visitor, bot):
        raise PermissionDenied(_("only the bot's owners may do this"))
    return bot
