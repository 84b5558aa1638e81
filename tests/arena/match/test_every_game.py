"""The same referee, protocol and log serve every game."""

import pytest

from arena.games import GAMES
from arena.match.replay import positions
from arena.match.verify import verify
from arena.wire.client.describe import BotUnavailableError, describe
from arena.wire.logfile.log import decode_log, encode_log
from tests.support.bots import ScriptedBot, plan_for, referee


def two_line_bot(decision):
    return decision.moves[0]


def in_notation(decision):
    return str(decision.moves[len(decision.moves) // 2])


@pytest.mark.parametrize("game", [game for game in GAMES if game != "crapaud"])
def test_the_two_line_bot_plays_it_and_the_log_verifies(game, serve):
    played = referee(plan_for(game), serve(two_line_bot), serve(in_notation))
    log = decode_log(encode_log(played.log))
    verify(log)
    assert [result.faults for result in log.header.results] == [(), ()]
    assert positions(log, 1)[-1].result().scores == log.header.results[0].scores


def test_a_bot_written_for_cassino_alone_is_refused_at_every_variant(serve):
    description = describe(serve(ScriptedBot(games=["cassino"])).route)
    description.require_game("cassino")
    for game in GAMES.keys() - {"cassino"}:
        with pytest.raises(BotUnavailableError, match=f"does not play {game}"):
            description.require_game(game)
