"""Whatever the SDK hands a bot can be copied, and sent to another process."""

import copy
import pickle
from random import Random

import pytest

from arena.match import specimens
from arena.sdk import Decision, advantage, merit
from arena.wire.codec.decisions import encode_question
from tests.support.bots import plan_for
from tests.support.games import EVERY_GAME


def playout(world):
    chance, moves = Random(1), []
    while world.moves and len(moves) < 40:
        moves.append(chance.choice(world.moves))
        world = world.play(moves[-1])
    return list(map(str, moves)), world.scores


def facts(decision):
    view = decision.view
    merits = [merit(view, view.judge(move)) for move in decision.moves]
    listed = decision.moves, view.legal_moves(), decision.recent
    return str(decision), view, listed, merits, advantage(view), playout(decision.sample(Random(1)))


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))], ids=["copy", "pickle"]
)
def test_a_copy_of_a_decision_or_a_world_behaves_as_the_original(game, duplicate):
    plan = plan_for(game.id)
    for question in specimens.many(plan, 30)[::7]:
        decision = Decision(encode_question(plan, question), plan.match_id, 3600)
        unread = duplicate(decision)
        assert facts(decision) == facts(unread) == facts(duplicate(decision))
        assert 0 < unread.time_left <= 3600
        world = decision.sample(Random(2))
        assert playout(duplicate(world)) == playout(world)
