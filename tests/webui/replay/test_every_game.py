import pytest
from playwright.sync_api import expect

from arena.games import GAMES
from arena.match.replay import positions
from tests.support.browser import serious_findings
from tests.support.games import in_a_browser
from tests.webui.replay.logs import played
from webui.replay.outcome import winners_of

pytestmark = pytest.mark.slow

TABLES = [
    in_a_browser(game.id, seating, id=f"{game.id}-{seating.seats}")
    for game in GAMES.values()
    for seating in (game.seatings[0], max(game.seatings, key=lambda seating: seating.seats))
]
# Drawing every frame of a long game takes half a minute, so it goes in strides.
STEP_TO_THE_END = """() => {
    const { dataset } = document.querySelector(".replay");
    const next = document.querySelector("[data-action=next]");
    const timeline = document.querySelector(".replay-timeline input");
    while (dataset.frame !== dataset.lastFrame) {
        timeline.valueAsNumber += Math.floor(dataset.lastFrame / 15);
        timeline.dispatchEvent(new Event("input"));
        next.click();
    }
}"""


@pytest.mark.parametrize(("game", "seating"), TABLES)
def test_a_game_is_replayed_at_its_smallest_and_largest_table(page, watching, game, seating):
    log = played(game, seating.seats, teams=seating.teams)
    assert positions(log, 1)[-1].to_play is None
    page.emulate_media(reduced_motion="reduce")
    page.goto(watching(log)[0] + "#step-12")
    page.locator(".replay-eyes select").select_option("0")
    expect(page.locator(".replay-seat")).to_have_count(seating.seats)
    assert serious_findings(page) == []
    page.locator(".replay-eyes select").select_option("")
    page.evaluate(STEP_TO_THE_END)
    (result,) = log.header.results
    names = log.header.names_by_seat(result)
    expect(page.locator(".replay-result-names bdi")).to_have_text(
        [names[side] for side in winners_of(result)]
    )
