"""Logs altered as a cheat would alter them: in the file, with a good checksum."""

import pytest

from arena.errors import InputError
from arena.match.replay import positions
from arena.match.verify import VerificationError, verify
from arena.v1 import cassino_pb2, game_pb2, log_pb2
from arena.wire.logfile.log import decode_log, encode_log, pack
from tests.support.bots import ScriptedBot, plan_for, referee
from tests.support.logs import unpack
from tests.webui.replay.logs import at_random, played


@pytest.fixture
def message(serve):
    return unpack(encode_log(referee(plan_for(), *[serve(ScriptedBot())] * 2).log))


def swap(items):
    items[0], items[-1] = items[-1], items[0]


def take_with_a_trailed_card(log):
    step = next(s for s in log.body.games[0].steps if s.move.cassino.verb == 1)
    step.move.cassino.verb = cassino_pb2.CASSINO_VERB_TAKE


def add_forfeit(log, step):
    log.header.results[0].faults.add(side=0, step=step, kind=game_pb2.FAULT_KIND_ERROR)


def drop_last_game(log):
    del log.header.results[-1], log.body.games[-1]


ALTERATIONS = {
    "not the one whose hash": lambda log: setattr(log.header, "seed", bytes(32)),
    "game 2: the deal of round 1": lambda log: swap(log.body.games[1].shuffles[0].cards),
    "did not call for": lambda log: log.body.games[0].shuffles.add(round=2),
    "not seated as the seed": lambda log: swap(log.header.results[0].entrants),
    "illegal move: .. takes nothing": take_with_a_trailed_card,
    "it was seat 0's turn": lambda log: log.body.games[0].steps.pop(0),
    "stop before the game is over": lambda log: log.body.games[0].steps.pop(),
    "step 49.*the game was over": lambda log: log.body.games[0].steps.append(
        log.body.games[0].steps[0]
    ),
    "the scores are": lambda log: swap(log.header.results[0].scores),
    "the places are": lambda log: swap(log.header.results[0].places),
    "step 5.*the game was over": lambda log: add_forfeit(log, step=5),
    "recorded outside the game": lambda log: add_forfeit(log, step=49),
    "whole rotations": drop_last_game,
    "a stand-in plays": lambda log: setattr(
        log.body.games[0].steps[0], "chooser", log_pb2.CHOOSER_STAND_IN
    ),
    "left this move to the bot": lambda log: setattr(
        log.body.games[0].steps[0], "chooser", log_pb2.CHOOSER_RULES
    ),
}


@pytest.mark.parametrize(("complaint", "alter"), ALTERATIONS.items(), ids=ALTERATIONS)
def test_an_altered_log_does_not_verify(message, complaint, alter):
    verify(decode_log(pack(message)))
    alter(message)
    with pytest.raises(VerificationError, match=complaint):
        verify(decode_log(pack(message)))


@pytest.mark.parametrize("sides", [(0, 0), (0, 1)], ids=["one side twice", "every side"])
def test_a_game_cannot_have_more_forfeits_than_losers(message, sides):
    for side in sides:
        message.header.results[0].faults.add(side=side, step=5, kind=game_pb2.FAULT_KIND_ERROR)
    del message.body.games[0].steps[4:]
    with pytest.raises(VerificationError, match="more forfeits are recorded"):
        verify(decode_log(pack(message)))


def test_a_replay_follows_a_move_that_todays_rules_forbid(message):
    last = message.body.games[0].steps[-1].move.cassino
    last.CopyFrom(cassino_pb2.CassinoMove(verb=cassino_pb2.CASSINO_VERB_TAKE, card=last.card))
    log = decode_log(pack(message))
    assert positions(log, 1)[-1].to_play is None
    with pytest.raises(VerificationError, match="illegal move"):
        verify(log)


def test_a_replay_that_cannot_be_followed_says_so(message):
    first, second = message.body.games[0].steps[:2]
    first.move.CopyFrom(second.move)
    with pytest.raises(InputError, match="game 1 cannot be followed at step 1"):
        positions(decode_log(pack(message)), 1)


def test_a_log_cannot_regroup_a_build_by_misnaming_it():
    """`[9:4C+5D]` may be raised and `[9:4C,5D]` may not, though both name the same cards."""
    log = played("cassino-classic", games=2, strategy=at_random)
    message = unpack(encode_log(log))
    joins = (step.move.cassino for game in message.body.games for step in game.steps)
    join = next(m for m in joins if m.value and m.builds and len(m.builds[0].groups[0].cards) > 1)
    join.builds[0].groups.add(cards=[join.builds[0].groups[0].cards.pop()])
    with pytest.raises(VerificationError, match="the referee would have recorded"):
        verify(decode_log(pack(message)))
