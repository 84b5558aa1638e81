import pytest
from playwright.sync_api import expect

from arena.match.replay import questions
from tests.webui.replay.logs import at_random, played

pytestmark = pytest.mark.slow


def test_a_cassino_seat_is_shown_the_hand_and_moves_that_it_was_sent_and_no_other_hand(
    page, watching
):
    log = played("cassino", 4, teams=True, strategy=at_random)
    page.goto(watching(log)[0])
    page.locator(".replay-eyes select").select_option("1")
    asked = [question for question in questions(log, 1) if question.view.seat == 1]
    for question in asked[:6]:
        page.locator(".replay-idle button").click()
        expect(page.locator(".replay-legal li")).to_have_text([*map(str, question.legal.moves)])
        shown = page.locator(".replay-seat .replay-hand [data-card]")
        assert shown.evaluate_all("a => a.map(c => c.dataset.card)") == [
            *map(str, question.view.hand)
        ]
        page.get_by_role("button", name="Next move", exact=True).click()
