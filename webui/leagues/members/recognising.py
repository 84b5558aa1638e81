"""Which member each person of a class list is, if any."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.text import name_key, quoted
from webui.leagues.members import columns, namesakes
from webui.leagues.members.class_list import Person, identity
from webui.leagues.models import Member

Somebody = Member | Person

ON_LINE = Phrase("roster-line", "line %(line)s: %(problem)s")
_ID_TAKEN = Phrase(
    "member-id-taken",
    "%(name)s has the id of %(member)s: correct the file, or that name on the roster",
)
_WHICH = Phrase(
    "row-which-namesake",
    "it could be more than one person of this name: give them ids, in the file and on the roster",
)


def keys_of(somebody: Somebody) -> set[str]:
    keys = (somebody.identifier, somebody.email, *columns.keys_in(somebody.columns))
    return {columns.comparable(key) for key in keys if key}


def names_of(member: Member) -> set[str]:
    """Staff may have corrected the one that the gradebook still uses."""
    return {member.name, columns.full_name(member.columns) or member.name}


def is_nameless(somebody: Somebody) -> bool:
    return somebody.name == somebody.identifier and not columns.full_name(somebody.columns)


def is_known_by_email(somebody: Somebody) -> bool:
    address = somebody.email or columns.login_address(somebody.columns)
    return bool(address) and name_key(somebody.identifier) == name_key(address)


def _names_agree(member: Member, person: Person) -> bool:
    return any(
        namesakes.agree(name, person.name) or namesakes.differ_only_beyond_ascii(name, person.name)
        if namesakes.words(name) & namesakes.words(person.name)
        else namesakes.is_misread(name, person.name)
        for name in names_of(member)
    )


def _is_same(member: Member, person: Person) -> bool:
    """Given that they have a key in common. A second one vouches for a change of name."""
    if is_nameless(member) or is_nameless(person) or _names_agree(member, person):
        return True
    shares_a_word = namesakes.words(member.name) & namesakes.words(person.name)
    on_github = columns.cell(person.columns, columns.GITHUB)
    return len(keys_of(member) & keys_of(person)) > 1 and bool(shares_a_word or on_github)


class Recognition:
    """Ids decide first, then other keys, then names. No member is found for two lines."""

    def __init__(self, people: list[Person], members: list[Member]) -> None:
        self.found: dict[int, Member] = {}
        """By line."""
        self.doubts: dict[int, Message] = {}
        self._people = people
        present = [member for member in members if not member.removed]
        self._by_id(present)
        self._pair(present, keys_of, _is_same)
        self._pair(present, lambda each: [name_key(each.name)], _nothing_tells_apart)
        self._pair(
            [member for member in members if member.removed],
            lambda each: [identity(each)],
            _is_same,
            may_doubt=False,
        )

    def _by_id(self, members: list[Member]) -> None:
        by_identity = {identity(member): member for member in members}
        for person in self._people:
            if (member := by_identity.get(identity(person))) and _is_same(member, person):
                self.found[person.line] = member
            elif member:
                problem = _ID_TAKEN(name=quoted(person.name), member=quoted(member.name))
                raise InputError(ON_LINE(line=person.line, problem=problem))

    def _pair(
        self,
        members: list[Member],
        marks: Callable[[Somebody], Iterable[Hashable]],
        fits: Callable[[Member, Person], bool],
        *,
        may_doubt: bool = True,
    ) -> None:
        """Among those who are left, pair a person with the one member who has a mark of theirs."""
        taken = {member.pk for member in self.found.values()}
        left = [p for p in self._people if p.line not in self.found and p.line not in self.doubts]
        by_mark = defaultdict(list)
        for member in members if left else ():
            for mark in marks(member) if member.pk not in taken else ():
                by_mark[mark].append(member)
        fitting = {
            # A mark that a crowd has, such as "none" for an email, tells nobody apart.
            p.line: {m for mark in marks(p) for m in by_mark.get(mark, [])[:20] if fits(m, p)}
            for p in (left if by_mark else ())
        }
        claims = Counter(member for some in fitting.values() for member in some)
        for line, some in fitting.items():
            if may_doubt and sum(claims[member] for member in some) > 1:
                self.doubts[line] = _WHICH()
            elif some:
                self.found[line] = max(some, key=lambda member: member.pk)


def _nothing_tells_apart(member: Member, person: Person) -> bool:
    """Of namesakes. Two ids do, but an address that stands in for an id may have been corrected."""
    if not (member.identifier and person.identifier):
        return True
    return is_known_by_email(member) and is_known_by_email(person)
