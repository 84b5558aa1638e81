"""A replay, play by hand and an upload, in Firefox and in WebKit, which is Safari's engine."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.arenas import RunningArena, league_file
from tests.support.bots import TWO_LINE_BOT
from tests.support.programs import eventually, require

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

PASSING = (ElementClickInterceptedException, StaleElementReferenceException)
OVERFLOW = "return document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def site(engine, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browsers")
    arguments = ["--uploads"]
    for game in ("cassino", "crapaud"):
        bots = {"Greedy": "greedy", "Random": "random"}
        (folder / game).write_text(league_file(bots, name=game, game=game, matches_per_version=1))
        arguments += ["--league", folder / game]
    running = RunningArena(folder / "data", arguments, {"ARENA_RUNNER_RUNTIMES": "python"})
    yield running
    assert running.stop() == 0
    assert "Traceback" not in running.errors()


@pytest.fixture(scope="module")
def screen():
    """WebKit has no mode without a window."""
    command = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield {"DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr", "firefox")
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(require("geckodriver"), env=environment)
    return webdriver.Firefox(options, service)


def webkit(environment):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = require(
        "MiniBrowser", also_in=Path("/usr/lib").glob("*/webkit2gtk-*")
    )
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(require("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service)


class Window:
    def __init__(self, driver, site):
        self.driver, self._site = driver, site
        self._wait = WebDriverWait(driver, 30, 0.1, PASSING)

    def open(self, path):
        self.driver.get(self._site.url + path)

    def until(self, condition):
        return self._wait.until(lambda _: condition())

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def shown(self, selector, text=""):
        def found():
            fitting = (each for each in self.all(selector) if text in each.text)
            return next((each for each in fitting if each.is_displayed()), None)

        return self.until(found)

    def click(self, selector):
        """Once nothing covers it, as a card that is being dealt may."""
        self.until(lambda: self.shown(selector).click() is None)

    def press(self, key):
        ActionChains(self.driver).send_keys(key).perform()

    def look(self, name):
        assert self.driver.execute_script(OVERFLOW) <= 0
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(f"{folder}/{self.driver.name}-{name}.png")


@pytest.fixture(scope="module", params=[firefox, webkit])
def window(request, site, screen):
    with request.param(os.environ | screen) as driver:
        driver.set_window_size(1280, 950)
        yield Window(driver, site)


@pytest.mark.parametrize("game", ["cassino", "crapaud"])
def test_a_replay_steps_plays_hides_a_hand_and_ends_with_its_winner(window, site, game):
    match = site.api(f"matches/{eventually(lambda: site.matches(game, 'done'))[-1]['id']}")
    window.open(f"/matches/{match['id']}/games/1/")
    replay = window.shown(".replay[data-frame]")

    def frame():
        return int(replay.get_attribute("data-frame"))

    window.shown("[data-action=next]").click()
    stepped = window.until(frame)
    window.shown("[data-action=toggle]").click()
    window.until(lambda: frame() > stepped + 1)
    window.look(f"replay-{game}")
    window.shown("[data-action=first]").click()

    def faces():
        return len(window.all(".replay-hand [data-card]"))

    window.until(lambda: frame() == 0)
    dealt = faces()
    Select(window.shown(".replay-eyes select")).select_by_value("1")
    window.until(lambda: faces() == dealt / 2 > 0)
    window.until(lambda: "seat=1" in window.driver.current_url)
    window.driver.refresh()
    window.until(lambda: faces() == dealt / 2)
    window.press(Keys.END)
    result = match["results"][0]
    winner = match["entrants"][result["entrants"][result["places"].index(1)]]["bot"]
    assert window.shown(".replay-result", winner)


def test_a_game_of_cassino_is_played_to_its_end_by_picking_cards(window):
    window.open("/play/?game=cassino")
    window.shown("main button", "Deal me in").click()
    turns = 0
    while True:
        state = window.shown(".play[data-step], .play-over, .play-wait button")
        if state.tag_name == "button":
            # The turn may come by itself first, and hide the button.
            window.driver.execute_script("document.querySelector('.play-wait button')?.click()")
        elif window.all(".play-over"):
            break
        else:
            step = state.get_attribute("data-step")
            window.click(".replay-hand [data-pick]")
            card = window.shown(".replay-hand [aria-pressed=true]").get_attribute("data-card")
            if (turns := turns + 1) == 5:
                window.look("by-hand")
            offer = window.shown(".play-offers button")
            assert card in offer.get_attribute("data-move")
            offer.click()
            window.until(lambda step=step: not window.all(f".play[data-step='{step}']"))
    assert turns == 24


def test_an_uploaded_file_is_built_and_rated(window, site, tmp_path):
    name = re.sub(r"\W", "", window.driver.name)
    (tmp_path / f"{name}.py").write_text(TWO_LINE_BOT)
    window.open("/sign-up/")
    window.shown("[name=username]").send_keys(name)
    for field in window.all("[type=password]"):
        field.send_keys("a long password")
    window.press(Keys.ENTER)
    window.shown("a", "Upload a bot").click()
    window.shown(".drop-zone")
    window.all("[name=file]")[0].send_keys(str(tmp_path / f"{name}.py"))
    window.shown("output", f"{name}.py")
    window.look("upload")
    window.shown("main button", "Upload it").click()
    window.shown("#live", "It is ready")
    window.open("/leagues/cassino/")
    assert window.shown(".leaderboard tr", name)
