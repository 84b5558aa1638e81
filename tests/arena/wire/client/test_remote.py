import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from arena.games import GAMES
from arena.games.cards import PACK, spell
from arena.games.game import Seating
from arena.match.player import Question
from arena.v1 import bot_pb2_grpc
from arena.wire.client import describe as describing
from arena.wire.client.describe import BotUnavailableError, describe
from arena.wire.client.remote import RemotePlayer
from tests.support.bots import ScriptedBot, hang, plan_for
from tests.support.programs import arena, arena_json, refusal, require


def test_a_bot_that_says_nothing_of_itself_plays_every_game_one_match_at_a_time(serve):
    said = describe(serve(ScriptedBot()).route)
    assert (said.games, said.max_batch, said.max_matches) == (set(GAMES), None, 1)


def test_what_a_bot_says_of_itself_is_cleaned_and_bounded(serve):
    bot = ScriptedBot(name="He\0ron\n" + "x" * 99, games=["cassino", "whist"], max_matches=9999)
    said = describe(serve(bot).route)
    assert (said.name, said.games, said.max_matches) == ("Heron " + "x" * 54, {"cassino"}, 64)


def test_a_bot_that_is_not_there_is_told_to_start(serve):
    gone = serve("random")
    gone.stop()
    with pytest.raises(BotUnavailableError, match="cannot be reached: start the bot"):
        describe(gone.route)


def test_a_server_that_is_no_bot_is_told_so(serve):
    with pytest.raises(BotUnavailableError, match="is not a bot"):
        describe(serve(bot_pb2_grpc.BotServiceServicer()).route)


def test_a_bot_that_never_answers_describe_is_given_up_on(serve, monkeypatch):
    class Deaf(ScriptedBot):
        Describe = staticmethod(hang)

    monkeypatch.setattr(describing, "TIMEOUT", 0.2)
    with pytest.raises(BotUnavailableError, match="did not answer Describe"):
        describe(serve(Deaf()).route)


def test_a_share_is_split_to_keep_each_call_under_a_mebibyte(serve):
    plan = plan_for()
    state = plan.game.start(Seating(2), lambda cards, *key: cards)
    view = state._replace(hands=(PACK[36:40], ()), loose=PACK[:36]).view(0)
    assert spell(view.hand) == "TC TD TH TS"
    legal = view.legal_moves()
    questions = [Question(number, 1, view, (), legal) for number in range(1, 301)]
    served = serve("random")
    with served.route.open() as channel:
        calls = RemotePlayer(served.as_bot(), channel).prepare(plan, questions)
    assert [question for call in calls for question in call.questions] == questions
    assert 0.9 * 2**20 < max(call._request.ByteSize() for call in calls) < 2**20


def test_tls_is_checked_against_the_name_though_the_address_is_dialled(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext"
    names = "subjectAltName=DNS:localhost"
    command = [require("openssl"), *request.split(), names, "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    server = grpc.server(ThreadPoolExecutor(2))
    bot_pb2_grpc.add_BotServiceServicer_to_server(ScriptedBot(name="Safe"), server)
    credentials = grpc.ssl_server_credentials([(key.read_bytes(), certificate.read_bytes())])
    port = server.add_secure_port("127.0.0.1:0", credentials)
    server.start()
    trusting = os.environ | {"GRPC_DEFAULT_SSL_ROOTS_FILE_PATH": str(certificate)}
    try:
        report = arena_json("play", "cassino", f"grpcs://localhost:{port}", "random", env=trusting)
        by_address = arena("play", "cassino", f"grpcs://127.0.0.1:{port}", "random", env=trusting)
    finally:
        server.stop(0)
    assert (report["players"][0]["name"], report["players"][0]["forfeits"]) == ("Safe", 0)
    assert "cannot be reached" in refusal(by_address)
