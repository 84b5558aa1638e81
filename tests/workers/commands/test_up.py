"""`arena up`, as its organiser and a new author meet it."""

import os
import re
import signal
import socket

import pytest
from playwright.sync_api import expect

from tests.support.arenas import league_file
from tests.support.bots import TWO_LINE_BOT
from tests.support.marks import thorough
from tests.support.programs import arena, eventually, is_running, refusal

PAIR = {"greedy": "greedy", "random": "random"}


def sign_up(page, name):
    page.fill("[name=username]", name)
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", "a long password")
    page.locator("main form button").click()


@pytest.mark.slow
def test_a_first_start_rates_both_demo_ladders_and_a_restart_loses_nothing(start_arena, tmp_path):
    first = start_arena()
    assert re.search(rf"{first.url}/organiser/\w+/", first.greeting)
    assert arena("invite", "--data", first.data).stdout.startswith(f"{first.url}/organiser/")
    for slug in ("crapaud", "cassino"):
        assert eventually(lambda slug=slug: first.leaders(slug)) == ["greedy", "random"]
    match_id = first.matches("cassino", "done")[0]["id"]
    log = first.download(f"/api/v1/matches/{match_id}/log")
    children = first.descendants()
    assert first.stop() == 0
    assert not any(map(is_running, children))
    assert first.errors() == ""

    (tmp_path / "match.arenalog").write_bytes(log)
    assert arena("verify", tmp_path / "match.arenalog").returncode == 0
    second = start_arena()
    assert second.download(f"/api/v1/matches/{match_id}/log") == log
    assert len(second.api("leagues")["items"]) == 2
    done = len(second.matches("crapaud", "done"))
    eventually(lambda: len(second.matches("crapaud", "done")) > done)


@pytest.mark.slow
@pytest.mark.parametrize("stop", [thorough("SIGINT"), "SIGKILL"])
def test_a_child_that_dies_is_restarted_and_none_outlives_the_arena(start_arena, stop):
    running = start_arena(league=league_file(PAIR, matches_per_version=1))
    assert [league["slug"] for league in running.api("leagues")["items"]] == ["cup"]

    def those(name):
        return [pid for pid, command in running.descendants().items() if command.endswith(name)]

    (scheduler,) = those("scheduler")
    os.kill(scheduler, signal.SIGKILL)
    eventually(lambda: set(those("scheduler")) - {scheduler})
    # The worker itself, its two slots, and the one for refits.
    eventually(lambda: len(those("worker")) == 4)
    _, *slots = those("worker")
    for slot in slots:
        os.kill(slot, signal.SIGKILL)
    eventually(lambda: len(set(those("worker")) - set(slots)) == 4)
    running.wait_for("cup", "idle")
    children = running.descendants()
    running.process.send_signal(signal.Signals[stop])
    eventually(lambda: not any(map(is_running, children)))


@pytest.mark.slow
def test_a_second_arena_on_a_folder_is_refused_until_the_first_has_ended(start_arena, tmp_path):
    first = start_arena(league=league_file(PAIR, matches_per_version=1))
    (other := tmp_path / "other.toml").write_text(league_file(PAIR, name="Other"))
    for port in (0, first.url.rpartition(":")[2]):
        line = refusal(arena("up", "--port", port, "--data", first.data, "--league", other))
        assert f"(process {first.process.pid}, at {first.url})" in line
    assert [league["slug"] for league in first.api("leagues")["items"]] == ["cup"]
    assert arena("invite", "--data", first.data).stdout.startswith(first.url)
    first.process.kill()
    first.process.wait()
    second = start_arena()
    assert arena("invite", "--data", first.data).stdout.startswith(second.url)


def test_a_busy_port_gets_a_clear_error_and_leaves_nothing_behind(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        line = refusal(arena("up", "--port", port, cwd=tmp_path))
    assert f"port {port} is busy" in line
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("ARENA_ALLOW_NETWORKS", "campus"),
        ("ARENA_MATCH_SLOTS", "many"),
        ("ARENA_DATABASE_URL", "mysql://user:hunter2@host/arena"),
        ("ARENA_DATABASE_URL", "postgres://user:hunter2@{dead}/arena"),
    ],
)
@pytest.mark.slow
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, dead_bot, variable, value):
    environment = os.environ | {variable: value.format(dead=dead_bot.endpoint)}
    line = refusal(arena("up", "--port", 0, cwd=tmp_path, env=environment))
    assert variable in line
    assert "hunter2" not in line


@pytest.mark.slow
def test_an_author_signs_up_submits_a_bot_sees_it_ranked_and_watches_a_game(
    start_arena, serve_file, page
):
    running = start_arena(league=league_file(PAIR, games_per_match=4, matches_per_version=3))
    page.set_default_timeout(60_000)
    page.goto(running.url)
    page.get_by_role("link", name="Sign up").click()
    sign_up(page, "author")
    claim = re.search(r"--claim (\w+)", page.locator("#serve-command").text_content())[1]
    _, endpoint = serve_file(TWO_LINE_BOT, "--claim", claim)
    page.get_by_label("Name").fill("Two lines")
    page.get_by_label("Endpoint").fill(endpoint)
    page.get_by_role("button", name="Check and enter").click()

    page.get_by_role("link", name="Cup").first.click()
    line = page.locator(".leaderboard tr", has_text="Two lines")
    expect(line.locator(".rank")).to_have_text(re.compile(r"[123]"), timeout=60_000)
    running.wait_for("cup", "idle")
    line.get_by_role("link", name="Two lines").click()
    page.locator("a[href^='/matches/']").first.click()
    page.get_by_role("link", name=re.compile(r"Game 1\b")).first.click()

    replay = page.locator(".replay[data-frame]")
    expect(replay).to_contain_text("Two lines")
    expect(page.locator(".replay-result")).to_be_hidden()
    while replay.get_attribute("data-frame") != replay.get_attribute("data-last-frame"):
        page.get_by_role("button", name="Next move", exact=True).click()
    match = running.api(f"matches/{re.search(r'matches/([0-9]+)', page.url)[1]}")
    result = match["results"][0]
    winner = match["entrants"][result["entrants"][result["places"].index(1)]]["bot"]
    expect(page.locator(".replay-result")).to_contain_text(winner)

    page.goto(f"{running.url}/api/v1/docs")
    expect(page.get_by_text("/api/v1/leagues/{slug}/standings").first).to_be_visible()
    page.context.clear_cookies()
    page.goto(re.search(r"http\S+/organiser/\S+", running.greeting)[0])
    sign_up(page, "organiser")
    expect(page.get_by_role("link", name="New league")).to_be_visible()
    assert running.errors() == ""
