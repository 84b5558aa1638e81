"""The wheel, and then Scopa's, installed in an empty environment far from the checkout."""

import json
import os
import re
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from arena.kit.files import STARTERS
from arena.kit.starters import LANGUAGES
from tests.support.arenas import RunningArena, league_file
from tests.support.bots import TWO_LINE_BOT
from tests.support.browser import PLAY_BY_PICKING, SKIP_TO_THE_TURN, serious_findings
from tests.support.programs import eventually

# All are marked, so that they run together and share the environment.
pytestmark = [pytest.mark.slow, pytest.mark.browser]

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet"]


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name in ("PYTHONPATH", "DJANGO_SETTINGS_MODULE"):
            patch.delenv(name, raising=False)
        subprocess.run([*PIP, "wheel", "--no-deps", ROOT], check=True)
        venv.create("venv", symlinks=os.name != "nt")
        # Most of the dependencies' modules are never imported, so compiling them is time lost.
        install = ["install", "--no-compile", "--constraint", ROOT / "constraints.txt"]
        subprocess.run([*PIP, "--python", "venv", *install, *folder.glob("*.whl")], check=True)
        yield folder / "venv"


@pytest.fixture(scope="module")
def arena(environment):
    return environment / ("Scripts" if os.name == "nt" else "bin") / "arena"


@pytest.fixture(scope="module")
def site(arena):
    running = RunningArena(Path("data").absolute(), (), {"ARENA_MATCH_SLOTS": "1"}, [arena])
    yield running
    assert (running.stop(), running.errors()) == (0, "")


def test_the_licence_comes_with_it(environment):
    (licence,) = environment.rglob("card_arena-*.dist-info/licenses/LICENSE")
    assert licence.read_text().startswith("MIT License")


@pytest.mark.parametrize("language", LANGUAGES)
def test_bot_new_writes_a_whole_project(arena, language):
    subprocess.run([arena, "bot", "new", language, "--language", language], check=True)
    written = {file.name for file in Path(language).rglob("*")}
    assert written >= {file.name for file in (STARTERS / language).iterdir() if file.is_file()}
    assert ("bot.proto" in written) == (language in ("javascript", "cpp"))


@pytest.mark.parametrize(("language", "word"), [("en", "Leagues"), ("fr", "Ligues")])
def test_up_serves_the_styled_site(site, language, word):
    request = Request(site.url, headers={"Accept-Language": language})
    with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
        page = response.read().decode()
    assert f">{word}<" in page
    files = {path: site.download(path) for path in re.findall(r'="(/static/[^"]+)"', page)}
    assert b"--felt" in files["/static/site/base.css"]


@pytest.mark.parametrize("slug", ["crapaud", "cassino"])
def test_up_rates_the_demos(site, slug):
    assert eventually(lambda: site.leaders(slug), 120) == ["greedy", "random"]


@pytest.fixture
def start(arena, engine):
    started = []

    def arena_up(*arguments):
        settings = {"ARENA_MATCH_SLOTS": "2", "ARENA_RUNNER_RUNTIMES": "python,javascript"}
        started.append(RunningArena(Path("club").absolute(), arguments, settings, [arena]))
        return started[-1]

    yield arena_up
    for running in started:
        assert running.process.stdout.closed or running.stop() == 0
        assert "Traceback" not in running.errors()


def test_scopa_is_played_watched_played_by_hand_and_removed(environment, arena, start, page):
    pip = [*PIP, "--python", environment]
    subprocess.run([*PIP, "wheel", "--no-deps", "-w", "games", ROOT / "examples/scopa"], check=True)
    subprocess.run([*pip, "install", *Path("games").glob("*.whl")], check=True)
    subprocess.run([arena, "bot", "new", "node", "--language", "javascript"], check=True)
    Path("two_lines.py").write_text(TWO_LINE_BOT)
    league = league_file({"Greedy": "greedy"}, game="scopa", format="round-robin")
    for name, path in [("Python", "two_lines.py"), ("JavaScript", "node")]:
        league += f'\n[[bots]]\nname = "{name}"\npath = "{path}"'
    Path("cup.toml").write_text('start = "automatic"\n' + league)
    site = start("--uploads", "--league", "cup.toml")
    eventually(lambda: site.api("leagues/cup")["state"] == "finished", 300)
    standings, matches = site.api("leagues/cup/standings"), site.matches("cup", "done")
    assert [row["games"] for row in standings["items"]] == [4, 4, 4]
    assert not any(each["forfeits"] for match in matches for each in match["entrants"])

    replay = f"/matches/{matches[0]['id']}/games/1/"
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(site.url + replay)
    faces = page.locator(".replay-hand [data-card]")
    expect(faces).to_have_count(6)
    page.locator(".replay-eyes select").select_option("1")
    expect(faces).to_have_count(3)
    page.get_by_role("button", name="Next highlight").click()
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{site.url}/play/?game=scopa")
    page.get_by_role("button", name="Deal me in").click()
    page.wait_for_function(SKIP_TO_THE_TURN)
    turn = page.evaluate("JSON.parse(document.querySelector('.play script').textContent)")
    while turn["offers"]:
        page.wait_for_function(SKIP_TO_THE_TURN)
        with page.expect_response("**/move/") as answer:
            assert page.evaluate(PLAY_BY_PICKING, turn["offers"][0]) == []
        turn = answer.value.json()
    page.wait_for_function(SKIP_TO_THE_TURN)
    expect(page.get_by_role("heading", name="The game is over")).to_be_visible()

    page.goto("about:blank")
    results = site.download("/api/v1/leagues/cup/results.csv")
    assert site.stop() == 0
    subprocess.run([*pip, "uninstall", "--yes", "arena-scopa"], check=True)
    site = start()
    assert site.api("leagues/cup/standings") == standings
    assert site.download("/api/v1/leagues/cup/results.csv") == results
    page.goto(site.url + replay)
    expect(page.get_by_text("install the plug-in arena-scopa 0.1.0")).to_be_visible()


def test_no_file_of_the_platform_names_scopa():
    sources = ["arena", "webui", "workers", "proto", "starters", "pyproject.toml", "Dockerfile"]
    found = subprocess.run(["git", "grep", "-il", "scopa", *sources], cwd=ROOT, capture_output=True)
    assert (found.returncode, found.stdout) == (1, b"")


@pytest.mark.thorough
def test_installed_from_a_git_url_it_rates_an_uploaded_bot(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    venv.create("venv", symlinks=True)
    install = ["install", "--no-compile", "--constraint", ROOT / "constraints.txt"]
    subprocess.run([*PIP, "--python", "venv", *install, f"git+{ROOT.as_uri()}"], check=True)
    Path("mine.py").write_text(TWO_LINE_BOT)
    league = league_file({"Random": "random"}, format="round-robin")
    Path("cup.toml").write_text(f'{league}\n[[bots]]\nname = "Mine"\npath = "mine.py"')
    said = subprocess.check_output(["venv/bin/arena", "league", "run", "cup.toml", "--json"])
    rows = {row["bot"]: (row["status"], row["games"]) for row in json.loads(said)["standings"]}
    assert rows == {"Mine": ("ranked", 2), "Random": ("ranked", 2)}
