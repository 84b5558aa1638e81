"""The wheel, installed in an empty environment far from the checkout."""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from arena.kit.files import STARTERS
from arena.kit.starters import LANGUAGES
from tests.support.arenas import RunningArena
from tests.support.programs import eventually

pytestmark = pytest.mark.slow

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
