import subprocess
import sys

import numpy as np
import pytest
from pettingzoo import test as zoo

from arena.errors import InputError
from arena.games import GAMES
from arena.match.player import Question
from arena.sdk import Decision
from arena.sdk.learn import encode, env, read_rows
from arena.wire.codec.decisions import encode_question
from arena.wire.logfile.log import encode_log
from tests.support.bots import ScriptedBot, plan_for, referee
from tests.support.games import FEWER_TABLES, names_of


@pytest.mark.parametrize(("game", "seating"), FEWER_TABLES, ids=names_of(FEWER_TABLES))
@pytest.mark.parametrize("cycles", [10, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.filterwarnings("error::UserWarning")
def test_pettingzoos_own_tests_pass(game, seating, cycles, capsys):
    def make():
        return env(game.id, seating.seats, teams=seating.teams)

    zoo.api_test(make(), num_cycles=cycles)
    zoo.seed_test(make, num_cycles=cycles)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_is_given_what_the_environment_observes_and_no_two_moves_look_alike(game):
    table, chance = env(game), np.random.default_rng(0)
    table.reset(seed=1)
    for agent in table.agent_iter(40):
        observed, _, over, _, _ = table.last()
        if over:
            break
        view = table._state.view(table.possible_agents.index(agent))
        question = Question(1, 1, view, (), view.legal_moves())
        decision = Decision(encode_question(plan_for(game), question), "", 1)
        np.testing.assert_equal(encode(decision), observed)
        count = observed["action_mask"].sum()
        assert len(np.unique(observed["moves"][:count], axis=0)) == count == len(decision.moves)
        table.step(chance.integers(count))


def test_partners_share_a_reward_that_their_rivals_lose():
    table, rewards = env("cassino", 4, teams=True, render_mode="ansi"), {}
    table.reset(seed=0)
    assert table.render().startswith("Seat 0 to play")
    with pytest.raises(ValueError, match="action 255 is masked"):
        table.step(255)
    for agent in table.agent_iter():
        _, reward, over, _, info = table.last(observe=False)
        rewards[agent] = (info.get("place"), reward)
        table.step(None if over else 0)
    assert set(rewards.values()) == {(1, 1), (2, -1)}
    assert rewards["player_0"] == rewards["player_2"]


def test_a_table_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match="is for 2 to 6 players"):
        env("crapaud", 7)


def test_only_the_environment_needs_pettingzoo():
    script = (
        "import sys; sys.modules.update(pettingzoo=None, gymnasium=None)\n"
        "from arena.sdk.learn import encode, env, read_rows; env('cassino')"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr.splitlines()[-1].startswith("ImportError: env needs PettingZoo: pip install")


def test_a_log_reads_as_a_row_for_each_move_that_a_bot_chose(serve, tmp_path):
    log = referee(plan_for("cassino-swazi"), serve("greedy"), serve(ScriptedBot())).log
    (tmp_path / "match.arenalog").write_bytes(encode_log(log))
    rows = list(read_rows(tmp_path / "match.arenalog"))
    assert len(rows) == sum(entrant.decisions for entrant in log.header.entrants)
    for decision, move, result in rows:
        game = log.header.results[decision.game_number - 1]
        assert decision.moves.index(move) == 0 or result.bot == "bot 0"
        assert (result.score, result.forfeit) == (game.scores[decision.seat], False)
        assert result.reward == np.sign(result.score - game.scores[1 - decision.seat])
