"""A results file: one row for each bot in each game."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations

from arena.errors import InputError
from arena.rating.blocks import Block, Comparison
from arena.sheets import Row, loosely
from arena.text import clean_line, quoted

COLUMNS = {
    "match": ("match id", "match number", "match no"),
    "game": ("game id", "game number", "game no"),
    "side": ("team",),
    "bot": ("bot name", "player", "name"),
    "place": ("rank", "position"),
}
MAX_BOTS = 20_000
MAX_BOTS_IN_A_MATCH = 64

# A spreadsheet may dress a whole number as 01, 1.00, 1,0 or 1st.
_WHOLE_NUMBER = re.compile(r"\+?0{0,18}([0-9]{1,18})(?:[.,]0{0,2}|st|nd|rd|th)?", re.IGNORECASE)


@dataclass(frozen=True)
class Results:
    blocks: list[Block]
    games: Counter[str]
    """How many rated games each bot played."""
    unopposed: list[int]
    """The line of each game that had only one side, and so rates nobody."""

    def lookalikes(self) -> list[list[str]]:
        """Names that differ only in case, accents or punctuation. They may yet be rivals."""
        spellings = defaultdict(list)
        for bot in self.games:
            spellings[loosely(bot) or bot].append(bot)
        return [names for names in spellings.values() if len(names) > 1]


@dataclass(slots=True)
class _Side:
    line: int
    place: int
    bots: list[str] = field(default_factory=list)


_Game = dict[str, _Side]


def read_results(rows: Iterable[Row]) -> Results:
    """The rows may come in any order."""
    blocks, games, unopposed = [], Counter[str](), []
    for match in _matches(rows):
        opposed = [game for game in match if len(game) > 1]
        unopposed += [side.line for game in match if len(game) == 1 for side in game.values()]
        blocks.append(_block(opposed))
        for game in opposed:
            games.update({bot for side in game.values() for bot in side.bots})
    if not games:
        raise InputError(
            "no game has two sides: give each side a row, with the same match and game"
        )
    return Results(blocks, games, sorted(unopposed))


def _matches(rows: Iterable[Row]) -> list[list[_Game]]:
    matches: dict[str, dict[str, _Game]] = defaultdict(lambda: defaultdict(dict))
    bots_in: dict[str, set[str]] = defaultdict(set)
    everybody: set[str] = set()
    for row in rows:
        match, game, side, bot, place = _cells(row)
        sides = matches[match][game]
        _join(sides.setdefault(side, _Side(row.line, place)), bot, place, row.line)
        bots_in[match].add(bot)
        everybody.add(bot)
        if max(len(bots_in[match]), len(sides)) > MAX_BOTS_IN_A_MATCH:
            raise InputError(
                f"line {row.line}: match {quoted(match)} has more than {MAX_BOTS_IN_A_MATCH} bots"
                " or sides: give each table a match of its own"
            )
        if len(everybody) > MAX_BOTS:
            raise InputError(
                f"line {row.line}: there are more than {MAX_BOTS:,} bots: leave some out"
            )
    return [list(match.values()) for match in matches.values()]


def _cells(row: Row) -> tuple[str, str, str, str, int]:
    for column in COLUMNS:
        if not _name(row.cells[column]):
            raise InputError(f"line {row.line}: the {column} is empty: fill it in, or drop the row")
    match, game, side, place = (_label(row.cells[c]) for c in ("match", "game", "side", "place"))
    # Nought is refused because a column of 1 for a win and 0 for a loss would be read backwards.
    if not _WHOLE_NUMBER.fullmatch(place) or place == "0":
        raise InputError(
            f"line {row.line}: {quoted(row.cells['place'])} is not a place:"
            " write 1 for the winner, 2 for the next, and the same number for a tie"
        )
    return match, game, side, _name(row.cells["bot"]), int(place)


@lru_cache(maxsize=4096)
def _name(text: str) -> str:
    return unicodedata.normalize("NFC", clean_line(text, 1000))


@lru_cache(maxsize=4096)
def _label(text: str) -> str:
    number = _WHOLE_NUMBER.fullmatch(unicodedata.normalize("NFKC", text))
    return number[1] if number else _name(text)


def _join(side: _Side, bot: str, place: int, line: int) -> None:
    if bot in side.bots:
        raise InputError(
            f"line {line}: {quoted(bot)} is already on this side of this game (see line"
            f" {side.line}): drop the repeated row, or give each game its own number"
        )
    if place != side.place:
        raise InputError(
            f"line {line}: this side has place {place} here and {side.place} on line {side.line}:"
            " give partners the same place, and opponents different sides"
        )
    side.bots.append(bot)


def _block(games: Iterable[_Game]) -> Block:
    totals: dict[tuple[tuple[str, ...], tuple[str, ...]], list[float]]
    totals = defaultdict(lambda: [0.0, 0.0])
    for game in games:
        weight = 1 / (len(game) - 1)
        sides = sorted((tuple(sorted(side.bots)), side.place) for side in game.values())
        for (first, place), (second, other_place) in combinations(sides, 2):
            total = totals[first, second]
            total[0] += weight * (0.5 if place == other_place else place < other_place)
            total[1] += weight
    return [Comparison(*sides, points, games) for sides, (points, games) in totals.items()]
