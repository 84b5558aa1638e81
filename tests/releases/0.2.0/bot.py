"""A bot that touches all that this release's SDK promises. Whatever is gone forfeits a game."""

import pickle
import random

from arena.experiments import Score, gym_env, play, start
from arena.sdk import (
    PACK,
    Card,
    CassinoMove,
    CassinoView,
    CrapaudMove,
    CrapaudView,
    Decision,
    World,
    advantage,
    merit,
    parse_card,
    parse_cards,
)
from arena.sdk.learn import Encoded, Outcome, Row, encode, env, read_rows
from arena.v1 import bot_pb2, bot_pb2_grpc

NAME = "Veteran"
LABEL = "0.2.0"
TABLE_SIZES = [2, 3, 4]
GAMES = [
    *("crapaud", "cassino", "cassino-classic", "cassino-royal", "cassino-swazi"),
    *("kasino-finnish", "kasino-norwegian", "kasino-swedish", "krypkasino"),
]


def read(thing, names):
    return [getattr(thing, name) for name in names.split()]


def look(view, moves):
    for card in view.hand:
        assert isinstance(card, Card)
        assert parse_card(str(card)) == card in PACK
        read(card, "rank suit is_red is_picture")
    if isinstance(view, CassinoView):
        read(view, "loose piles hand_sizes stock_size last_deal round lead totals sweeps")
        read(view, "last_capturer last_player set_aside shuffled_back pile_tops")
        read(view.turn, "card_played must_take")
        for build in view.builds:
            read(build, "value groups cards owner")
        for move in moves:
            assert isinstance(move, CassinoMove)
            assert move.verb in ("trail", "take", "build", "end turn")
            read(move, "card groups builds value table_cards loose_cards raised")
    else:
        assert isinstance(view, CrapaudView)
        read(view, "must_discard taken face_up discards stock_size reshuffled round lead passes")
        for player in view.players:
            read(player, "lives hand_size known is_toad turns out_in_round")
        for move in moves:
            assert isinstance(move, CrapaudMove)
            assert move.verb.split()[0] in ("take", "discard", "keep")
            read(move, "card claim")


def decide(decision):
    assert isinstance(decision, Decision)
    if decision.step % 16 > 3:
        return decision.moves[0]
    read(decision, "game seats teams match_id game_number step complete time_left")
    look(decision.view, [*decision.moves, *(move for _seat, move in decision.recent)])
    assert [card.rank for card in parse_cards("AS TD")] == [1, 10]

    seen: Encoded = encode(decision)
    assert seen["action_mask"].sum() == len(decision.moves)
    assert seen["moves"].shape in ((256, 62), (256, 125))
    assert seen["observation"].dtype == "int8"

    world = decision.sample(random.Random(1))
    assert isinstance(world, World)
    assert (world.to_play, world.moves) == (decision.seat, decision.moves)
    assert world in {pickle.loads(pickle.dumps(world))}
    assert world.decision().moves == decision.moves
    best = max(decision.moves, key=lambda move: merit(decision.view, move))
    after = world.play(best)
    assert len(after.scores) == len(after.places) == decision.seats
    decision.note = f"{advantage(after.view(decision.seat)):+.1f} after\n{decision}"
    return str(best) if decision.step % 3 else best


def train(log):
    """What its author did away from the table."""
    for row in read_rows(log):
        decision, move, result = row
        assert (type(row), type(result), move in decision.moves) == (Row, Outcome, True)
        read(result, "bot score place reward forfeit version version_id opponents")

    table = env("cassino", players=2, teams=False, render_mode="ansi")
    table.reset(seed=1)
    for _agent in table.agent_iter():
        seen, _reward, over, _, info = table.last()
        table.step(None if over else int(seen["action_mask"].argmax()))
    assert {"score", "place"} <= set(info)

    score = play("cassino", decide, "random", deals=1, players=2, teams=False, seed=1, move_time=1)
    assert isinstance(score, Score)
    assert (score.low <= score.score <= score.high, score.games) == (True, 2)

    world = start("cassino", players=2, teams=False, seed=7)
    known = world.view(1).hand[0]
    assert known in world.decision().sample(hands={1: str(known)}).view(1).hand

    gym = gym_env("cassino", opponent="random", players=2, teams=False)
    gym.reset(seed=1)
    over = False
    while not over:
        _seen, _reward, over, _, info = gym.step(0)
    assert {"score", "place"} <= set(info)

    assert (
        bot_pb2.Answer(game_number=1, step=2, index=0).SerializeToString() == b"\x08\1\x10\2\x18\0"
    )
    read(bot_pb2_grpc, "BotServiceServicer BotServiceStub add_BotServiceServicer_to_server")
