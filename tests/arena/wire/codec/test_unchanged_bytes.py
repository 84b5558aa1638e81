"""A bot is sent the very bytes that release 0.1.0 sent it, in each game of that release's logs."""

import hashlib

import pytest

from arena.match.replay import plan_of, questions
from arena.wire.codec.decisions import encode_question
from arena.wire.logfile.log import read_log
from tests.releases.shelf import SHELF

HASHED_BY_THAT_RELEASE = {
    "cassino-classic": "9025fcd79e26b297",
    "cassino-royal": "97432a1fe0c787e9",
    "cassino-swazi": "14011e74a1c56130",
    "cassino": "3ec0d3452d10ae1d",
    "crapaud": "819ff8ab386a336d",
    "forfeits": "f7cd309d5b28d3c2",
    "kasino-finnish": "7c2862bb7811f9e8",
    "kasino-norwegian": "72253f3e4efbf284",
    "kasino-swedish": "c648a117e406db82",
    "krypkasino": "4b7427bdeeb2bb0a",
    "teams": "9d2d6e67f5ead7dc",
}


@pytest.mark.parametrize(("name", "then"), HASHED_BY_THAT_RELEASE.items())
def test_the_decisions_have_the_same_bytes(name, then):
    log, _ = read_log(SHELF / f"0.1.0/logs/{name}.arenalog")
    asked = (question for each in log.header.results for question in questions(log, each.number))
    sent = (encode_question(plan_of(log.header), each).SerializeToString() for each in asked)
    assert hashlib.sha256(b"".join(sent)).hexdigest()[:16] == then
