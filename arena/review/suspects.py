"""One decision under review. It holds the seat's view, and nothing else of the game."""

import math
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from arena.games.game import Game, Move, Seating
from arena.match.player import Question
from arena.review.playouts import playouts_for
from arena.sdk import merit

RIVALS = 3
"""How many of the best-looking other moves are tried."""
CAUTION = 4
"""A gap that few worlds have shown is shrunk, as if so many more had shown none."""


class Verdict(NamedTuple):
    loss: float
    error: float


class Suspect:
    def __init__(
        self, game: Game[Move], seating: Seating, question: Question, played: Move
    ) -> None:
        self._game, self._playouts = game, playouts_for(game.id, seating)
        self.game_number, self.step, self.view = question.game_number, question.step, question.view
        self.played = played
        merits = {move: merit(self.view, move) for move in question.legal.moves if move != played}
        sensible = [move for move in merits if merits[move] > -math.inf]
        self.rivals = sorted(sensible, key=lambda move: -merits[move])[:RIVALS]
        """The likeliest to be better first."""
        self._gains = dict.fromkeys(self.rivals, 0.0)
        self._worlds = 0

    @property
    def suspicion(self) -> float:
        return self._gains[self.rivals[0]] / (self._worlds + CAUTION)

    def look(self, worlds: int, keep: int) -> None:
        """Try every move in the same worlds, so that luck favours none, and keep the best."""
        chance = self._chance(f"look/{self._worlds}")
        for _ in range(worlds):
            world, luck = self._game.sample(self.view, chance), chance.getrandbits(32)
            played = self._playouts.worth(world, self.played, luck).rough
            for move in self.rivals:
                self._gains[move] += self._playouts.worth(world, move, luck).rough - played
        self._worlds += worlds
        self.rivals = sorted(self.rivals, key=lambda move: -self._gains[move])[:keep]

    def verdict(self, worlds: int, better: Move = None, purpose: str = "verdict") -> Verdict:
        """What the move loses beside `better`, or else beside the best rival, in fresh worlds."""
        chance, gaps = self._chance(purpose), []
        for _ in range(worlds):
            world, luck = self._game.sample(self.view, chance), chance.getrandbits(32)
            best = self._playouts.worth(world, better or self.rivals[0], luck).chances
            gaps.append(best - self._playouts.worth(world, self.played, luck).chances)
        return Verdict(fmean(gaps), stdev(gaps) / math.sqrt(worlds))

    def _chance(self, purpose: str) -> Random:
        return Random(f"{self.game_number}/{self.step}/{purpose}")
