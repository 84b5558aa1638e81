"""The real Compose file, on an image that has been built as `card-arena`."""

import os
import subprocess
import uuid
from pathlib import Path

import pytest

from arena.wire.ports import free_port
from tests.support.arenas import Site
from tests.support.programs import eventually, require

pytestmark = pytest.mark.slow


@pytest.fixture
def compose():
    docker, port = require("docker"), free_port("127.0.0.1")
    if subprocess.run([docker, "image", "inspect", "card-arena"], capture_output=True).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run docker compose build first")
    settings = {
        "ARENA_PORT": f"127.0.0.1:{port}",
        "ARENA_GATEWAY_PORT": f"127.0.0.1:{free_port('127.0.0.1')}",
        "ARENA_MATCH_SLOTS": "2",
    }
    project = f"card-arena-test-{uuid.uuid4().hex[:8]}"

    def run(*arguments):
        done = subprocess.run(
            [docker, "compose", "--project-name", project, *arguments],
            cwd=Path(__file__).parents[2],
            env=os.environ | settings,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    run.site = Site(f"http://127.0.0.1:{port}")
    yield run
    run("down", "--volumes", "--timeout", "1")


def test_compose_rates_the_demo_ladders_and_down_then_up_keeps_them(compose):
    compose("up", "--detach", "--wait", "--no-build")
    for slug in ("crapaud", "cassino"):
        assert eventually(lambda slug=slug: compose.site.leaders(slug), 120) == ["greedy", "random"]
    assert "/organiser/" in compose("logs", "migrate")
    assert "/organiser/" in compose("exec", "-T", "site", "arena", "invite")
    assert b"--felt" in compose.site.download("/static/site/base.css")
    route = f"/api/v1/matches/{compose.site.matches('cassino', 'done')[0]['id']}/log"
    log = compose.site.download(route)
    assert "Traceback" not in compose("logs")
    compose("down")
    compose("up", "--detach", "--wait", "--no-build")
    assert compose.site.download(route) == log
