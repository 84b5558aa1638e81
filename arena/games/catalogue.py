"""The games that are installed. A package that fails to load is named, and stops no other."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import NamedTuple

from arena.games.errors import RulesError, described
from arena.games.family import GameFamily
from arena.games.game import Game, Move
from arena.messages import Message, Phrase
from arena.text import clean_line

GROUP = "card_arena.games"
OUR_PACKAGE = "card-arena"

_NOT_LOADED = Phrase(
    "plugin-not-loaded", "the plug-in %(package)s did not load, so mend it or remove it. %(cause)s"
)


class _Found(NamedTuple):
    games: dict[str, Game[Move]]
    plugins: dict[str, EntryPoint]
    failures: list[Message]


class Catalogue(Mapping[str, Game[Move]]):
    """By id. It is read when it is first used, since a plug-in imports us as it loads."""

    def __getitem__(self, game_id: str) -> Game[Move]:
        return self._found.games[game_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._found.games)

    def __len__(self) -> int:
        return len(self._found.games)

    @property
    def plugins(self) -> Mapping[str, EntryPoint]:
        """Where each game that is not one of ours comes from, by its id."""
        return self._found.plugins

    @property
    def failures(self) -> list[Message]:
        return self._found.failures

    @cached_property
    def _found(self) -> _Found:
        found = _Found({}, {}, [])
        for entry in sorted(entry_points(group=GROUP), key=_order):
            try:
                games = _games_of(entry, taken=found.games)
            except (Exception, SystemExit) as error:  # noqa: BLE001 - a plug-in may raise anything
                cause = clean_line(described(error), 400)
                found.failures.append(_NOT_LOADED(package=package_of(entry), cause=cause))
                continue
            found.games.update(games)
            if package_of(entry) != OUR_PACKAGE:
                found.plugins.update(dict.fromkeys(games, entry))
        return found


def package_of(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.module


def _order(entry: EntryPoint) -> tuple[bool, bool, str]:
    """Ours keep their ids. Crapaud comes before Cassino's long list of variants."""
    return package_of(entry) != OUR_PACKAGE, entry.name != "crapaud", entry.name


def _games_of(entry: EntryPoint, taken: Mapping[str, object]) -> dict[str, Game[Move]]:
    family = entry.load()
    if not isinstance(family, GameFamily):
        raise RulesError(f"its entry point names {entry.value}, which is no GameFamily")
    ids = [game.id for game in family.games]
    if twice := [each for each in ids if each in taken or ids.count(each) > 1]:
        raise RulesError(f"another game has the id {twice[0]}")
    return dict(zip(ids, family.games, strict=True))
