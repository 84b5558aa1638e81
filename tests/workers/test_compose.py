"""The real Compose files, on an image that has been built as `card-arena`.

Starting is slow, so there is one arena, which is started twice: as it comes, and then behind TLS
with its only worker in another project.
"""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.arenas import league_file
from tests.support.bots import TWO_LINE_BOT
from tests.support.certificates import make_certificate
from tests.support.class_lists import exported
from tests.support.compose import (
    PASSWORD,
    ROOT,
    UP,
    Project,
    Visitor,
    dialling_out,
    require_image,
    steady_port,
)
from tests.support.manual import settings_listed
from tests.support.programs import arena, eventually, refusal

pytestmark = pytest.mark.slow

EXAMPLE = (ROOT / "examples/containers/league.toml").read_text()


@pytest.fixture(scope="module")
def compose():
    require_image()
    project = Project(
        "docker-compose.yml",
        "examples/containers/bots.yml",
        ARENA_PORT=f"127.0.0.1:{steady_port()}",
        ARENA_GATEWAY_PORT=f"127.0.0.1:{steady_port()}",
    )
    yield project
    project.remove()


@pytest.fixture(scope="module")
def first(compose):
    """Goes through a new arena's first day, and notes what it sees."""
    compose(*UP, "--scale", "worker=2")
    site = Visitor(f"http://{compose.settings['ARENA_PORT']}")
    seen = SimpleNamespace(site=site, greeting=compose("logs", "migrate").decode())
    seen.demos = [
        eventually(lambda slug=slug: site.leaders(slug), 120) for slug in ("crapaud", "cassino")
    ]
    seen.removal = compose.arena("league", "remove-demos")

    seen.account, seen.token = site.become_organiser(compose)
    compose.apply(f'start = "manual"\n{EXAMPLE}')
    with dialling_out(site, seen.token, "Laptop", "container-cup"):
        compose.apply(EXAMPLE)
        seen.logs = site.finished("container-cup")
    seen.standings = site.standings("container-cup")
    return seen


def test_a_new_arena_rates_its_demos_and_gives_a_link_that_makes_an_organiser(first):
    assert first.demos == [["greedy", "random"]] * 2
    assert "/organiser/" in first.greeting
    assert "Organiser" in first.account
    assert first.removal.count("removed") == 2
    assert b"--felt" in first.site.download("/static/site/base.css")


def test_the_install_line_that_the_site_shows_installs_the_command(first, tmp_path):
    page = first.site.download("/write-a-bot/").decode()
    line = re.search(r'id="install-command">(pip install [^<]+)', page)[1]
    # Its dependencies are those of tests/test_install.py, which fetches them.
    alone = ["--no-deps", "--no-compile", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", *line.split(), *alone], check=True)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    new = [tmp_path / "bin/arena", "bot", "new", tmp_path / "bot"]
    subprocess.run(new, env=environment, check=True)
    assert (tmp_path / "arena/kit/shipped/starters").is_dir()
    assert (tmp_path / "bot/bot.py").is_file()


def test_bots_in_containers_and_one_that_dials_out_finish_a_league_on_two_workers(compose, first):
    games = {row["bot"]: row["games"] for row in first.standings}
    assert games == dict.fromkeys(["Heron", "Magpie", "Greedy", "Laptop"], 48)
    said = compose("logs").decode()
    done = re.findall(r"(worker-\d) .* match (\d+): done", said)
    assert {worker for worker, match in done if int(match) in first.logs} == {
        *("worker-1", "worker-2")
    }
    assert "Traceback" not in said


def test_every_service_is_checked_and_restarted_and_none_runs_as_root(compose, first):
    for name, container in compose.containers().items():
        assert container["State"]["Health"]["Status"] == "healthy", name
        assert container["HostConfig"]["RestartPolicy"]["Name"] == "unless-stopped", name
        status = ["docker", "exec", container["Id"], "grep", "^Uid", "/proc/1/status"]
        assert "0" not in subprocess.check_output(status, text=True).split(), name
    assert compose.published() == {("site-1", "8000/tcp"), ("gateway-1", "8001/tcp")}


def test_the_manual_stars_exactly_the_settings_that_compose_takes(compose):
    # A later file hides what it overrides.
    files = ["docker-compose.yml", "compose/tls.yml", "compose/other-hosts.yml"]
    show = ["--profile", "uploads", "config", "--no-interpolate"]
    configs = [Project(*some)(*show) for some in (files[:1], files)]
    taken = re.findall(r"\$\{(ARENA_\w+)", b"".join(configs).decode())
    assert set(taken) == {name for table in range(4) for name in settings_listed(table, " *")}


def test_uploads_in_three_languages_are_rated_on_two_workers_with_their_authors_gone(
    compose, first, tmp_path
):
    site, environment = first.site, os.environ | {"ARENA_API_TOKEN": first.token}

    def upload(language):
        arena("bot", "new", tmp_path / language, "--language", language)
        to = ["--site", site.url, "--league", "uploads"]
        return arena("bot", "upload", tmp_path / language, *to, env=environment)

    compose.apply(league_file({"Random": "random"}, name="Uploads", matches_per_version=3))
    assert "takes no uploads" in refusal(upload("python"))
    compose("--profile", "uploads", *UP, "--wait-timeout", "900", "--scale", "worker=2")
    try:
        eventually(lambda: site.api("runtimes")["uploads"])
        for language in (languages := ["python", "javascript", "cpp-lines"]):
            done = upload(language)
            assert done.returncode == 0, done.stdout + done.stderr
        eventually(lambda: len(site.matches("uploads", "done")) >= 9, 180)
        eventually(lambda: {*site.leaders("uploads")} == {"Random", *languages})
        matches = site.matches("uploads", "done")
        assert {entrant["forfeits"] for each in matches for entrant in each["entrants"]} == {0}
        done = re.findall(r"(worker-\d) .* match (\d+): done", compose("logs").decode())
        ours = {each["id"] for each in matches}
        assert {worker for worker, match in done if int(match) in ours} == {"worker-1", "worker-2"}

        runner = compose.containers()["runner-1"]
        mounts = {mount["Destination"] for mount in runner["Mounts"]}
        assert mounts == {"/var/run/docker.sock", "/runtimes", "/runner", "/builds"}
        assert list(runner["NetworkSettings"]["Networks"]) == [f"{compose.name}_runner"]
        assert not any("DATABASE" in line or "BROKER" in line for line in runner["Config"]["Env"])
    finally:
        compose("--profile", "uploads", "rm", "--stop", "--force", "runner")


def test_the_command_reads_and_writes_the_hosts_folder(compose, first, tmp_path):
    run = ["run", "--rm", "-T", "--volume", f"{tmp_path}:/here", "arena", "league"]
    (tmp_path / "class.csv").write_bytes(exported("canvas"))
    links = compose(*run, "roster", "container-cup", "class.csv").decode()
    assert first.site.download(re.search(r"/join/[\w-]+/", links)[0])
    compose(*run, "export", "container-cup", "--gradebook", "canvas")
    assert (tmp_path / "container-cup/grades-canvas.csv").stat().st_uid == os.getuid()
    (tmp_path / "heron.py").write_text(TWO_LINE_BOT)
    assert b"heron" in compose(*run[:-1], "play", "cassino", "heron.py", "greedy", "--games", "2")


def test_a_bots_container_reaches_neither_postgresql_nor_redis(compose, first):
    containers = compose.containers()

    def reaches(service, name, port):
        (network,) = containers[name]["NetworkSettings"]["Networks"].values()
        dial = f": </dev/tcp/{network['IPAddress']}/{port}"
        return not compose.attempt("exec", service, "timeout", "1", "bash", "-c", dial).returncode

    for store in (("postgres-1", 5432), ("redis-1", 6379)):
        assert (reaches("scheduler", *store), reaches("heron", *store)) == (True, False)
    assert b"NOAUTH" in compose.attempt("exec", "-T", "redis", "redis-cli", "ping").stdout


@pytest.fixture(scope="module")
def second(compose, first, tmp_path_factory):
    """After `down`: behind TLS with the organiser's certificate, and with a worker elsewhere."""
    folder = tmp_path_factory.mktemp("compose")
    certificate, key = make_certificate(folder)
    compose("down", "--timeout", "3")

    port = steady_port()
    compose.files = ["docker-compose.yml", "compose/tls.yml", "compose/other-hosts.yml"]
    compose.settings |= {
        "ARENA_DOMAIN": "localhost",
        "ARENA_CERTIFICATE": "own",
        "ARENA_TLS_IP": "127.0.0.1",
        "ARENA_TLS_PORT": str(port),
    }
    store = ["sh", "-c", "cat > /certificates/own.pem"]
    both = certificate.read_bytes() + key.read_bytes()
    compose("run", "--rm", "-T", "proxy", *store, given=both)
    compose(*UP, "--scale", "worker=0")

    # The private address is this machine's loopback, which only its own network has.
    (folder / "here.yml").write_text(
        "services: {worker: {network_mode: host, networks: !reset []}}"
    )
    elsewhere = Project("compose/worker.yml", str(folder / "here.yml"))
    with ExitStack() as stack:
        stack.callback(elsewhere.remove)
        secrets = compose("exec", "-T", "site", "tar", "-cC/", "secrets", "data/secret-key")
        elsewhere("run", "--rm", "-T", "worker", "tar", "-xC/", given=secrets)
        elsewhere("up", "--detach", "--no-build")
        site = Visitor(f"https://localhost:{port}", certificate)
        site.elsewhere = elsewhere
        yield site


def test_down_then_up_keeps_everything_but_brings_back_no_demo(first, second):
    slugs = {league["slug"] for league in second.api("leagues")["items"]}
    assert slugs - {"uploads"} == {"container-cup"}
    assert second.standings("container-cup") == first.standings
    assert second.finished("container-cup") == first.logs
    second.send("/sign-in/", username="organiser", password=PASSWORD)
    assert b"Organiser" in second.download("/account/")


def test_a_bot_dials_out_through_tls_and_a_worker_elsewhere_referees_it(compose, first, second):
    assert second.api("gateway")["endpoint"] == second.url.replace("https", "grpcs")
    league = {"bots": {"Greedy": "greedy", "Random": "random"}, "format": "round-robin"}
    compose.apply(league_file(**league, start="manual"))
    with dialling_out(second, first.token, "Campus", "cup"):
        compose.apply(league_file(**league))
        assert len(second.finished("cup")) == 3
    assert "Traceback" not in compose("logs").decode()


def test_behind_tls_the_plain_ports_are_closed(compose, second):
    private = {("house-1", "8060/tcp"), ("gateway-1", "8061/tcp")}
    private |= {("postgres-1", "5432/tcp"), ("redis-1", "6379/tcp")}
    assert compose.published() - private == {("proxy-1", "8443/tcp")}


@pytest.mark.parametrize("certificate", ["automatic", "internal"])
def test_caddy_accepts_the_other_kinds_of_certificate(compose, certificate):
    settings = ["-e", "ARENA_DOMAIN=arena.example.org", "-e", f"ARENA_CERTIFICATE={certificate}"]
    settings += ["--volume", f"{ROOT}/compose/Caddyfile:/etc/caddy/Caddyfile:ro"]
    validate = ["caddy:2", "caddy", "validate", "--config", "/etc/caddy/Caddyfile"]
    command = ["docker", "run", "--rm", "--network", "none", *settings, *validate]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "Valid configuration" in done.stdout, done.stderr


def test_a_backup_goes_out_through_exec_and_comes_back_through_run(compose, second):
    backup = compose("exec", "-T", "site", "arena", "backup", "-")
    restore = ["run", "--rm", "--no-deps", "-T", "migrate", "arena", "restore", "-", "--replace"]
    assert b"the arena is running" in compose.attempt(*restore, given=backup).stderr
    compose("stop", "--timeout", "1", "site", "scheduler", "gateway")
    second.elsewhere("stop", "--timeout", "1")
    done = compose.attempt(*restore, given=backup)
    assert re.search(rb"Restored \d leagues?, 1 account", done.stderr), done.stderr


@pytest.mark.thorough
def test_stopping_everything_in_mid_match_spends_no_attempt(compose, request):
    own = Project("docker-compose.yml", ARENA_MATCH_SLOTS="4")
    for port in ("ARENA_PORT", "ARENA_GATEWAY_PORT"):
        own.settings[port] = f"127.0.0.1:{steady_port()}"
    request.addfinalizer(own.remove)

    def matches():
        query = "SELECT state, attempts FROM leagues_match"
        psql = ["psql", "--username", "arena", "--tuples-only", "--no-align", "--command", query]
        return own("exec", "-T", "postgres", *psql).decode().split()

    own(*UP)
    own.arena("league", "remove-demos")
    own.apply(
        league_file({"A": "search", "B": "search"}, format="round-robin", games_per_match=2000)
    )
    eventually(lambda: matches() == ["running|1"])
    own("stop")
    own(*UP, "postgres")
    assert matches() == ["queued|0"]


def test_one_setting_puts_plugins_into_the_image_with_their_wheels(engine):
    project = Project("docker-compose.yml", ARENA_PLUGINS="examples/scopa, examples/house-rule")
    build = json.loads(project("config", "--format", "json"))["services"]["passwords"]["build"]
    setting = f"ARENA_PLUGINS={build['args']['ARENA_PLUGINS']}"
    building = ["docker", "build", "-q", "--network", "host", "--build-arg", setting, ROOT]
    image = subprocess.check_output(building, text=True).strip()
    try:
        listing = ["docker", "run", "--rm", image, "sh", "-c", "arena games; ls /wheel"]
        listed = subprocess.check_output(listing, text=True)
    finally:
        subprocess.run(["docker", "rmi", image], capture_output=True)
    for part in ("Scopa", "Hearts Cassino", "arena_scopa-0.1.0-py3-none-any.whl"):
        assert part in listed
