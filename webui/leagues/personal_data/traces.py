"""Finding a person's names in text that anybody may have written."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from webui.leagues.models import Member
from webui.leagues.personal_data.people import Person

BLANK = "[erased]"
_SHORTEST_ID = 5
"""A shorter one could be any number."""
_SHORTEST_INSIDE = 4
"""A shorter name is found only as a word: Ann is in AnnBot, and not in Planner."""
_WORD = re.compile(r"[^\W\d_]{2,}")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def _fold(text: str) -> str:
    """In lower case and without accents, letter for letter, so that positions stay the same."""
    if text.isascii():
        return text.lower()
    return "".join(unicodedata.normalize("NFD", letter)[0].lower()[0] for letter in text)


@dataclass(frozen=True)
class Terms:
    """Whole words and phrases, in any case, with or without accents, spaces and punctuation."""

    terms: Collection[str]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        parts = (re.findall(r"[^\W_]+", _fold(term)) for term in self.terms)
        choices = sorted((r"[\W_]{0,3}".join(each) for each in parts if each), key=len)
        return re.compile(rf"(?<![a-z0-9])(?:{'|'.join(reversed(choices)) or '(?!)'})(?![a-z0-9])")

    def __or__(self, other: Self) -> "Terms":
        return Terms({*self.terms, *other.terms})

    def are_in(self, text: str) -> bool:
        return bool(self._pattern.search(_fold(text)))

    def but_for(self, texts: Iterable[str]) -> "Terms":
        """Without those that are also in somebody else's own details."""
        theirs = "\n\n\n\n".join(texts)
        return Terms({term for term in self.terms if not Terms([term]).are_in(theirs)})

    def blanked(self, text: str) -> str:
        for found in reversed(list(self._pattern.finditer(_fold(text)))):
            text = text[: found.start()] + BLANK + text[found.end() :]
        return text


def _own_cells(row: Member) -> set[str]:
    """Those that nobody else on the roster has, such as a login."""
    cells = {cell for cell in row.columns.values() if len(cell) >= _SHORTEST_ID}
    others = Member.with_removed.filter(league=row.league_id).exclude(pk=row.pk)
    for columns in others.values_list("columns", flat=True) if cells else ():
        cells.difference_update(columns.values())
    return cells


@dataclass(frozen=True)
class Traces:
    sure: Terms
    """What hardly means anybody else: a full name, an email address, a long id."""
    likely: Terms
    """Also what means them wherever they took part: a username, a pseudonym."""
    possible: Terms
    """Also what means them in text about them: each part of a name, a short id."""

    @classmethod
    def of(cls, person: Person) -> Self:
        names = [row.name for row in person.rows]
        ids = [row.identifier for row in person.rows]
        emails = [row.email for row in person.rows]
        handles = [word for row in person.rows for word in (row.pseudonym, *_own_cells(row))]
        if user := person.user:
            names.append(user.get_full_name())
            emails.append(user.email)
            ids += [user.claim_code, *user.identities.values_list("subject", flat=True)]
            handles.append(user.username)
        sure = {term for term in (*ids, *emails) if len(term) >= _SHORTEST_ID}
        for name in names:
            words = name.replace(",", " ").split()
            turns = (words[n:] + words[:n] for n in range(len(words)))
            sure.update(" ".join(turn) for turn in turns if len(turn) > 1)
        likely = {*sure, *names, *handles}
        parts = {word for name in names for word in _WORD.findall(name)}
        mailboxes = {email.partition("@")[0] for email in emails}
        short_ids = {each for each in ids if len(each) > 2}
        return cls(Terms(sure), Terms(likely), Terms(likely | parts | mailboxes | short_ids))

    def is_named_after_them(self, name: str) -> bool:
        """For a short name, in which words are often run together."""
        spaced = re.sub(r"([0-9]+)", r" \1 ", _HUMP.sub(" ", name))
        inside = (_fold(term) for term in self.possible.terms if len(term) >= _SHORTEST_INSIDE)
        return self.possible.are_in(f"{name}\n\n\n\n{spaced}") or any(
            term in _fold(name) for term in inside
        )
