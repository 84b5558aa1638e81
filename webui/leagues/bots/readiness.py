"""What keeps a bot from playing in a league, in words that its owner can act on."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arena.text import quoted
from webui.leagues.models import Bot, Entry, Match, Participation, Version

DAY = timedelta(days=1)


def obstacle(entry: Entry) -> str | None:
    """From the entry and its bot alone. A tournament counts the bot as absent."""
    bot = entry.bot
    if entry.state == Entry.State.DISQUALIFIED:
        return _("it is disqualified")
    # Its entry stays active in a league that had finished, and that league may open again.
    if bot.retired or not entry.is_active:
        return _("it is retired")
    if bot.paused_at:
        return bot.paused_reason
    if bot.described_at and entry.league.game not in bot.games:
        return _("it does not play %(game)s: add that to the games that it lists") % {
            "game": entry.league.game
        }
    if entry.frozen and entry.frozen.label != bot.current_version.label:
        old, new = quoted(entry.frozen.label), quoted(bot.current_version.label)
        return _(
            "this tournament froze it at the label %(old)s, and it now says %(new)s: "
            "serve the earlier code again"
        ) % {"old": old, "new": new}
    return None


class Allowances:
    """What some bots have used of their daily limits. Ladders keep to them; tournaments do not."""

    def __init__(self, bots: Collection[Bot]) -> None:
        since = timezone.now() - DAY
        versions = Version.objects.filter(bot__in=bots, created_at__gt=since, number__gt=1)
        self._versions = Counter(dict(versions.values_list("bot").annotate(Count("id"))))
        today = Match.objects.filter(created_at__gt=since).exclude(state=Match.State.CANCELLED)
        capped = [bot for bot in bots if bot.matches_per_day]
        matches = Participation.objects.filter(bot__in=capped, match__in=today)
        self._matches = Counter(dict(matches.order_by().values_list("bot").annotate(Count("id"))))

    def spend_match(self, bot: Bot) -> None:
        self._matches[bot.pk] += 1

    def out_of_matches(self, bot: Bot) -> str | None:
        if bot.matches_per_day and self._matches[bot.pk] >= bot.matches_per_day:
            return ngettext(
                "it has reached its owner's limit of %(count)d match a day",
                "it has reached its owner's limit of %(count)d matches a day",
                bot.matches_per_day,
            ) % {"count": bot.matches_per_day}
        return None

    def out_of_versions(self, entry: Entry) -> str | None:
        if self._versions[entry.bot_id] > entry.league.versions_per_day:
            cap = entry.league.versions_per_day
            return ngettext(
                "this ladder rates %(count)d new version a day: this one must wait its turn",
                "this ladder rates %(count)d new versions a day: this one must wait its turn",
                cap,
            ) % {"count": cap}
        return None

    def obstacle(self, entry: Entry) -> str | None:
        """Anything at all that keeps the bot from its next match."""
        if not entry.league.is_ladder:
            return obstacle(entry)
        return obstacle(entry) or self.out_of_versions(entry) or self.out_of_matches(entry.bot)
