"""The manual's upgrade, from a running Compose stack of release 0.1.0 to the last commit."""

import json
import subprocess
import uuid

import pytest

from tests.support.arenas import league_file
from tests.support.compose import ROOT, UP, Project, Visitor, dialling_out, steady_port
from tests.support.manual import blocks
from tests.support.programs import eventually

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

RELEASE = "9a0c42d"
OURS = ("passwords", "migrate", "site", "gateway", "scheduler", "worker", "house")


@pytest.fixture
def compose(engine, tmp_path):
    clone, image = tmp_path / "card-arena", f"card-arena-upgrade-{uuid.uuid4().hex[:8]}"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    subprocess.run(["git", "reset", "--quiet", "--hard", RELEASE], cwd=clone, check=True)
    # Other tests use the image that is called card-arena.
    services = {name: {"image": image} for name in OURS}
    services["passwords"]["build"] = {"network": "host"}
    (tmp_path / "apart.yml").write_text(json.dumps({"services": services}))
    ports = {name: f"127.0.0.1:{steady_port()}" for name in ("ARENA_PORT", "ARENA_GATEWAY_PORT")}
    project = Project("docker-compose.yml", str(tmp_path / "apart.yml"), folder=clone, **ports)
    yield project
    project.remove()
    subprocess.run(["docker", "rmi", image], capture_output=True)


def test_a_league_in_play_goes_on_with_its_results_its_accounts_and_its_bots(compose):
    compose("build")
    compose(*UP)
    site = Visitor(f"http://{compose.settings['ARENA_PORT']}")
    compose.arena("league", "remove-demos")
    _, token = site.become_organiser(compose)
    bots = {"Greedy": "greedy", "Random": "random"}
    league = {"bots": bots, "format": "round-robin", "rounds": 100, "games_per_match": 16}
    compose.apply(league_file(**league, start="manual"))
    with dialling_out(site, token, "Laptop", "cup", dials_again=True):
        compose.apply(league_file(**league))
        early = eventually(lambda: site.matches("cup", "done")[2:])
        logs = {each["id"]: site.download(f"/api/v1/matches/{each['id']}/log") for each in early}
        assert compose("exec", "-T", "site", "arena", "backup", "-")

        for line in blocks("docs/operator/upgrading.md", "sh")[0].splitlines():
            if line == "docker compose down":
                assert site.api("leagues/cup")["state"] == "running"
            if line.startswith("docker compose "):
                compose(*line.split()[2:])
            else:
                subprocess.run(line.split(), cwd=compose.folder, check=True)

        compose(*UP)
        assert site.api("runtimes")["uploads"] is False, "a route that 0.1.0 lacks"
        eventually(lambda: site.api("leagues/cup")["state"] == "finished", 900)
    after = site.finished("cup")
    assert len(after) == 300
    assert logs.items() <= after.items()
    assert [row["games"] for row in site.standings("cup")] == [3200] * 3
    assert b"Organiser" in site.download("/account/")
    compose.arena("league", "audit", "cup")
    assert b"Traceback" not in compose("logs")
