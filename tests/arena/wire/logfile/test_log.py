import gzip

import pytest
import zstandard

from arena.wire.logfile.log import (
    LogError,
    decode_header,
    decode_log,
    encode_log,
    pack,
    prune,
)
from tests.support.bots import plan_for, referee
from tests.support.logs import unpack


@pytest.fixture(params=["cassino", "crapaud"])
def log(request, serve):
    def fails_in_game_2(decision):
        assert decision.game_number != 2, "a private thought"
        decision.note = "a private thought"
        return decision.moves[0]

    return referee(plan_for(request.param), serve(fails_in_game_2), serve("greedy")).log


def test_a_log_round_trips_and_holds_nothing_that_a_bot_wrote(log):
    data = encode_log(log)
    assert decode_log(data) == log
    assert decode_header(data) == log.header
    assert b"private" not in zstandard.decompress(data)


def test_a_pruned_log_keeps_its_header_and_says_where_the_moves_went(log):
    pruned = prune(encode_log(log))
    assert decode_header(pruned) == log.header
    assert not unpack(pruned).body.games
    assert prune(pruned) == pruned
    with pytest.raises(LogError, match=r"pruned this log's moves.*its results stand"):
        decode_log(pruned)


def test_a_log_cut_anywhere_or_with_a_changed_byte_is_refused(log):
    data = encode_log(log)
    for length in range(4, len(data), 7):
        with pytest.raises(LogError, match="cut short or damaged"):
            decode_log(data[:length])
    with pytest.raises(LogError, match="cut short or damaged"):
        decode_log(data[:-1] + bytes([data[-1] ^ 1]))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"<html>",
        gzip.compress(b"log", mtime=0),
        zstandard.compress(b""),
        zstandard.compress(b"hello"),
    ],
)
def test_a_foreign_file_is_refused(data):
    with pytest.raises(LogError, match="not a match log"):
        decode_log(data)


@pytest.mark.parametrize(("field", "value"), [("format_version", 3), ("game", "whist")])
def test_a_log_from_a_later_release_asks_for_an_upgrade(log, field, value):
    message = unpack(encode_log(log))
    setattr(message.header, field, value)
    with pytest.raises(LogError, match="upgrade Card Arena"):
        decode_log(pack(message))
