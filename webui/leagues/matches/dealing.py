"""Which deals a match gets. All of it is called under `changing_leagues`."""

import hmac
import secrets
from dataclasses import replace

from django.db.models import QuerySet

from arena.match.plan import Plan
from arena.match.seed import Seed
from webui.leagues.models import Entry, League, Match, Participation, Version


def deal(match: Match, entrant: Version | None) -> Plan:
    """Call it before this attempt's versions are pinned. `entrant` is the first bot's, if it came.

    A challenger may be any kind of bot, so a challenge is dealt as in any other league.
    """
    league = match.league
    plan = replace(league.new_plan(), same_deals=match.rated and league.has_same_deals)
    if not (match.rated and league.shares_deals):
        return plan
    is_late = not (league.is_sealed or entrant is None or _dealt(league).filter(version=entrant))
    Match.objects.filter(pk=match.pk).update(fresh_deals=is_late)
    return plan if is_late else replace(plan, seed=_seed_of_round(league, match.round))


def yet_to_play(league: League) -> QuerySet[Entry]:
    """The entrants that would get fresh deals, if the matches were released now."""
    playing = league.entries.filter(state=Entry.State.ACTIVE, reference=False, seed__isnull=False)
    coming = Participation.objects.filter(match__in=league.matches.unfinished().filter(rated=True))
    waiting = playing.filter(bot__in=coming.values("bot"))
    return waiting.exclude(bot__in=_dealt(league).values("bot")).select_related("bot")


def _dealt(league: League) -> QuerySet[Participation]:
    """The seats that have been given the shared deals, whatever became of their matches."""
    shared = league.matches.filter(rated=True, fresh_deals=False)
    return Participation.objects.filter(match__in=shared, version__isnull=False)


def _seed_of_round(league: League, number: int) -> Seed:
    """A log holds its round's seed, which tells nothing of the secret or of another round."""
    row = League.objects.filter(pk=league.pk)
    row.filter(deal_secret="").update(deal_secret=secrets.token_hex(32))
    secret = bytes.fromhex(row.values_list("deal_secret", flat=True).get())
    return Seed(hmac.digest(secret, f"round/{number}".encode(), "sha256"))
