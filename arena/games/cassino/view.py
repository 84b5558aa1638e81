"""What one seat knows in Cassino."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from arena.games.cards import Cards, spell
from arena.games.cassino import judging, listing
from arena.games.cassino.moves import Move
from arena.games.cassino.position import Position
from arena.games.cassino.scoring import Sweep
from arena.games.game import LegalMoves, Played


@dataclass(slots=True, unsafe_hash=True)
class View(Position):
    family: ClassVar[str] = "cassino"

    hand_sizes: tuple[int, ...]
    round: int
    lead: int
    """The seat that plays first in each deal of this round."""
    totals: tuple[int, ...]
    """Each side's points from the rounds before this one."""
    sweeps: tuple[Sweep, ...]
    """This round's, in a game that scores them."""
    last_capturer: int | None
    """The side that last captured in this round."""
    last_player: int | None
    """The seat that last played a card in this round."""
    set_aside: Cards
    """Cards that have left the table, to go to the last capturer."""
    shuffled_back: Cards
    """Cards that were dealt to the table in this round, and went back into the stock."""

    def legal_moves(self) -> LegalMoves[Move]:
        return listing.legal_moves(self)

    def judge(self, move: Move) -> Move:
        return judging.judge(self, move)

    def as_told(self, played: Played[Move]) -> Played[Move]:
        return played

    def __str__(self) -> str:
        stock = "last deal" if self.last_deal else f"{self.stock_size} cards in the stock"
        own_side = self.seating.side_of(self.seat)
        lines = [
            f"Seat {self.seat} to play, {stock}",
            f"Hand: {spell(self.hand)}",
            f"Table: {self.table_text() or '-'}",
        ]
        for side, pile in enumerate(self.piles):
            whose = "Your pile" if side == own_side else f"Pile of side {side}"
            lines.append(f"{whose}: {spell(pile) or '-'}")
        return "\n".join((*lines, *self._round_so_far(), *self._turn_so_far()))

    def _round_so_far(self) -> Iterator[str]:
        if target := self.variant.goal.target:
            totals = " ".join(map(str, self.totals))
            yield f"Round {self.round}, playing to {target}; totals by side: {totals}"
        if self.sweeps:
            yield "Sweeps by: " + ", ".join(f"side {sweep.side}" for sweep in self.sweeps)
        if self.variant.last_capturer_clears_table and self.last_capturer is not None:
            yield f"Last capture: side {self.last_capturer}"
        if self.set_aside:
            yield f"Set aside: {spell(self.set_aside)}"
        if self.shuffled_back:
            yield f"Shuffled back: {spell(self.shuffled_back)}"

    def _turn_so_far(self) -> Iterator[str]:
        if self.pile_tops:
            yield f"Opponents' top cards: {spell(self.pile_tops)}"
        if self.turn.card_played:
            yield "This turn's hand card has been played"
        if self.turn.must_take:
            yield f"This turn's hand card must take the build of {self.turn.must_take}"
