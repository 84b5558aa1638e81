import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from playwright.sync_api import expect

from tests.support.browser import serious_findings
from tests.webui.status.trouble import make_trouble
from webui.leagues.members import roster

LONG_NAME = "W" * 60
BOTS = {"Heron": "greedy", LONG_NAME: "greedy", "Otter": "random"}


def play(room, league):
    """The referee needs an event loop, and this thread's is Playwright's."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(room.play, league).result()
        thread.submit(connections.close_all).result()


@pytest.mark.slow
def test_a_bracket_updates_in_place_and_the_projector_starts_to_play(room, live_server, page):
    league = room.league(BOTS, format="knockout")
    room.tick(league)
    room.tick(league)
    page.goto(f"{live_server.url}/leagues/cup/projector/")
    expect(page.locator(".tie .unknown")).to_have_count(1)
    tie = page.locator("a.tie").first
    tie.focus()
    # One change first: the page must go on asking after it.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(room.work).result()
        thread.submit(connections.close_all).result()
    expect(page.locator("a.tie")).to_contain_text(re.compile(r"Otter\s+\d"), timeout=20_000)
    play(room, league)
    expect(page.locator(".tie .through")).to_have_count(2, timeout=20_000)
    expect(tie).to_be_focused()
    screen = page.locator(".showcase-screen")
    expect(screen).to_have_attribute("data-frame", re.compile("[1-9]"), timeout=20_000)
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Play")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("width", "scheme", "language"), [(390, "dark", "fr"), (1280, "light", "en")]
)
def test_every_page_fits_the_screen_and_is_accessible(
    room, client, live_server, page, width, scheme, language
):
    league = room.league(BOTS, format="knockout")
    play(room, league)
    make_trouble(room, "Ladder")
    organiser = room.user("organiser", is_organiser=True)
    bot = league.entries.get(bot__name=LONG_NAME).bot
    bot.owners.add(organiser)
    client.force_login(organiser)
    session = {"name": "sessionid", "value": client.session.session_key, "url": live_server.url}
    language = {"name": "django_language", "value": language, "url": live_server.url}
    page.context.add_cookies([session, language])
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    tabs = ("", "matches/", "head-to-head/", "record/", "projector/", "organise/", "settings/")
    roster.import_roster(league, f"name\n{LONG_NAME}".encode())
    member = f"/leagues/cup/roster/{league.members.get().pk}/"
    match = league.matches.first().get_absolute_url()
    for path in (
        *("/", "/play/", "/games/", "/games/crapaud/", "/games/cassino-swazi/", "/write-a-bot/"),
        *("/protocol/", "/submit/", "/account/", "/account/password/", "/sign-in/", "/sign-up/"),
        *(f"/leagues/cup/{tab}" for tab in tabs),
        *("/status/", member, match, f"{match}games/1/", bot.get_absolute_url()),
    ):
        page.goto(live_server.url + path)
        expect(page.locator(".showcase-empty")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        assert serious_findings(page) == [], path


OUT_OF_SIGHT = """(parts) => parts.filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
}).map((part) => part.className)"""


@pytest.mark.parametrize("game", ["cassino", "crapaud"])
def test_a_phone_shows_the_aim_the_table_and_its_controls_with_no_scrolling(
    room, live_server, page, game
):
    league = room.league(
        {"Heron": "greedy", LONG_NAME: "greedy"}, game=game, format="round-robin", games_per_match=4
    )
    play(room, league)
    page.context.add_cookies([{"name": "django_language", "value": "fr", "url": live_server.url}])
    page.goto(f"{live_server.url}{league.matches.first().get_absolute_url()}games/2/#step-6")
    page.locator(".replay[data-frame]").wait_for()
    parts = page.locator("[rel=next], .replay-guide, .replay-felt, .replay-transport")
    expect(parts).to_have_count(4)
    for width, height in [(390, 844), (360, 640), (844, 390), (640, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        assert parts.evaluate_all(OUT_OF_SIGHT) == [], (width, height)


@pytest.mark.slow
def test_the_showcase_asks_for_one_game_however_often_play_is_pressed(room, live_server, page):
    play(room, room.league({"Heron": "greedy", "Otter": "random"}, format="round-robin"))
    page.emulate_media(reduced_motion="reduce")
    page.clock.install()
    page.goto(live_server.url)
    page.get_by_role("button", name="Play").click()
    page.evaluate("() => { window.asked = 0; window.fetch = () => new Promise(() => asked++); }")
    page.clock.run_for("03:00")
    expect(page.locator(".replay-result")).to_be_visible()
    for name in ("Pause", "Play"):
        page.get_by_role("button", name=name).click()
    assert page.evaluate("asked") == 1
