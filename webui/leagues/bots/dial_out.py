"""The register of the bots that have dialled out: who may, and at which gateway each one is."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils.crypto import constant_time_compare, salted_hmac

from arena.wire.client.channel import Route, bearer
from arena.wire.client.describe import GatewayDownError, NotConnectedError
from arena.wire.client.endpoint import EndpointError, parse_endpoint
from arena.wire.client.relay import BOT_HEADER
from arena.wire.client.vetting import ANYWHERE, vet
from webui.accounts.tokens import row_of
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Bot, Entry, League


def _dialling() -> QuerySet[Bot]:
    return Bot.objects.filter(house="", endpoint="", uploaded=False, retired=False)


def bot_with_token(token: str) -> Bot | None:
    bot = _dialling().filter(pk=row_of(token)).first()
    return bot if bot and constant_time_compare(token, bot.token) else None


def has_lost_an_owner(token: str) -> bool:
    return _dialling().filter(pk=row_of(token), lost_an_owner=True).exists()


def workers_secret(gateway: str, bot_id: str) -> str:
    """For one address alone, since a stranger may come to hold that of a dead gateway."""
    return salted_hmac("gateway-workers", f"{gateway} {bot_id}", algorithm="sha256").hexdigest()


def gateway_route(bot: Bot) -> Route:
    if not bot.gateway:
        raise NotConnectedError
    try:
        vetted = vet(parse_endpoint(bot.gateway), ANYWHERE)
    except EndpointError:
        raise GatewayDownError from None
    secret = workers_secret(bot.gateway, str(bot.pk))
    return Route(vetted, (bearer(secret), (BOT_HEADER, str(bot.pk))), relayed=True)


def trial_leagues(bot: Bot) -> list[League]:
    """Those that it is entered in, until it has passed its trial."""
    entered = League.objects.filter(entries__in=bot.entries.filter(state=Entry.State.ACTIVE))
    return [] if bot.described_at else list(entered)


def note_arrival(bot_id: int, gateway: str) -> None:
    with changing_leagues():
        Bot.objects.filter(pk=bot_id).update(gateway=gateway, gateway_seen_at=Now(), probe_at=Now())


def note_departure(bot_id: int, gateway: str) -> None:
    with changing_leagues():
        Bot.objects.filter(pk=bot_id, gateway=gateway).update(gateway="", probe_at=Now())


def note_changes(bot_ids: Collection[int]) -> None:
    """They describe themselves otherwise than before, so the scheduler should ask them."""
    with changing_leagues():
        Bot.objects.filter(pk__in=bot_ids).update(probe_at=Now())


def confirm(bot_ids: Collection[int], gateway: str) -> list[Bot]:
    """Say that they are still at `gateway`. Returns those that may still dial out."""
    with changing_leagues():
        Bot.objects.filter(pk__in=bot_ids, gateway=gateway).update(gateway_seen_at=Now())
        return list(_dialling().filter(pk__in=bot_ids).only("salt", "gateway"))


def forget_unconfirmed(after: timedelta) -> None:
    """Their gateway died and they have not dialled another, so from now on they count as absent."""
    with changing_leagues():
        lapsed = Bot.objects.exclude(gateway="").filter(gateway_seen_at__lt=Now() - after)
        lapsed.update(gateway="", probe_at=Now())
