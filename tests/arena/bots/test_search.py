import builtins
import random
from random import Random
from types import SimpleNamespace

import pytest

from arena import sdk
from arena.bots import search
from arena.games import GAMES
from arena.match import specimens
from arena.sdk import Decision
from arena.wire.codec.decisions import encode_question
from tests.support.bots import plan_for
from tests.support.games import FEWER_TABLES, names_of


def decision_at(plan, step, seconds=3600):
    return Decision(encode_question(plan, specimens.many(plan, step)[-1]), "", seconds)


def test_search_plays_with_nothing_of_ours_but_the_public_names():
    public = SimpleNamespace(**{name: getattr(sdk, name) for name in sdk.__all__})

    def import_public(name, *arguments):
        if name.partition(".")[0] != "arena":
            return __import__(name, *arguments)
        assert name == "arena.sdk"
        return public

    copy = {"__builtins__": vars(builtins) | {"__import__": import_public}}
    exec(search.__loader__.get_code(search.__name__), copy)
    decision = decision_at(plan_for(), 11)
    assert copy["decide"](decision) in decision.moves


@pytest.mark.parametrize(("game", "seating"), FEWER_TABLES, ids=names_of(FEWER_TABLES))
def test_search_finds_a_listed_move_at_every_table(game, seating):
    decision = decision_at(plan_for(game.id, seating.seats, teams=seating.teams), 11)
    random.seed(0)
    assert search.decide(decision) in decision.moves


def test_with_no_time_left_search_does_not_think(monkeypatch):
    decision = decision_at(plan_for(), 1, seconds=0)
    monkeypatch.delattr(Decision, "sample")
    best = max(sdk.merit(decision.view, move) for move in decision.moves)
    assert sdk.merit(decision.view, search.decide(decision)) == best


@pytest.mark.parametrize("game", GAMES)
def test_a_world_plays_to_the_end_and_leaves_the_first_unchanged(game):
    decision = decision_at(plan_for(game), 5)
    first = world = decision.sample(Random(0))
    while world.moves:
        world = world.play(world.moves[0])
    assert (world.to_play, min(world.places), len(world.scores)) == (None, 1, 2)
    assert (first.view(decision.seat), first.moves) == (decision.view, decision.moves)
    assert first.view(1 - decision.seat) == decision.sample(Random(0)).view(1 - decision.seat)
