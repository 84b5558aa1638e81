"""What a class list does to a roster, worked out without storing anything."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.text import name_key, quoted
from webui.leagues.members import columns, namesakes
from webui.leagues.members.class_list import ClassList, Person
from webui.leagues.members.pseudonyms import PSEUDONYM_TAKEN, invent_pseudonym
from webui.leagues.members.recognising import (
    ON_LINE,
    Recognition,
    is_known_by_email,
    is_nameless,
    names_of,
)
from webui.leagues.models import Member

_CHANGES = {
    "name": Phrase("row-new-name", "the name %(old)s becomes %(new)s"),
    "identifier": Phrase("row-new-id", "the id %(old)s becomes %(new)s"),
    "email": Phrase("row-new-email", "the email %(old)s becomes %(new)s"),
    "pseudonym": Phrase("row-new-pseudonym", "the pseudonym %(old)s becomes %(new)s"),
    "group": Phrase("row-new-group", "the group %(old)s becomes %(new)s"),
}
_FIRSTS = {
    "identifier": Phrase("row-first-id", "gets the id %(new)s"),
    "email": Phrase("row-first-email", "gets the email %(new)s"),
    "group": Phrase("row-first-group", "joins the group %(new)s"),
}
DETAILS = tuple(_CHANGES)

_LEAVES_GROUP = Phrase("row-leaves-group", "leaves the group %(old)s")
_NEW_KEYS = Phrase("row-new-keys", "gets the gradebook's %(headings)s")
_RETURNS = Phrase("row-returns", "was taken off the roster, and comes back with their marks")
_NAMESAKE = Phrase("row-namesake", "somebody else on the roster has this name")
_BY_NAME = Phrase(
    "row-known-by-name", "known by name alone: if this is somebody else, list both in the file"
)
_NAME_STAYS = Phrase(
    "row-name-stays", "the file has the name %(name)s: to use it, correct it on the member's page"
)
_NOT_LISTED = Phrase(
    "members-not-listed",
    "%(count)d member is not in the file, and stays on the roster",
    "%(count)d members are not in the file, and stay on the roster",
)


class Outcome(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    UNCHANGED = "unchanged"
    PASSED_OVER = "passed over"


@dataclass(frozen=True)
class Line:
    """A row of the file, with its member's details as they are afterwards."""

    line: int
    outcome: Outcome
    remarks: list[Message]
    name: str
    identifier: str = ""
    email: str = ""
    group: str = ""


@dataclass(frozen=True)
class Report:
    lines: list[Line]
    notes: list[Message]

    def having(self, outcome: Outcome) -> list[Line]:
        return [line for line in self.lines if line.outcome == outcome]

    @property
    def added(self) -> int:
        return len(self.having(Outcome.ADDED))

    @property
    def changed(self) -> int:
        return len(self.having(Outcome.CHANGED))

    @property
    def unchanged(self) -> int:
        return len(self.having(Outcome.UNCHANGED))

    @property
    def passed_over(self) -> int:
        return len(self.having(Outcome.PASSED_OVER))

    @property
    def worth_showing(self) -> list[Line]:
        """The few that need a look come before the many that are simply added."""
        shown = [line for line in self.lines if line.remarks or line.outcome == Outcome.ADDED]
        return sorted(
            shown, key=lambda line: (line.outcome != Outcome.PASSED_OVER, not line.remarks)
        )


@dataclass
class Merged:
    report: Report
    new: list[Member] = field(default_factory=list)
    altered: list[Member] = field(default_factory=list)
    anybody_returns: bool = False


def merge(listed: ClassList, members: list[Member]) -> Merged:
    """`members` includes those who were taken off. They are altered in place, and not saved."""
    known = Recognition(listed.people, members)
    lines = [Line(at, Outcome.PASSED_OVER, [why], text) for at, text, why in listed.passed_over]
    merged = Merged(Report(lines, list(listed.notes)))
    names = {name_key(member.name) for member in members if not member.removed}
    groups = {name_key(member.group): member.group for member in members}
    by_line = {}
    for person in listed.people:
        if doubt := known.doubts.get(person.line):
            lines.append(Line(person.line, Outcome.PASSED_OVER, [doubt], person.name))
            continue
        if person.group:
            person.group = groups.setdefault(name_key(person.group), person.group)
        if member := known.found.get(person.line):
            outcome, remarks = _update(member, person, merged)
        else:
            merged.new.append(member := _newcomer(person))
            outcome, remarks = Outcome.ADDED, [_NAMESAKE()] * (name_key(person.name) in names)
        by_line[person.line] = member
        details = member.name, member.identifier, member.email, member.group
        lines.append(Line(person.line, outcome, remarks, *details))
    _give_pseudonyms(listed.people, by_line, members + merged.new)
    lines.sort(key=lambda line: line.line)
    if absent := sum(not member.removed for member in members) - len(known.found):
        merged.report.notes.append(_NOT_LISTED(count=absent))
    return merged


def _newcomer(person: Person) -> Member:
    return Member(
        name=person.name,
        identifier=person.identifier,
        email=person.email or columns.login_address(person.columns),
        pseudonym=person.pseudonym,
        group=person.group or "",
        columns=person.columns,
    )


def _update(member: Member, person: Person, merged: Merged) -> tuple[Outcome, list[Message]]:
    details = _details(member, person)
    changes = [
        _change(key, getattr(member, key), new)
        for key, new in details.items()
        if new != getattr(member, key)
    ]
    cells = _joined(member.columns, person.columns)
    if headings := _new_keys(member.columns, cells):
        changes.append(_NEW_KEYS(headings=list(map(quoted, headings))))
    remarks = []
    if member.identifier and details["identifier"] != member.identifier:
        remarks.append(_BY_NAME())
    spellings = map(namesakes.words, {details["name"], *names_of(member)})
    if namesakes.words(person.name) not in spellings and not is_nameless(person):
        remarks.append(_NAME_STAYS(name=quoted(person.name)))
    outcome = Outcome.CHANGED if changes else Outcome.UNCHANGED
    if member.removed:
        outcome, changes, merged.anybody_returns = Outcome.ADDED, [_RETURNS(), *changes], True
    if changes or cells != member.columns:
        for key, value in {**details, "columns": cells, "removed": False}.items():
            setattr(member, key, value)
        merged.altered.append(member)
    return outcome, changes + remarks


def _details(member: Member, person: Person) -> dict[str, str]:
    """A name and an id stay as they are, since staff may have corrected them."""
    is_better = is_nameless(member) or namesakes.is_misread(member.name, person.name)
    has_moved = (
        is_known_by_email(member)
        and is_known_by_email(person)
        and name_key(member.identifier) != name_key(person.identifier)
    )
    email = person.email or member.email or columns.login_address(person.columns)
    return {
        "name": person.name if is_better and not is_nameless(person) else member.name,
        "identifier": person.identifier if has_moved else member.identifier or person.identifier,
        "email": person.identifier if has_moved else email,
        "pseudonym": person.pseudonym or member.pseudonym,
        "group": member.group if person.group is None else person.group,
    }


def _change(key: str, old: str, new: str) -> Message:
    if not new:
        return _LEAVES_GROUP(old=quoted(old))
    return _CHANGES[key](old=quoted(old), new=quoted(new)) if old else _FIRSTS[key](new=quoted(new))


def _joined(old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    """A second file adds to the first: Canvas has its groups in one, and its keys in another."""
    is_column = columns.BLACKBOARD_COLUMN.fullmatch
    replaced = {columns.heading_key(heading) for heading, text in new.items() if text}
    has_columns = any(map(is_column, new))
    kept = {
        heading: text
        for heading, text in old.items()
        if columns.heading_key(heading) not in replaced and not (has_columns and is_column(heading))
    }
    # A plain list's "ID" must not pass for Canvas's.
    if (canvas_id := columns.canvas_id(old)) and "ID" in old and not columns.canvas_id(new):
        kept["ID"] = canvas_id
    return new | kept


def _new_keys(old: dict[str, str], new: dict[str, str]) -> list[str]:
    keys = columns.among(new, columns.GRADEBOOK_KEYS)
    if columns.canvas_id(new) != columns.canvas_id(old) and "ID" in new:
        keys.insert(0, "ID")
    marks = filter(columns.BLACKBOARD_COLUMN.fullmatch, new)
    changed = [heading for heading in keys if new[heading] != old.get(heading, "")]
    return changed or [heading for heading in marks if heading not in old][:3]


def _give_pseudonyms(
    people: list[Person], by_line: dict[int, Member], everybody: list[Member]
) -> None:
    """Chosen ones first, so that no invented one takes theirs."""
    uses = Counter(name_key(member.pseudonym) for member in everybody)
    for person in reversed(people):
        if person.line in by_line and person.pseudonym and uses[name_key(person.pseudonym)] > 1:
            problem = PSEUDONYM_TAKEN(pseudonym=quoted(person.pseudonym))
            raise InputError(ON_LINE(line=person.line, problem=problem))
    taken = set(uses)
    for member in by_line.values():
        member.pseudonym = member.pseudonym or invent_pseudonym(taken)
        taken.add(name_key(member.pseudonym))
