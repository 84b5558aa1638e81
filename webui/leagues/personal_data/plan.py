"""What erasing a person would take, and what it would leave. It changes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from arena.errors import InputError
from arena.messages import Message, Phrase
from webui.accounts.models import User
from webui.leagues.models import (
    Bot,
    Entry,
    League,
    MatchLog,
    Member,
    Participation,
    Upload,
    Version,
)
from webui.leagues.personal_data.people import Person
from webui.leagues.personal_data.traces import Terms, Traces

_LAST_ORGANISER = Phrase(
    "erasing-last-organiser", "this is the only organiser: make another first, with arena invite"
)
_IN_SETTINGS = Phrase(
    "trace-in-settings", "The settings of %(league)s name them. Change those yourself."
)
_IN_LABEL = Phrase(
    "trace-in-label",
    "A bot that they share, %(name)s, gives their name as its label. Ask its owners to change that "
    "first.",
)


def plain_name(bot: Bot) -> str:
    return f"Bot {bot.pk}"


@dataclass(frozen=True)
class Plan:
    person: Person
    traces: Traces
    own: list[Bot]
    """Theirs alone. These lose their names and their code, and keep their results."""
    shared: list[Bot]
    renamed: list[Bot]
    """Their own, and any other that is named after them."""

    @cached_property
    def bots(self) -> list[Bot]:
        return list(dict.fromkeys([*self.own, *self.shared, *self.renamed]))

    @cached_property
    def entrants(self) -> dict[int, tuple[str, str]]:
        """The name and the label that logs are to give each version that changes, by its id."""
        entrants = {}
        for bot in self.bots:
            for version in bot.versions.all():
                name = plain_name(bot) if bot in self.renamed else bot.name
                label = "" if self._loses_label(bot, version) else version.label
                if bot in self.renamed or label != version.label:
                    entrants[version.pk] = name, label
        return entrants

    def _loses_label(self, bot: Bot, version: Version) -> bool:
        if bot in self.own:
            return True
        return self.traces.is_named_after_them(version.label) and not self._says(bot, version)

    def _says(self, bot: Bot, version: Version) -> bool:
        """The bot would give this label again, and so lose its rating or its tournament."""
        if bot.uploaded or bot.retired or self.loses_endpoint(bot):
            return False
        playing = bot.entries.filter(state=Entry.State.ACTIVE, league__ended_at=None)
        return version.label == bot.current_version.label and playing.exists()

    def loses_endpoint(self, bot: Bot) -> bool:
        """If it is their machine's, or nobody is left to answer for it."""
        is_left_alone = all(owner == self.person.user for owner in bot.owners.all())
        is_theirs = bot in self.shared and self.traces.is_named_after_them(bot.endpoint)
        return bool(bot.endpoint) and (is_left_alone or is_theirs)

    def logs(self) -> list[int]:
        """The ids of those whose headers change."""
        bots = Version.objects.filter(pk__in=self.entrants).values("bot")
        seats = Participation.objects.filter(bot__in=bots).values("match")
        return list(MatchLog.objects.filter(pk__in=seats).values_list("pk", flat=True))

    def uploads(self) -> QuerySet[Upload]:
        return Upload.objects.filter(version__bot__in=self.own)

    def equal_uploads(self) -> int:
        """How many of theirs another bot has too, byte for byte. That copy stays."""
        others = Upload.objects.exclude(version__bot__in=self.own).exclude(source=None)
        return self.uploads().filter(source__in=others.values("source")).count()

    @cached_property
    def leagues(self) -> list[League]:
        """Those in which they, or these bots, took part."""
        courses = [row.league_id for row in self.person.rows]
        entered = Entry.objects.filter(bot__in=self.bots).values("league")
        played = Participation.objects.filter(bot__in=self.bots).values("match__league")
        theirs = Q(pk__in=courses) | Q(roster_from__in=courses) | Q(pk__in=entered)
        return list(League.objects.filter(theirs | Q(pk__in=played) | Q(seed_from__in=entered)))

    def out_of_reach(self) -> Iterator[Message]:
        """Where their name would stay, although we can see it."""
        for league in League.objects.prefetch_related("listed_bots"):
            listed = [f"{bot.name} {bot.endpoint} {bot.path}" for bot in league.listed_bots.all()]
            texts = [league.name, league.slug, league.description, league.instructions, *listed]
            if any(map(self.traces.sure.are_in, texts)):
                yield _IN_SETTINGS(league=league.name)
        for bot in self.shared:
            if (version := bot.version) and self.traces.is_named_after_them(version.label):
                yield from [_IN_LABEL(name=bot.name)] * self._says(bot, version)


def plan_erasure(person: Person) -> Plan:
    """Raises `InputError` if they cannot be erased."""
    if person.user and person.user.is_organiser:
        organisers = User.objects.filter(is_organiser=True, is_active=True)
        if not organisers.exclude(pk=person.user.pk).exists():
            raise InputError(_LAST_ORGANISER())
    traces, bots = Traces.of(person), list(person.bots())
    shared = [bot for bot in bots if person.shares(bot)]
    own = [bot for bot in bots if bot not in shared]
    named = [bot for bot in shared if traces.is_named_after_them(bot.name)]
    return Plan(person, traces, own, shared, own + named + _namesakes(traces.sure, bots))


def _namesakes(sure: Terms, known: list[Bot]) -> list[Bot]:
    """Bots that bear their full name, such as one that they left to a partner."""
    others = Bot.objects.filter(listed_in=None).exclude(pk__in=[bot.pk for bot in known])
    ids = [pk for pk, name in others.values_list("pk", "name") if sure.are_in(name)]

    def is_its_owners_name(bot: Bot) -> bool:
        rows = Member.with_removed.filter(Q(user__bots=bot) | Q(kept_entries__bot=bot))
        names = [*rows.values_list("name", flat=True), *(o.username for o in bot.owners.all())]
        return not sure.but_for(names).are_in(bot.name)

    return [bot for bot in Bot.objects.filter(pk__in=ids) if not is_its_owners_name(bot)]
