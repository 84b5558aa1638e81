"""Logs and decision files, altered field by field and byte by byte."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from arena.cli.logs import game_document, transcript
from arena.match.replay import plan_of, questions
from arena.match.verify import VerificationError, verify
from arena.sdk.decision import Decision
from arena.v1 import bot_pb2
from arena.wire.codec.decision_file import decode_decision_file, encode_decision_file
from arena.wire.logfile.log import decode_log, encode_log, pack
from tests.support.fuzzing import examples, or_refused, spoil, spoilt_bytes
from tests.support.logs import unpack
from tests.webui.replay.logs import at_random, played
from webui.replay.frames import replay_of

pytestmark = pytest.mark.parametrize("game", ["crapaud", "cassino-royal", "cassino-swazi"])


@cache
def honest(game):
    """Cut short by forfeits, to be quick."""
    log = played(game, games=2, strategy=at_random, forfeits={25: 0})
    return replace(log, header=replace(log.header, match_id="fixed"))


@cache
def decision_files(game):
    log = honest(game)
    return [encode_decision_file(plan_of(log.header), q) for q in questions(log, 1)]


def what_the_seed_settles(log):
    return log.header.seed, [
        (r.entrants, g.shuffles) for r, g in zip(log.header.results, log.games, strict=True)
    ]


def check_log(game, data):
    log = None
    with or_refused():
        read = decode_log(data)
        log = replace(read, games=tuple(read.games))
    if log is None:
        return
    readers = (
        lambda result: game_document(log, result),
        lambda result: list(transcript(log, result)),
        lambda result: replay_of(log, result.number),
        lambda result: [
            encode_decision_file(plan_of(log.header), q) for q in questions(log, result.number, 9)
        ],
    )
    changed = [
        result
        for number, result in enumerate(log.header.results)
        if log.games[number] not in honest(game).games or number == 0
    ]
    for result in changed:
        for reader in readers:
            with or_refused():
                reader(result)
    with suppress(VerificationError):
        verify(log)
        # Names, times and a last move that scores the same are only the server's word.
        assert what_the_seed_settles(log) == what_the_seed_settles(honest(game))
        for result in changed:
            replay_of(log, result.number)


@examples(40)
@given(data=st.data())
def test_a_log_with_altered_fields_is_refused_or_is_shown(game, data):
    message = unpack(encode_log(honest(game)))
    first = message.body.games[0]
    for _ in range(data.draw(st.integers(1, 3))):
        parts = {"header": message.header, "game": first, "log": message}
        spoil(parts[data.draw(st.sampled_from(list(parts)))], data.draw)
    check_log(game, pack(message))


@examples(40)
@given(data=st.data())
def test_a_log_that_ends_on_any_move_at_all_is_refused_or_is_shown(game, data):
    """No later step is there to give the alteration away."""
    message = unpack(encode_log(honest(game)))
    steps = message.body.games[0].steps
    del steps[data.draw(st.integers(1, len(steps))) :]
    for _ in range(data.draw(st.integers(1, 3))):
        spoil(steps[-1].move, data.draw)
    check_log(game, pack(message))


@examples(25)
@given(data=st.data())
def test_a_log_with_altered_bytes_is_refused_or_is_shown(game, data):
    plain = zstandard.decompress(encode_log(honest(game)))
    check_log(game, zstandard.compress(data.draw(spoilt_bytes([plain]))))


@examples(20)
@given(data=st.data())
def test_a_damaged_file_is_refused_or_is_the_same_match(game, data):
    with or_refused():
        assert decode_log(data.draw(spoilt_bytes([encode_log(honest(game))]))) == honest(game)


@examples(50)
@given(data=st.data())
def test_a_decision_file_is_refused_or_a_bot_can_read_all_of_it(game, data):
    if data.draw(st.integers(0, 3)):
        request = bot_pb2.DecideRequest.FromString(data.draw(st.sampled_from(decision_files(game))))
        spoil(request.decisions[0], data.draw)
        file = request.SerializeToString()
    else:
        file = data.draw(spoilt_bytes(decision_files(game)))
    request = None
    with or_refused():
        request = decode_decision_file(file)
    if request:
        assert decode_decision_file(request.SerializeToString()) == request
        decision = Decision(request.decisions[0], request.match_id, 1)
        assert all(decision.view.judge(move) == move for move in decision.moves)
        assert len(decision.recent) == len(request.decisions[0].recent)
        assert 0 < len(str(decision)) < 10_000
