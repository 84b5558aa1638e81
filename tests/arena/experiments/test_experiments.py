import pickle
import random
import runpy
from random import Random

import pytest
from gymnasium.utils.env_checker import check_env

from arena.bots import expert
from arena.errors import InputError
from arena.experiments import gym_env, play, start
from arena.games.errors import IllegalMoveError
from arena.sdk import PACK, parse_cards
from tests.support.manual import ROOT
from tests.support.programs import arena_json


def first(decision):
    return decision.moves[0]


def test_a_seed_repeats_a_world_and_equal_worlds_are_one_key():
    one, again, other = (start("crapaud", 3, seed=seed) for seed in (1, 1, 2))
    assert len({one, again, pickle.loads(pickle.dumps(one)), other}) == 2
    assert one.play(one.moves[0]) == again.play(again.moves[0]) != one


def test_a_world_gives_the_decision_of_the_seat_to_play():
    world = start("cassino", 3, seed=1)
    made = []
    for _ in range(4):
        made.append((world.to_play, world.moves[-1]))
        world = world.play(world.moves[-1])
    decision = world.decision()
    assert (decision.seat, decision.step, decision.recent) == (1, 5, made[2:])
    assert (decision.view, decision.moves) == (world.view(1), world.moves)
    assert decision.sample().view(1) == decision.view


@pytest.mark.parametrize("game", ["cassino", "crapaud", "swap"])
def test_a_sample_can_be_told_what_another_seat_holds(plugins, game):
    plugins.write()
    world = start(game, seed=1)
    decision, true = world.decision(), world.view(1).hand
    assert sorted(decision.sample(hands={1: true}).view(1).hand) == sorted(true)
    partly = {decision.sample(Random(n), hands={1: str(true[0])}).view(1).hand for n in range(9)}
    assert len(partly) > 1
    assert all(true[0] in hand for hand in partly)
    unseen = [card for card in PACK if card not in parse_cards(decision.view.table_text())]
    for impossible in (
        decision.view.hand[:1],
        [c for c in unseen if c not in decision.view.hand][:5],
    ):
        with pytest.raises(ValueError, match="do not fit what seat 0 knows"):
            decision.sample(hands={1: impossible})
    with pytest.raises(ValueError, match="seat 0, which is not another seat"):
        decision.sample(hands={0: true})


@pytest.mark.parametrize("table", [{}, {"players": 3}, {"teams": True}])
def test_on_mirrored_deals_a_bot_scores_a_half_against_itself(table):
    score = play("cassino", first, first, deals=4, **table)
    assert score.score == pytest.approx(0.5)
    assert 0 < score.low < 0.5 < score.high < 1


def test_a_seed_repeats_the_bots_luck_too_and_leaves_the_callers_alone():
    before = random.getstate()
    scores = {
        play("cassino", lambda d: random.choice(d.moves), "random", deals=9, seed=1) for _ in "12"
    }
    assert (len(scores), random.getstate()) == (1, before)


def test_a_wrong_move_or_player_is_an_error():
    with pytest.raises(IllegalMoveError):
        play("crapaud", lambda decision: "keep", "random", deals=1)
    with pytest.raises(TypeError, match="decide returned None"):
        play("crapaud", lambda decision: None, "random", deals=1)
    with pytest.raises(InputError, match="expert plays only crapaud, cassino"):
        play("krypkasino", "expert", "random")


@pytest.mark.parametrize(
    ("game", "deals"), [("crapaud", 8), pytest.param("cassino", 6, marks=pytest.mark.slow)]
)
def test_expert_beats_greedy(game, deals):
    assert play(game, "expert", "greedy", deals=deals, seed="expert").score > 0.6


@pytest.mark.parametrize(
    ("game", "table"),
    [("crapaud", {"players": 3}), ("cassino", {"players": 5}), ("cassino", {"teams": True})],
)
def test_expert_plays_at_larger_tables(game, table):
    world = start(game, seed=1, **table)
    for _ in range(60):
        if world.to_play is not None:
            decision = world.decision(seconds=0.01)
            move = expert.decide(decision)
            assert move in decision.moves
            world = world.play(move)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_gymnasium_environment_passes_its_librarys_check():
    check_env(table := gym_env("cassino", first), skip_render_check=True)
    table.reset(seed=1)
    outcomes = [table.step(0) for _ in range(24)]
    assert [over for _, _, over, _, _ in outcomes] == [False] * 23 + [True]
    assert set(outcomes[-1][-1]) == {"score", "place"}


@pytest.mark.slow
def test_the_example_tunes_a_bot(capsys):
    runpy.run_path(ROOT / "examples/tune.py")["tune"](tries=12, deals=10)
    *improvements, before, after = capsys.readouterr().out.splitlines()
    assert (before[:7], after[:6]) == ("Before:", "After:")
    assert improvements


@pytest.mark.slow
def test_the_example_trains_a_bot_that_plays_as_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(ROOT / "examples/train.py")["main"]("random", "150")
    [learner, _] = arena_json("play", "cassino", "learner", "random", "--seed", 1)["players"]
    assert (learner["forfeits"], learner["score"] > 0.7) == (0, True)
