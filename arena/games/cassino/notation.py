"""Reading Cassino's moves and tables. Writing them is `str()`."""

import re

from arena.games.cards import Cards, parse_card, parse_cards
from arena.games.cassino.builds import Group, NamedBuild
from arena.games.cassino.moves import Move, Verb
from arena.games.errors import NotationError
from arena.text import quoted

MAX_LENGTH = 1000
"""Characters in a move or a table: room for two packs, and a bound on the work."""

_MOVE = re.compile(
    r"(?:trail (?P<trailed>[^ :]+))"
    r"|(?:take|build (?P<value>[0-9]{1,2}) with) (?P<card>[^ :]+) ?:(?P<parts>.+)"
)
_BRACKETS = re.compile(r"\[[^\[\]]*\]")
_BUILD = re.compile(r"\[ ?(?P<value>[0-9]{1,2}) ?(?P<own>\*?) ?:(?P<groups>.+)\]")


def parse_move(text: str) -> Move:
    found = _MOVE.fullmatch(_tidy(text))
    if not found:
        raise NotationError(
            f"{quoted(text)} is not a Cassino move: write it like "
            '"trail 8S", "take 8S: 8H, 6D+2C" or "build 8 with 3S: 3S+5H"'
        )
    if found["trailed"]:
        return Move(Verb.TRAIL, parse_card(found["trailed"]))
    loose, builds = _split_off_builds(found["parts"])
    verb = Verb.BUILD if found["value"] else Verb.TAKE
    value = int(found["value"] or 0)
    return Move(verb, parse_card(found["card"]), _parse_groups(loose), builds, value)


def parse_table(text: str) -> tuple[Cards, tuple[NamedBuild, ...]]:
    """The loose cards and the builds of a table such as `[8*:5H+3C] 8D`."""
    loose, builds = _split_off_builds(_tidy(text))
    return parse_cards(loose), builds


def _tidy(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"{quoted(text)} is too long: the limit is {MAX_LENGTH} characters")
    return " ".join(text.lower().split())


def _split_off_builds(text: str) -> tuple[str, tuple[NamedBuild, ...]]:
    rest = _BRACKETS.sub(",", text)
    if "[" in rest or "]" in rest:
        raise NotationError(f"{quoted(text.upper())} has a stray bracket: a build is [8:5H+3C]")
    return rest, tuple(map(_parse_build, _BRACKETS.findall(text)))


def _parse_build(text: str) -> NamedBuild:
    found = _BUILD.fullmatch(text)
    groups = _parse_groups(found["groups"]) if found else ()
    if not found or not groups:
        raise NotationError(
            f"{quoted(text.upper())} is not a build: write [8:5H+3C], or [8*:5H+3C] for your own"
        )
    return NamedBuild(int(found["value"]), groups, own=bool(found["own"]))


def _parse_groups(text: str) -> tuple[Group, ...]:
    groups = filter(str.strip, text.split(","))
    return tuple(tuple(map(parse_card, group.split("+"))) for group in groups)
