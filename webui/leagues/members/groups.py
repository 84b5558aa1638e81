"""Groups: members who share one bot and one mark."""

from collections import defaultdict
from collections.abc import Collection

from arena.text import name_key
from webui.accounts.models import User
from webui.leagues.members.access import admits
from webui.leagues.models import Bot, Entry, League, Member


class Groups:
    """Who works with whom in one league. Where a bot has one owner, everybody works alone."""

    def __init__(self, league: League) -> None:
        self._is_individual = league.max_owners == 1
        self.members = {member.pk: member for member in league.roster}
        self._by_account = {m.user_id: m for m in self.members.values() if m.user_id}
        self._groups: dict[str | int, list[Member]] = defaultdict(list)
        for member in self.members.values():
            self._groups[self._key(member)].append(member)

    def __len__(self) -> int:
        return len(set(map(self._key, self.members.values())))

    def _key(self, member: Member) -> str | int:
        return member.pk if self._is_individual else name_key(member.group) or member.pk

    def of(self, member: Member) -> list[Member]:
        """Themselves included."""
        return self._groups[self._key(member)]

    def of_account(self, user_id: int) -> list[Member]:
        return self.of(member) if (member := self._by_account.get(user_id)) else []

    def behind(self, entry: Entry) -> list[Member]:
        """Those whose mark it is. Once its credit is fixed, a change of groups changes nothing."""
        kept = [self.members.get(member.pk) for member in entry.kept_by.all()]
        authors = filter(None, [*kept, *map(self._by_account.get, entry.author_ids)])
        groups = (self.of(each) if entry.credited is None else [each] for each in authors)
        return sorted({member for group in groups for member in group}, key=lambda m: m.pk)


def has_room_for(league: League, owners: Collection[User]) -> bool:
    """A group of the roster's may be larger than `max_owners`, unless that is 1."""
    if league.max_owners is None or len(owners) <= league.max_owners:
        return True
    accounts = {owner.pk for owner in owners}
    return accounts <= {member.user_id for member in Groups(league).of_account(min(accounts))}


def share_bots(league: League, only: Bot | None = None) -> None:
    """Have each bot of its course owned by its author's whole group. Under `changing_leagues`.

    A bot that staff handed in has no author. It goes to those for whom they did so.
    """
    leagues = League.objects.on_the_roster_of(league.course_id)
    entries = Entry.objects.filter(league__in=leagues, bot__retired=False, bot__listed_in=None)
    entries = (entries.filter(bot=only) if only else entries).select_related("bot")
    unowned = entries.filter(bot__owners=None, kept_by__user__isnull=False, kept_by__removed=False)
    for bot, user in list(unowned.values_list("bot", "kept_by__user")):
        User(pk=user).bots.add(bot)
    if not league.roster.exclude(group="", shared_bots=None).exists():
        return
    _take_back(league, only)
    for each in leagues:
        groups = Groups(each)
        is_open = entries.filter(league=each, state=Entry.State.ACTIVE)
        for entry in is_open.prefetch_related("bot__owners", "bot__shared_with", "kept_by"):
            _share(entry, groups)


def _take_back(league: League, only: Bot | None) -> None:
    """From whoever has left the group of a bot's author. If the author has gone, it is theirs."""
    shared = Bot.objects.filter(shared_with__league=league.course_id).distinct()
    groups = {member.user_id: name_key(member.group) for member in league.roster}
    for bot in (shared.filter(pk=only.pk) if only else shared).prefetch_related("owners"):
        sharers = list(bot.shared_with.filter(league=league.course_id).select_related("user"))
        if not (authors := _authors(bot)):
            bot.shared_with.clear()
            continue
        theirs = {groups.get(author) for author in authors}
        for member in sharers:
            if member.user and not (member.group and name_key(member.group) in theirs):
                bot.drop_owner(member.user)


def _authors(bot: Bot) -> set[int]:
    return {owner.pk for owner in bot.owners.all()} - {m.user_id for m in bot.shared_with.all()}


def _share(entry: Entry, groups: Groups) -> None:
    bot = entry.bot
    owners = {owner.pk for owner in bot.owners.all()}
    partners = {member for author in _authors(bot) for member in groups.of_account(author)}
    for member in partners.intersection(groups.behind(entry)):
        if member.user_id not in (None, *owners) and member.user and _may_own(member.user, bot):
            bot.owners.add(member.user)
            bot.shared_with.add(member)
            bot.touch_leagues()


def _may_own(user: User, bot: Bot) -> bool:
    """It must not cost the bot its place in any league, of this course or of another."""
    owners = [*User.objects.filter(bots=bot), user]
    for league in League.objects.in_play().filter(entries__bot=bot):
        others = league.entries.filter(bot__owners=user).exclude(state=Entry.State.RETIRED)
        if not (admits(league, user) and has_room_for(league, owners)):
            return False
        if not league.is_ladder and others.exists():
            return False
    return True
