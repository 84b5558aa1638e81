"""Finding out whether a bot is there, and keeping what it says."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from arena.match.plan import Plan
from arena.messages import Phrase
from arena.wire.client.channel import HOUSE_BOT_HEADER, Route, bearer
from arena.wire.client.describe import (
    BotOffError,
    BotUnavailableError,
    Description,
    GatewayDownError,
    NotConnectedError,
    describe,
    plays_with,
)
from arena.wire.client.endpoint import EndpointError, parse_endpoint
from arena.wire.client.vetting import ANYWHERE, vet
from webui.leagues.bots.dial_out import gateway_route
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Bot, Entry, League, Version

PROBE_EVERY = timedelta(seconds=15)
"""So that a ladder with nothing to play still notices a new version."""
PROBE_DIALLERS_EVERY = timedelta(hours=6)
"""Their gateway says when one arrives, leaves or changes."""
SOONEST_PROBE, LATEST_PROBE = timedelta(seconds=2), timedelta(minutes=2)

_UNCLAIMED = Phrase(
    "claim-code-missing",
    "%(address)s answers, but not with your claim code: restart it with --claim %(code)s",
)


@dataclass(frozen=True)
class Contact:
    route: Route
    description: Description


def contact(bot: Bot, claim_codes: Collection[str]) -> Contact:
    """Vet, dial and check the claim, every time: a name may come to point anywhere.

    Raises `BotUnavailableError`. It uses no database, so it may run in any thread.
    """
    try:
        if bot.house:
            house = vet(parse_endpoint(settings.HOUSE_ADDRESS), ANYWHERE)
            route = Route(house, ((HOUSE_BOT_HEADER, bot.house),))
        elif bot.dials_out:
            route = gateway_route(bot)
        else:
            allowed = ANYWHERE if bot.listed_in_id else settings.ALLOW_NETWORKS
            route = Route(vet(parse_endpoint(bot.endpoint), allowed), (bearer(bot.secret),))
    except EndpointError as error:
        raise BotOffError(error.message) from None
    description = describe(route)
    if bot.needs_claim and description.claim_code not in claim_codes:
        raise BotUnavailableError(_UNCLAIMED(address=route.name, code=min(claim_codes)))
    return Contact(route, description)


def attempt_contact(bot: Bot) -> Contact | BotUnavailableError:
    """For a bot whose owners have been prefetched."""
    codes = [owner.claim_code for owner in bot.owners.all()] if bot.needs_claim else []
    try:
        return contact(bot, codes)
    except BotUnavailableError as error:
        return error


def trial_plans(leagues: Iterable[League], said: Description) -> list[Plan]:
    """One for each game of those of `leagues` that the bot says it can play in."""
    by_game = {
        league.game: league
        for league in leagues
        if league.game in said.games and plays_with(league.players, said.table_sizes)
    }
    return [league.new_plan() for league in by_game.values()]


def is_our_failure(bot: Bot, outcome: object) -> bool:
    return isinstance(outcome, BotUnavailableError if bot.house else GatewayDownError)


def is_as_last_heard(bot: Bot, outcome: Contact | BotUnavailableError) -> bool:
    if (
        not isinstance(outcome, Contact)
        or bot.paused_at
        or bot.lost_an_owner
        or not bot.described_at
    ):
        return False
    said = outcome.description
    heard = bot.current_version.label, bot.games, tuple(bot.table_sizes), bot.max_matches
    return heard == (said.label, sorted(said.games), said.table_sizes, said.max_matches)


def note_contact(bot: Bot, outcome: Contact | BotUnavailableError) -> None:
    """Pause the bot, or resume it and follow its label. `bot` is brought up to date."""
    dialled = bot.endpoint
    with changing_leagues():
        bot.refresh_from_db()
        if bot.endpoint != dialled or bot.uploaded or bot.retired:
            return
        if isinstance(outcome, Contact):
            _note_present(bot, outcome.description)
        elif not is_our_failure(bot, outcome):
            _note_absent(bot, outcome)


def note_probe(bot: Bot, outcome: Contact | BotUnavailableError) -> None:
    """For one of `take_bots_to_probe`. If a tournament has started since, or there has been other
    news of the bot, its time to be probed has moved and this is stale."""
    with changing_leagues():
        if Bot.objects.filter(pk=bot.pk, probe_at=bot.probe_at).exists():
            note_contact(bot, outcome)
            if isinstance(outcome, Contact):
                freeze(bot, League.objects.exclude(state=League.State.FINISHED))


def freeze(bot: Bot, leagues: QuerySet[League]) -> None:
    """Fix its version in those of `leagues` that started before it was last asked."""
    unfrozen = bot.entries.filter(league__in=leagues, frozen=None, seed__isnull=False)
    unfrozen.update(frozen=bot.current_version)


def version_for(bot: Bot, said: Description) -> int:
    """The number that a bot which says this plays under, or will once it has been probed."""
    version = Version.objects.get(pk=Bot.objects.values_list("version", flat=True).get(pk=bot.pk))
    return version.number + (said.label != version.label and version.is_used)


def _note_present(bot: Bot, said: Description) -> None:
    version, games, sizes = bot.current_version, sorted(said.games), list(said.table_sizes)
    plays_elsewhere = (games, sizes) != (bot.games, bot.table_sizes)
    news = bot.paused_at or said.label != version.label or plays_elsewhere
    if said.label != version.label:
        if version.is_used:
            bot.start_version(said.label)
        else:
            version.label = said.label
            version.save(update_fields=["label"])
    bot.games, bot.table_sizes, bot.max_matches = games, sizes, said.max_matches
    bot.paused_at, bot.paused_reason, bot.paused_details = None, "", ""
    bot.described_at, bot.lost_an_owner = timezone.now(), False
    is_at_a_gateway = bot.dials_out and bot.gateway
    bot.probe_at = bot.described_at + (PROBE_DIALLERS_EVERY if is_at_a_gateway else PROBE_EVERY)
    bot.save()
    if news:
        bot.touch_leagues()


def _note_absent(bot: Bot, error: BotUnavailableError) -> None:
    now = timezone.now()
    if bot.paused_at is None:
        bot.paused_at = now
        bot.touch_leagues()
    # A bot that fails its trial is hung up on, and its owner needs the cause, not that effect.
    is_old_news = (
        isinstance(error, NotConnectedError) and bot.paused_reason and not bot.described_at
    )
    if not is_old_news:
        bot.paused_reason, bot.paused_details = error.public, error.message
    bot.probe_at = now + min(max((now - bot.paused_at) / 10, SOONEST_PROBE), LATEST_PROBE)
    if bot.dials_out and not bot.gateway:
        bot.probe_at = now + PROBE_DIALLERS_EVERY
    bot.save()


def take_bots_to_probe(leagues: QuerySet[League], most: int) -> list[Bot]:
    """Those that are due. Each is put off at once, so that another scheduler leaves it alone."""
    unfinished = leagues.filter(archived_at=None).exclude(state=League.State.FINISHED)
    playing = Entry.objects.filter(league__in=unfinished, state=Entry.State.ACTIVE)
    elsewhere = Bot.objects.filter(house="", uploaded=False, retired=False)
    due = elsewhere.filter(Exists(playing.filter(bot=OuterRef("pk"))), probe_at__lte=timezone.now())
    if not (ids := list(due.order_by("probe_at").values_list("pk", flat=True)[:most])):
        return []
    taken = Bot.objects.filter(pk__in=ids)
    taken.update(probe_at=timezone.now() + PROBE_EVERY)
    return list(taken.prefetch_related("owners"))
