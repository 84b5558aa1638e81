"""Uploaded bots on a real arena, with a real runner and engine."""

import json
import os
import re
import zipfile
from io import BytesIO

import pytest
from playwright.sync_api import expect

from arena.folders.packing import pack_path
from tests.support.arenas import RunningArena, league_file
from tests.support.browser import serious_findings
from tests.support.programs import arena, eventually, refusal
from tests.support.uploads import BOT

PATIENCE = {"timeout": 120_000}
SMALL = {"RUNTIMES": "python", "MEMORY_MB": "128", "PROCESSES": "64", "OUTPUT_MB": "1"}
SMALL = {f"ARENA_RUNNER_{name}": value for name, value in SMALL.items()}

AFTER_ITS_TRIAL = """
import os, time
def decide(decision):
    if decision.step > 6:
        {}
    return decision.moves[0]
"""
MISBEHAVING = {
    "Glutton": ("[bytearray(b'x' * 2**20) for _ in range(10**4)]", "128 MB of memory"),
    "Chatterer": ("while True: print('x' * 10**5, flush=True)", "1 MB of output"),
    "Spinner": ("while True: pass", "time"),
}


def test_with_no_engine_the_flag_gives_one_line_and_leaves_no_folder(tmp_path):
    environment = os.environ | {"DOCKER_HOST": f"unix://{tmp_path}/no-engine"}
    done = arena("up", "--uploads", "--port", "0", "--data", tmp_path / "data", env=environment)
    assert "install and start Docker" in refusal(done)
    assert not (tmp_path / "data").exists()


@pytest.mark.slow
def test_a_league_file_plays_a_folder_of_bots_and_each_that_misbehaves_fails_alone(
    engine, tmp_path
):
    bots = {name: AFTER_ITS_TRIAL.format(line) for name, (line, _) in MISBEHAVING.items()}
    bots |= {"Healthy": BOT, "Broken": "def decide(:"}
    league = league_file({"Reference": "random"}, format="gauntlet", bank="1s", move_time="50ms")
    for name, text in bots.items():
        (tmp_path / f"{name}.py").write_text(text)
        league += f'\n[[bots]]\nname = "{name}"\npath = "{name}.py"'
    (tmp_path / "cup.toml").write_text(league)
    data = ["--data", tmp_path / "data"]
    done = arena("league", "run", tmp_path / "cup.toml", "--json", *data, env=os.environ | SMALL)
    assert done.returncode == 0, done.stderr
    assert re.search(r"Broken \(Broken.py\): .*\n.*SyntaxError", done.stderr)
    statuses = {row["bot"]: row["status"] for row in json.loads(done.stdout)["standings"]}
    assert (statuses["Healthy"], statuses["Broken"]) == ("ranked", "never played")

    arena("league", "export", "cup", "--out", tmp_path, *data)
    with zipfile.ZipFile(tmp_path / "logs.zip") as logs:
        shown = [arena("show", logs.extract(name, tmp_path)).stdout for name in logs.namelist()]
    for name, (_, limit) in MISBEHAVING.items():
        [text] = [each for each in shown if name in each]
        assert re.search(f"{name}.*{limit}", text), text
    assert not any(re.search("(Healthy|Reference) forfeit", text) for text in shown)
    assert arena("league", "audit", "cup", *data).returncode == 0


@pytest.fixture
def site(engine, tmp_path):
    league = league_file({"Greedy": "greedy"}, matches_per_version=1)
    (tmp_path / "cup.toml").write_text(league)
    arguments = ["--uploads", "--league", tmp_path / "cup.toml"]
    running = RunningArena(tmp_path / "data", arguments, SMALL | {"ARENA_MATCH_SLOTS": "2"})
    yield running
    assert running.stop() == 0
    assert "Traceback" not in running.errors()


def drop(page, path):
    """As from the file manager, which Playwright itself cannot do."""
    browser = page.context.new_cdp_session(page)
    dragged = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": dragged})


@pytest.mark.slow
def test_an_author_drops_a_folder_breaks_it_mends_it_and_goes_back(site, page, tmp_path):
    folder = tmp_path / "Heron"
    for name in ("data/weights.txt", ".venv/big"):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text("0")
    (folder / "bot.py").write_text('print("<b>", open("data/weights.txt").read())\n' + BOT)
    first = pack_path(folder, 1)
    page.goto(f"{site.url}/sign-up/")
    for field, text in [("username", "ann"), *((f"password{n}", "a long password") for n in "12")]:
        page.fill(f"[name={field}]", text)
    with page.expect_navigation():
        page.keyboard.press("Enter")

    page.goto(f"{site.url}/submit/")
    page.get_by_role("link", name="Upload a bot").click()
    expect(page.get_by_text("Choose a folder")).to_be_visible()
    drop(page, folder)
    expect(page.locator("output")).to_have_text("Heron · Files: 2")
    assert serious_findings(page) == []
    page.get_by_role("button", name="Upload it").dblclick()
    expect(page.locator("#live")).to_contain_text("It is ready", **PATIENCE)
    expect(page.locator("#live")).to_contain_text(first.sha256)
    first_page = page.url
    code = page.request.get(site.url + page.get_by_text("Download the code").get_attribute("href"))
    assert zipfile.ZipFile(BytesIO(code.body())).namelist() == ["bot.py", "data/weights.txt"]

    [match, *_] = eventually(lambda: site.matches("cup", "done"))
    page.goto(f"{site.url}/matches/{match['id']}/")
    page.get_by_text("What Heron printed").click()
    expect(page.locator(".output")).to_have_text("<b> 0")
    assert b"printed" not in site.download(f"/matches/{match['id']}/")

    (folder / "bot.py").write_text("def decide(decision):\n    return best(decision)")
    page.goto(first_page)
    page.set_input_files("[webkitdirectory]", folder)
    page.get_by_role("button", name="Upload a new version").click()
    expect(page.locator(".output")).to_contain_text("NameError: name 'best'", **PATIENCE)
    expect(page.locator("#live")).to_contain_text("Version 1 plays on.")
    assert serious_findings(page) == []

    page.goto(f"{site.url}/account/")
    page.fill("form [name=name]", "laptop")
    page.keyboard.press("Enter")
    environment = os.environ | {"ARENA_API_TOKEN": page.locator("#token").inner_text()}
    upload = ["bot", "upload", folder, "--site", site.url, "--json"]
    failed = arena(*upload, env=environment)
    assert (failed.returncode, json.loads(failed.stdout)["version"]) == (1, 2)
    (folder / "bot.py").write_text(BOT)
    mended = arena(*upload, env=environment)
    assert (mended.returncode, json.loads(mended.stdout)) == (
        0,
        {"bot_id": 2, "version": 3, "sha256": pack_path(folder, 1).sha256}
        | {"state": "ready", "output": ""},
    )

    page.goto(first_page)
    page.get_by_role("button", name="Go back to this version").click()
    expect(page.locator(".facts")).to_contain_text("Uploaded · Version 1")
