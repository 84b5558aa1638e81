"""What keeps a bot from playing in a league, in words that its owner can act on."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta
from functools import cached_property

from django.db.models import Count, Q
from django.utils import timezone

from arena.messages import Phrase
from arena.text import quoted
from arena.wire.client.describe import SIZE_NOT_PLAYED, plays_with
from webui.leagues.members.access import barred_bots
from webui.leagues.models import Bot, Entry, League, Match, Participation, Upload, Version

DAY = timedelta(days=1)
MANY = 500
"""So many bots are a league's whole field, and too many to name in a query."""

_DISQUALIFIED = Phrase("is-disqualified", "it is disqualified")
_RETIRED = Phrase("is-retired", "it is retired")
_OFF_THE_ROSTER = Phrase(
    "is-off-the-roster", "an owner of it is not on the roster: they must join it, or leave the bot"
)
_OTHER_GAMES = Phrase(
    "plays-other-games", "it does not play %(game)s: add that to the games that it lists"
)
_CHANGED = Phrase(
    "changed-since-frozen",
    "this tournament froze it at the label %(old)s, and it now says %(new)s: "
    "serve the earlier code again",
)
_OUT_OF_MATCHES = Phrase(
    "out-of-matches",
    "it has reached its owner's limit of %(count)d match a day",
    "it has reached its owner's limit of %(count)d matches a day",
)
_OUT_OF_VERSIONS = Phrase(
    "out-of-versions",
    "this ladder rates %(count)d new version a day: this one must wait its turn",
    "this ladder rates %(count)d new versions a day: this one must wait its turn",
)
ONLY_UPLOADS = Phrase(
    "only-uploads", "%(league)s takes only uploaded bots: hand it in with arena bot upload"
)
_FROZEN_PENDING = Phrase("frozen-pending", "version %(number)s has yet to be built and tried")
_FROZEN_FAILED = Phrase(
    "frozen-failed", "it had no version that worked when this tournament started"
)


def upload_of(entry: Entry) -> Upload | None:
    """The code that plays here. A tournament keeps what it froze, whatever the bot has become."""
    if entry.bot.uploaded or entry.frozen_id not in (None, entry.bot.version_id):
        return Upload.objects.filter(pk=entry.frozen_id or entry.bot.version_id).first()
    return None


def other_table(league: League, said: Bot | Upload) -> str | None:
    if league.game not in said.games:
        return _OTHER_GAMES(game=league.game)
    if not plays_with(league.players, said.table_sizes):
        return SIZE_NOT_PLAYED(seats=league.players)
    return None


def _why_not(frozen: Upload, league: League) -> str | None:
    if frozen.state == Upload.State.READY:
        return other_table(league, frozen)
    return _FROZEN_PENDING(number=frozen.version.number) if frozen.is_pending else _FROZEN_FAILED()


class Readiness:
    """Of some bots, at one moment. What it needs of the database is read once for them all."""

    def __init__(self, bots: Collection[Bot], *, for_owner: bool = False) -> None:
        """Only an owner is told what the bot itself wrote."""
        self._bots, self._for_owner = bots, for_owner
        self._barred: dict[int, set[int]] = {}

    def obstacle(self, entry: Entry) -> str | None:
        """Anything at all that keeps the bot from its next match."""
        if not entry.league.is_ladder:
            return self.absence(entry)
        return self.absence(entry) or self.out_of_versions(entry) or self.out_of_matches(entry.bot)

    def absence(self, entry: Entry) -> str | None:
        """What a tournament too counts as staying away. It keeps to no daily limit."""
        bot = entry.bot
        if entry.state == Entry.State.DISQUALIFIED:
            return _DISQUALIFIED()
        # Its entry stays active in a league that has ended, and a match there may be replayed.
        if bot.retired or not entry.is_active:
            return _RETIRED()
        if self._is_barred(entry):
            return _OFF_THE_ROSTER()
        if entry.frozen_id not in (None, bot.version_id) and (upload := upload_of(entry)):
            return _why_not(upload, entry.league)
        if entry.league.takes_only_uploads and entry.pk and not (bot.uploaded or bot.listed_in_id):
            return ONLY_UPLOADS(league=entry.league.name)
        if bot.paused_at:
            reason: str = (self._for_owner and bot.paused_details) or bot.paused_reason
            return reason
        if bot.described_at and (mismatch := other_table(entry.league, bot)):
            return mismatch
        if entry.frozen and entry.frozen.label != bot.current_version.label:
            return _CHANGED(old=quoted(entry.frozen.label), new=quoted(bot.current_version.label))
        return None

    def _is_barred(self, entry: Entry) -> bool:
        """A challenger has no stored entry, and needs only to be able to see the league."""
        league = entry.league
        if entry.pk is None and league.access != League.Access.PRIVATE:
            return False
        if league.pk not in self._barred:
            among = [bot.pk for bot in self._bots] if len(self._bots) < MANY else None
            self._barred[league.pk] = barred_bots(league, among)
        return entry.bot_id in self._barred[league.pk]

    def spend_match(self, bot: Bot) -> None:
        self._matches_today[bot.pk] += 1

    def out_of_matches(self, bot: Bot) -> str | None:
        if bot.matches_per_day and self._matches_today[bot.pk] >= bot.matches_per_day:
            return _OUT_OF_MATCHES(count=bot.matches_per_day)
        return None

    def out_of_versions(self, entry: Entry) -> str | None:
        if self._versions_today[entry.bot_id] > entry.league.versions_per_day:
            return _OUT_OF_VERSIONS(count=entry.league.versions_per_day)
        return None

    @cached_property
    def _versions_today(self) -> Counter[int]:
        today = Version.objects.filter(created_at__gt=timezone.now() - DAY, number__gt=1)
        today = today.filter(Q(upload=None) | Q(upload__state=Upload.State.READY))
        versions = today.filter(bot__in=self._bots) if len(self._bots) < MANY else today
        return Counter(dict(versions.values_list("bot").annotate(Count("id"))))

    @cached_property
    def _matches_today(self) -> Counter[int]:
        today = Match.objects.filter(created_at__gt=timezone.now() - DAY)
        begun = today.exclude(state=Match.State.CANCELLED)
        capped = [bot for bot in self._bots if bot.matches_per_day]
        seats = Participation.objects.filter(bot__in=capped, match__in=begun)
        return Counter(dict(seats.order_by().values_list("bot").annotate(Count("id"))))
