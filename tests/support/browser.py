"""A Chromium page that fails its test on any console error, any breach of the content security
policy, or any request to another host."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.support.programs import require

# A pattern is matched by the browser's driver, so no other request waits for Python.
ELSEWHERE = re.compile(r"^(?!https?://(127\.0\.0\.1|localhost)(:\d+)?/)")
# The shell has no window to draw, and with no graphics card Chromium would emulate one. Together
# that is nearly half of a test's work.
CHROMIUM = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUICKLY = ["--disable-gpu", "--disable-software-rasterizer"]
REPORT_BREACHES = """
document.addEventListener("securitypolicyviolation", (breach) =>
    console.error(`${breach.effectiveDirective} refused ${breach.blockedURI}`));
"""
# Gives the cards that it could not find. A click from Playwright costs more than the move does,
# so the long games click from within the page.
PLAY_BY_PICKING = """(offer) => {
    const wanted = [...offer.picks];
    const places = [...document.querySelectorAll("[data-pick]")];
    for (const [place, names] of places.map((each) => [each, each.dataset.pick.split(" ")])) {
        if (!names.every((name) => wanted.includes(name))) continue;
        names.forEach((name) => wanted.splice(wanted.indexOf(name), 1));
        place.click();
    }
    if (!offer.atOnce) document.querySelector(`[data-move="${offer.move}"]`).click();
    return wanted;
}"""
SKIP_TO_THE_TURN = """() => {
    document.querySelector(".play-wait:not([hidden]) button")?.click();
    return document.querySelector(".play[data-step], .play-over");
}"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


# Playwright runs an event loop in this thread, which asyncio.run and Django's ORM both refuse to
# share, so it lasts no longer than one module.
@pytest.fixture(scope="module")
def browser():
    chromium = require(*CHROMIUM)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        launched = playwright.chromium.launch(executable_path=chromium, args=QUICKLY)
        yield launched
        launched.close()


@pytest.fixture
def problems():
    return []


@pytest.fixture
def page(browser, problems):
    def refuse(route):
        problems.append(f"request to {route.request.url}")
        route.abort()

    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.route(ELSEWHERE, refuse)
    context.add_init_script(REPORT_BREACHES)
    opened = context.new_page()
    opened.on("console", lambda line: line.type == "error" and problems.append(line.text))
    opened.on("pageerror", lambda error: problems.append(str(error)))
    yield opened
    context.close()
    assert problems == []


def serious_findings(page):
    """What axe-core holds against the page as it stands."""
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], node["target"], node["failureSummary"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
