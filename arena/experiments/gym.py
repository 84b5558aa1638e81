"""One side of a game as a Gymnasium environment."""

from random import Random
from typing import Any

import gymnasium

from arena.bots import greedy
from arena.experiments.players import Player, chooser
from arena.games.game import Game, Move, Seating, share_beaten
from arena.match.plan import Plan
from arena.match.player import Question
from arena.match.seed import Seed
from arena.match.table import Table
from arena.sdk.learn.encoding import ACTIONS, Encoded, encode_view, encoding_of
from arena.sdk.learn.environment import space_of

LEARNER = 0


class GymEnvironment(gymnasium.Env[Any, Any]):
    """The learner's side is drawn for each game. In teams, it plays both of that side's seats."""

    def __init__(self, game: Game[Move], seating: Seating, opponent: Player) -> None:
        self._game, self._seating, self._opponent = game, seating, chooser(opponent, game)
        self._question: Question | None = None
        example = Table(Plan(game, seating), 1, greedy.stand_in).state.view(0)
        self.observation_space = space_of(
            encode_view(game, example, ()), encoding_of(game).SMALLEST
        )
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Encoded, dict[str, Any]]:
        super().reset(seed=seed)
        self._question = None
        # In a plug-in's game, a side may never get a turn.
        while self._question is None:
            self._plan = Plan(self._game, self._seating, seed=Seed(self.np_random.bytes(32)))
            self._chance = Random(self._plan.seed.derive("opponent"))
            number = 1 + self._chance.randrange(self._seating.sides)
            self._table = Table(self._plan, number, greedy.stand_in)
            seen = self._advance()
        return seen, {}

    def step(self, action: int) -> tuple[Encoded, float, bool, bool, dict[str, Any]]:
        """An action beyond the last move wraps round, for libraries that know no mask."""
        if self._question is None:
            raise gymnasium.error.ResetNeeded("the game is over: call reset")
        moves = self._question.legal.moves
        self._table.play(moves[action % len(moves)], 0)
        seen = self._advance()
        if self._question:
            return seen, 0.0, False, False, {}
        result = self._table.result()
        side = result.entrants.index(LEARNER)
        info = {"score": result.scores[side], "place": result.places[side]}
        return seen, 2 * share_beaten(result.places, side) - 1, True, False, info

    def _advance(self) -> Encoded:
        self._question = None
        for entrant, question in self._table.decisions():
            if entrant == LEARNER:
                self._question = question
                return encode_view(self._game, question.view, question.legal.moves)
            self._table.play(self._opponent(self._plan, question, self._chance), 0)
        seat = self._table.result().entrants.index(LEARNER)
        return encode_view(self._game, self._table.state.view(seat), ())
