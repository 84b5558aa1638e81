"""Builds and servers that never finish starting."""

import sys
from functools import partial

import pytest

from arena.errors import InputError
from arena.folders import grpc_service, running
from arena.folders.manifest import Manifest
from arena.v1.bot_pb2 import DescribeResponse
from tests.support.marks import unix_only
from tests.support.programs import eventually, is_running


@unix_only
def test_what_a_build_leaves_running_is_ended(tmp_path):
    running.build(tmp_path, Manifest("sh", "lines", "sleep 120 & echo $! > build/pid"))
    eventually(lambda: not is_running(int((tmp_path / "build/pid").read_text())))


def test_a_build_that_hangs_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "BUILD_TIMEOUT", 0)
    with pytest.raises(InputError, match='run "sleep 120" there yourself'):
        running.build(tmp_path, Manifest("sh", "lines", "sleep 120"))


def test_a_server_that_ignores_its_port_is_told_of_it_and_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(grpc_service, "START_TIMEOUT", 0.2)
    start = partial(running.start_grpc, [sys.executable, "-c", "import time; time.sleep(120)"])
    children = []

    def start_and_keep(variables):
        children.append(start(tmp_path, variables))
        return children[-1]

    with pytest.raises(InputError, match=r"did not listen within .* HOST and PORT"):
        grpc_service.GrpcService(start_and_keep, "heron", DescribeResponse())
    assert not is_running(children[0].process.pid)
