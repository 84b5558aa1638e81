"""Which members the sender of a gradebook's submission may be."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from arena.sheets import loosely
from arena.text import name_key
from webui.leagues.members import columns
from webui.leagues.members.groups import Groups
from webui.leagues.members.recognising import keys_of, names_of
from webui.leagues.models import Member
from webui.leagues.uploads.submission_names import Sender


class Candidates(NamedTuple):
    members: list[Member]
    """One for a group."""
    is_by_name: bool = False


class Directory:
    """A key decides. A name is believed only of a member who has no key to contradict it."""

    def __init__(self, groups: Groups) -> None:
        members = list(groups.members.values())

        def index(marks: Callable[[Member], Iterable[str]]) -> dict[str, list[Member]]:
            found = defaultdict(list)
            for member in members:
                for mark in filter(None, set(marks(member))):
                    found[mark].append(member)
            return found

        self._groups = groups
        self._by_key = index(keys_of)
        self._by_name = index(_spellings)
        self._by_group = index(lambda member: [loosely(member.group)])
        self._by_own_key = {
            "canvas": index(lambda member: [columns.canvas_id(member.columns)]),
            "blackboard": index(lambda member: [_username(member)]),
            "moodle": index(_participant_numbers),
        }

    def find(self, sender: Sender) -> Candidates:
        group = self._by_group.get(loosely(sender.name), [])
        keyed = self._by_own_key.get(sender.system, {}).get(name_key(sender.key))
        # Moodle puts a group's own number where a person's would be.
        if keyed and not (sender.system == "moodle" and group):
            return Candidates(keyed)
        named = [member for member in self._named(sender) if not _has_key(member, sender)]
        if group and not named:
            return Candidates([m for m in group if m == self._groups.of(m)[0]])
        # An id of ours may equal one of the gradebook's by chance, so it only parts namesakes.
        keys = {sender.key, *sender.name.split(" - ")}
        holders = [m for key in keys for m in self._by_key.get(columns.comparable(key), [])]
        if both := [member for member in named if member in holders]:
            return Candidates(both)
        if sender.system == "blackboard" and not named:
            return Candidates([m for m in dict.fromkeys(holders) if not _has_key(m, sender)])
        return Candidates(named + group[:1], is_by_name=True)

    def _named(self, sender: Sender) -> list[Member]:
        """The name may follow a group's, or in Brightspace an id."""
        if whole := self._by_name.get(loosely(sender.name)):
            return whole
        found = []
        for dash in (at for at, letter in enumerate(sender.name) if letter == "-"):
            before, after = sender.name[:dash], sender.name[dash + 1 :]
            if before.endswith(" ") or loosely(before) in self._by_group:
                found += self._by_name.get(loosely(after), [])
        return list(dict.fromkeys(found))


def _spellings(member: Member) -> Iterable[str]:
    """With any word first: Canvas writes Mary Ann Lee as leemaryann."""
    for name in names_of(member):
        words = name.replace(",", " ").split()[:10]
        yield from (loosely("".join(words[at:] + words[:at])) for at in range(len(words)))


def _username(member: Member) -> str:
    return name_key(columns.key_cell(member.columns, columns.USERNAME))


def _participant_numbers(member: Member) -> Iterable[str]:
    """From the assignment's grading worksheet."""
    keys = (loosely(key) for key in keys_of(member))
    return (key.removeprefix("participant") for key in keys if key.startswith("participant"))


def _has_key(member: Member, sender: Sender) -> bool:
    if sender.system == "canvas":
        return bool(columns.canvas_id(member.columns))
    return sender.system == "blackboard" and bool(_username(member))
