"""What one seat knows in Cassino."""

from dataclasses import dataclass

from arena.games.cards import Cards, spell
from arena.games.cassino import judging, listing
from arena.games.cassino.moves import Move
from arena.games.cassino.position import Position
from arena.games.game import LegalMoves, Seating


@dataclass(frozen=True, slots=True)
class View(Position):
    seating: Seating
    piles: tuple[Cards, ...]
    """What each side has captured. Every capture was made in plain sight."""
    hand_sizes: tuple[int, ...]
    stock_size: int

    @property
    def last_deal(self) -> bool:
        return self.stock_size == 0

    def legal_moves(self) -> LegalMoves[Move]:
        return listing.legal_moves(self)

    def judge(self, move: Move) -> Move:
        return judging.judge(self, move)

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
        return "\n".join(lines)
