"""What a family of games tells the viewer."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from arena.games.family import part_for
from arena.games.game import Game, Move
from webui.replay.schema import Column, Guide, Kind, Sentence, Table

StateT = TypeVar("StateT", contravariant=True)


class Scene(NamedTuple):
    """A moment worth showing. The engine passes over some, such as a round's end."""

    kind: Kind
    say: Sentence
    table: Table
    chapter: str = ""
    mid_turn: bool = False
    highlight: bool = False
    brief: bool = False


class Narrator(Protocol[StateT]):
    """One is made for each game, and is told its moves in order."""

    def opening(self, state: StateT) -> Scene: ...

    def scenes(self, before: StateT, seat: int, move: Move, after: StateT) -> Iterator[Scene]:
        """The move, then whatever follows from it. The last scene shows `after`."""

    def table(self, state: StateT) -> Table:
        """The table at rest."""

    def breakdown(self, last: StateT) -> Sequence[Column]: ...

    def guide(self) -> Guide: ...

    def words(self) -> dict[str, str]:
        """The labels of the family's layout, with `unit` and `nextHighlight`."""


def narrator_for(game: Game[Move]) -> Narrator[Any]:
    narrator: Narrator[Any] = part_for(__package__, game.family).Narrator()
    return narrator
