"""A game as a PettingZoo environment."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arena.games.game import Game, Move, Seating, share_beaten
from arena.match.seed import Seed
from arena.sdk.learn.encoding import ACTIONS, Encoded, encode_view, encoding_of
from arena.sdk.learn.features import LARGEST

RENDER_MODES = ["ansi", "human"]


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """An agent for each seat. Rewards come at the end, from -1 for last to 1 for first."""

    def __init__(self, game: Game[Move], seating: Seating, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"there is no render_mode {render_mode!r}: choose ansi or human")
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{game.id.replace('-', '_')}_v{game.rules_version}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(seating.seats)]
        self._game, self._seating = game, seating
        self._chance = Random()
        self.reset()
        example, least = self.observe(self.agent_selection), encoding_of(game).SMALLEST
        self.observation_spaces = {agent: space_of(example, least) for agent in self.agents}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(ACTIONS) for agent in self.agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._chance = Random(int(seed))
        self._shuffle = Seed(self._chance.randbytes(32)).shuffle_for(1)
        self._state = self._game.start(self._seating, self._shuffle)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self._advance()

    def observe(self, agent: str) -> Encoded:
        seat = self.possible_agents.index(agent)
        if seat == self._state.to_play:
            return encode_view(self._game, self._view, self._moves)
        return encode_view(self._game, self._state.view(seat), ())

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(self._moves):
            raise ValueError(f"action {action} is masked: choose from 0 to {len(self._moves) - 1}")
        self._state = self._state.play(self._moves[action], self._shuffle)
        self._advance()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        view = self._state.view(self.possible_agents.index(self.agent_selection))
        if self.render_mode == "human":
            print(view, end="\n\n")  # noqa: T201
        return str(view) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _advance(self) -> None:
        """To the next decision that a league would ask a bot for."""
        while (seat := self._state.to_play) is not None:
            self._view = self._state.view(seat)
            legal = self._view.legal_moves()
            if not legal.automatic:
                self.agent_selection: str = self.possible_agents[seat]
                self._moves: tuple[Move, ...] = legal.moves
                return
            self._state = self._state.play(legal.moves[0], self._shuffle)
        scores, places = self._state.result()
        for seat, agent in enumerate(self.agents):
            side = self._seating.side_of(seat)
            self.rewards[agent] = 2 * share_beaten(places, side) - 1
            self.infos[agent] = {"score": scores[side], "place": places[side]}
            self.terminations[agent] = True
        self._accumulate_rewards()


def space_of(example: Encoded, least: int) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(least, LARGEST, example["observation"].shape, np.int8),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
        moves=spaces.Box(least, LARGEST, example["moves"].shape, np.int8),
    )
