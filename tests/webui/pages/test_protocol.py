"""The files that the site offers to authors in other languages."""

import io
import subprocess
import sys
from zipfile import ZipFile

import pytest
from google.protobuf.json_format import ParseDict

from arena.games.game import Seating
from arena.v1 import game_pb2, log_pb2
from arena.wire.codec.cards import decode_cards
from arena.wire.codec.families import codec_for
from tests.support.games import EVERY_GAME


def test_the_proto_files_compile_as_they_are_served(client, tmp_path):
    with ZipFile(io.BytesIO(client.get("/protocol/proto.zip").content)) as archive:
        archive.extractall(tmp_path)
        names = archive.namelist()
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I", "proto", "-o", "all.bin", *names]
    subprocess.run(protoc, cwd=tmp_path, check=True)
    page = client.get("/protocol/").text
    assert "proto/arena/v1/gateway.proto" in names
    for name in names:
        path = name.replace("proto/", "/protocol/")
        assert f'href="{path}"' in page
        assert client.get(path).content == (tmp_path / name).read_bytes()


@pytest.mark.parametrize("path", ["../proto/arena/v1/bot.proto", "no.proto", "vectors/snap.json"])
def test_nothing_else_is_served(client, path):
    assert client.get(f"/protocol/{path}").status_code == 404


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_vectors_hold_all_that_is_needed_to_replay_them(client, game):
    games = client.get(f"/protocol/vectors/{game.id}.json").json()["games"]
    assert {Seating(each["seats"], each["teams"]) for each in games} == set(game.seatings)
    for vector in games[0], games[-1]:
        replay(game, vector)


def replay(game, vector):
    codec, shuffles = codec_for(game), iter(vector["shuffles"])

    def shuffle(*_):
        return decode_cards(ParseDict(next(shuffles), log_pb2.LogShuffle()).cards)

    def read_move(move):
        return codec.decode_move(ParseDict(move, game_pb2.Move()))

    state = game.start(Seating(vector["seats"], vector["teams"]), shuffle)
    for step in vector["steps"]:
        assert state.to_play == step["seat"]
        view = state.view(step["seat"])
        move = view.judge(read_move(step["move"]))
        assert str(move) == step["notation"]
        state = state.play(move, shuffle)
        if "view" in step:
            assert tuple(map(read_move, step["moves"])) == view.legal_moves().moves
            for key, seen in ("view", view), ("next_view", state.view(step["seat"])):
                assert ParseDict(step[key], game_pb2.View()) == codec.encode_view(seen)
    assert any("view" in step for step in vector["steps"])
    assert state.to_play is None
    assert state.result() == (tuple(vector["scores"]), tuple(vector["places"]))
