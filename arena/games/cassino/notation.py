"""Reading Cassino's moves and tables. Writing them is `str()`."""

import re

from arena.games.cards import Card, Cards, parse_card, parse_cards
from arena.games.cassino.builds import Group, NamedBuild
from arena.games.cassino.moves import END_TURN, Move, Verb
from arena.games.errors import NotationError
from arena.messages import Phrase
from arena.text import quoted

MAX_LENGTH = 1000
"""Characters in a move or a table: room for two packs, and a bound on the work."""

_MOVE = re.compile(
    r"(?:trail (?P<trailed>[^ :]+))"
    r"|(?:take (?P<taker>[^ :]+)|build (?P<value>[0-9]{1,2})(?: with (?P<builder>[^ :]+))?)"
    r" ?:(?P<parts>.+)"
)
_BRACKETS = re.compile(r"\[[^\[\]]*\]")
_RAISE = re.compile(
    r"(?:^|,) ?(?:(?P<card>[^ ,+\[\]]+) ?\+ ?(?P<build>\[[^\[\]]*\])"
    r"|(?P<build_first>\[[^\[\]]*\]) ?\+ ?(?P<card_last>[^ ,+\[\]]+)) ?(?=,|$)"
)
_BUILD_IN_SUM = re.compile(r"\+ ?\[|\] ?\+")
_BUILD = re.compile(r"\[ ?(?P<value>[0-9]{1,2}) ?(?P<own>\*?) ?:(?P<groups>.+)\]")

_NOT_A_MOVE = Phrase(
    "cassino-not-a-move",
    '%(text)s is not a Cassino move: write it like "trail 8S", "take 8S: 8H, 6D+2C" or "build 8'
    ' with 3S: 3S+5H"',
)
_TOO_LONG = Phrase(
    "cassino-notation-too-long", "%(text)s is too long: the limit is %(longest)s characters"
)
_SUMS_A_BUILD = Phrase(
    "cassino-build-in-sum",
    '%(text)s counts a build in a sum: only the played card, alone, can raise one, as in "build'
    ' 9 with 2S: 2S+[7:3C+4C]"',
)
_STRAY_BRACKET = Phrase(
    "cassino-stray-bracket", "%(text)s has a stray bracket: a build is [8:5H+3C]"
)
_NOT_A_BUILD = Phrase(
    "cassino-not-a-build", "%(text)s is not a build: write [8:5H+3C], or [8*:5H+3C] for your own"
)


def parse_move(text: str) -> Move:
    tidy = _tidy(text)
    if tidy == Verb.END_TURN:
        return END_TURN
    found = _MOVE.fullmatch(tidy)
    if not found:
        raise NotationError(_NOT_A_MOVE(text=quoted(text)))
    if found["trailed"]:
        return Move(Verb.TRAIL, parse_card(found["trailed"]))
    if found["taker"]:
        loose, builds = _split_off_builds(found["parts"])
        return Move(Verb.TAKE, parse_card(found["taker"]), _parse_groups(loose), builds)
    card = parse_card(found["builder"]) if found["builder"] else None
    parts, raised = _split_off_raise(found["parts"], card)
    loose, builds = _split_off_builds(parts)
    return Move(Verb.BUILD, card, _parse_groups(loose), builds, int(found["value"]), raised)


def parse_table(text: str) -> tuple[Cards, tuple[NamedBuild, ...]]:
    """The loose cards and the builds of a table such as `[8*:5H+3C] 8D`."""
    loose, builds = _split_off_builds(_tidy(text))
    return parse_cards(loose), builds


def _tidy(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise NotationError(_TOO_LONG(text=quoted(text), longest=MAX_LENGTH))
    return " ".join(text.lower().split())


def _split_off_raise(text: str, played: Card | None) -> tuple[str, NamedBuild | None]:
    found = _RAISE.search(text)
    if not found or parse_card(found["card"] or found["card_last"]) != played:
        return text, None
    raised = _parse_build(found["build"] or found["build_first"])
    return text[: found.start()] + text[found.end() :], raised


def _split_off_builds(text: str) -> tuple[str, tuple[NamedBuild, ...]]:
    if _BUILD_IN_SUM.search(text):
        raise NotationError(_SUMS_A_BUILD(text=quoted(text.strip().upper())))
    rest = _BRACKETS.sub(",", text)
    if "[" in rest or "]" in rest:
        raise NotationError(_STRAY_BRACKET(text=quoted(text.upper())))
    return rest, tuple(map(_parse_build, _BRACKETS.findall(text)))


def _parse_build(text: str) -> NamedBuild:
    found = _BUILD.fullmatch(text)
    groups = _parse_groups(found["groups"]) if found else ()
    if not found or not groups:
        raise NotationError(_NOT_A_BUILD(text=quoted(text.upper())))
    return NamedBuild(int(found["value"]), groups, own=bool(found["own"]))


def _parse_groups(text: str) -> tuple[Group, ...]:
    groups = filter(str.strip, text.split(","))
    return tuple(tuple(map(parse_card, group.split("+"))) for group in groups)
