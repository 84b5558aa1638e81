"""Who a person is: an account, rows of rosters, and the bots that they have a part in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.db.models import Q, QuerySet

from arena.errors import InputError
from arena.messages import Phrase
from arena.text import clean_line, name_key, quoted
from webui.accounts.models import User
from webui.leagues.members.groups import Groups
from webui.leagues.models import Bot, Entry, League, Member, Ruling

MOST_FOUND = 50

_NOBODY = Phrase(
    "no-such-person",
    "nobody has the account, id, email or name %(text)s: check its spelling. They may have been "
    "erased already",
)
_SEVERAL = Phrase(
    "several-such-people", "%(text)s could be several people: choose one of %(people)s"
)
_ERASED_MEANWHILE = Phrase("erased-already", "this person has been erased already")

Keeping = Entry.kept_by.through
"""Unlike `Entry.kept_by`, it has the members who were taken off their rosters too."""


@dataclass(frozen=True)
class Person:
    user: User | None
    members: Sequence[Member]
    """Their rows, with those that were taken off a roster, or that they never joined."""
    unlinked: Sequence[Member] = ()
    """Rows that were parted from their account, and that nobody has joined since."""

    @classmethod
    def of_account(cls, user: User) -> Self:
        rows = Member.with_removed.select_related("league")
        parted = _partings().filter(before__user=user.pk, member__user=None)
        last = [line for line in parted if _partings().filter(member=line.member).last() == line]
        removed = rows.filter(
            rulings__in=[line for line in last if line.kind == Ruling.Kind.REMOVE]
        )
        members = _with_twins([*rows.filter(user=user), *removed])
        left = rows.filter(rulings__in=[line for line in last if "wrong_person" not in line.before])
        return cls(user, members, [row for row in left if row not in members])

    @classmethod
    def of_member(cls, member: Member) -> Self:
        last = _partings().filter(member=member).last()
        former = last.before["user"] if last and last.kind == Ruling.Kind.REMOVE else 0
        user = member.user or User.objects.filter(pk=former).first()
        return cls.of_account(user) if user else cls(None, _with_twins([member]))

    def refreshed(self) -> Self:
        if self.user and (user := User.objects.filter(pk=self.user.pk).first()):
            return self.of_account(user)
        if not self.user and (member := Member.with_removed.filter(pk=self.members[0].pk).first()):
            return self.of_member(member)
        raise InputError(_ERASED_MEANWHILE())

    @property
    def key(self) -> str:
        """What addresses and commands call them. No username has a colon."""
        return f"account:{self.user.pk}" if self.user else f"member:{self.members[0].pk}"

    @property
    def name(self) -> str:
        return self.user.username if self.user else self.members[0].name

    @property
    def rows(self) -> list[Member]:
        return [*self.members, *self.unlinked]

    def __str__(self) -> str:
        names = [member.name for member in self.members[:1]]
        return f"{names[0]} ({self.name})" if names and self.user else self.name

    @cached_property
    def marked(self) -> dict[Entry, list[Member]]:
        """The entries from which they get a mark, each with the others who get it too."""
        courses = {member.league_id for member in self.members}
        found = {}
        for league in League.objects.filter(Q(pk__in=courses) | Q(roster_from__in=courses)):
            groups, entries = Groups(league), league.entries.select_related("bot", "league")
            for entry in entries.prefetch_related("bot__owners", "kept_by"):
                behind = groups.behind(entry)
                if (others := [each for each in behind if each not in self.rows]) != behind:
                    found[entry] = others
        return found

    def bots(self) -> QuerySet[Bot]:
        """Those that they own or have owned, and those from which they get a mark."""
        ids = set(Keeping.objects.filter(member__in=self.rows).values_list("entry__bot", flat=True))
        ids.update(entry.bot_id for entry in self.marked)
        if self.user:
            ids.update(self.user.bots.values_list("pk", flat=True))
            ids.update(entry.bot_id for entry in credited_to(self.user))
            for line in _partings().filter(before__user=self.user.pk):
                ids.update(line.before["shared"])
        return Bot.objects.filter(pk__in=ids, listed_in=None).order_by("pk")

    def shares(self, bot: Bot) -> bool:
        """Whether anybody else owns it, or gets a mark from it."""
        credited = {pk for entry in bot.entries.all() for pk in entry.credited or ()}
        accounts = User.objects.filter(Q(bots=bot) | Q(pk__in=credited))
        return (
            any(account != self.user for account in accounts)
            or Keeping.objects.filter(entry__bot=bot).exclude(member__in=self.rows).exists()
            or any(others for entry, others in self.marked.items() if entry.bot_id == bot.pk)
        )


def credited_to(user: User) -> list[Entry]:
    rows = Entry.objects.filter(credited__isnull=False).values_list("pk", "credited")
    return list(Entry.objects.filter(pk__in=[pk for pk, ids in rows if user.pk in (ids or ())]))


def _partings() -> QuerySet[Ruling]:
    kinds = (Ruling.Kind.REMOVE, Ruling.Kind.UNLINK)
    lines = Ruling.objects.filter(kind__in=kinds, undone=False).exclude(member=None)
    return lines.order_by("pk")


def _with_twins(members: Iterable[Member]) -> list[Member]:
    """Also the rows that nobody has joined, with the same name and the same id or email."""
    found = list(members)
    for member in list(found):
        same = Q(pk__in=[])
        same |= Q(identifier=member.identifier) if member.identifier else Q()
        same |= Q(email__iexact=member.email) if member.email else Q()
        for row in Member.with_removed.filter(same, user=None).select_related("league"):
            if name_key(row.name) == name_key(member.name) and row not in found:
                found.append(row)
    return found


def person_with_key(key: str) -> Person | None:
    kind, _, number = key.partition(":")
    if not (number.isascii() and number.isdecimal() and len(number) < 18):
        return None
    if kind == "account" and (user := User.objects.filter(pk=number).first()):
        return Person.of_account(user)
    if kind == "member" and (member := Member.with_removed.filter(pk=number).first()):
        return Person.of_member(member)
    return None


def search(text: str, *, whole: bool = False) -> list[Person]:
    """The first people whose username, name, id, email or pseudonym holds `text`, or is it."""
    wanted = name_key(clean_line(text, 1000))

    # In Python, since SQLite knows the case of no letter with an accent.
    def found(rows: Iterable[tuple[int, *tuple[str, ...]]]) -> list[int]:
        keys = ((pk, list(map(name_key, words))) for pk, *words in rows)
        ids = [pk for pk, own in keys if wanted in (own if whole else "\n".join(own))]
        return ids[:MOST_FOUND] if wanted else []

    users, members = User.objects.order_by("pk"), Member.with_removed.all()
    accounts = found(users.values_list("pk", "username", "email"))
    rows = found(members.values_list("pk", "name", "identifier", "email", "pseudonym"))
    people = list(map(Person.of_account, users.filter(pk__in=accounts)))
    for member in members.filter(pk__in=rows).order_by("removed", "pk"):
        if not any(member in person.members for person in people):
            people.append(Person.of_member(member))
    return list({person.key: person for person in people}.values())[:MOST_FOUND]


def person_called(text: str) -> Person:
    """By their key; or by a username, name, id, email or pseudonym that is theirs alone."""
    if person := person_with_key(text):
        return person
    people = search(text, whole=True)
    people = [
        person
        for person in people
        if person.user or not any(person.members[0] in other.rows for other in people if other.user)
    ]
    if not people:
        raise InputError(_NOBODY(text=quoted(text)))
    if len(people) > 1:
        choices = [f"{person.key} for {person}" for person in people]
        raise InputError(_SEVERAL(text=quoted(text), people=choices))
    return people[0]
