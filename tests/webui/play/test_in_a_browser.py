import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from arena.games import GAMES
from arena.games.cassino.goal import Goal
from tests.support.browser import PLAY_BY_PICKING, SKIP_TO_THE_TURN, serious_findings
from tests.support.games import in_a_browser
from webui.play import limits
from webui.play.games import VisitorsGame
from webui.play.models import Sitting

# Their later rounds offer nothing new. Swedish Kasino and Krypkasino go from round to round.
ONE_ROUND_WILL_DO = {"cassino-classic", "cassino-royal", "kasino-finnish", "kasino-norwegian"}


@pytest.fixture
def sit_down(page, live_server):
    def at(game):
        page.emulate_media(reduced_motion="reduce")
        page.goto(f"{live_server.url}/play/?game={game}")
        page.get_by_label("Against").select_option("random")
        page.get_by_role("button", name="Deal me in").click()
        page.wait_for_function(SKIP_TO_THE_TURN)
        return page.evaluate("JSON.parse(document.querySelector('.play script').textContent)")

    return at


def visitors_moves():
    game = VisitorsGame(Sitting.objects.get())
    return [str(step.move) for step in game.table.record().steps if step.seat == game.seat]


def test_a_turn_of_crapaud_is_played_by_clicks_and_then_by_keys(page, sit_down):
    sit_down("crapaud")
    assert serious_findings(page) == []
    page.locator(".replay-stock [role=button]").click()
    expect(page.get_by_role("button", name="Keep every card", exact=True)).to_be_visible()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    card = page.locator("[aria-pressed=true]").get_attribute("data-card")
    expect(page.locator(".play-offers button")).to_have_count(2)
    page.locator(f"[data-move='discard {card}']").press("Enter")
    page.wait_for_function(SKIP_TO_THE_TURN)
    assert visitors_moves() == ["take stock", f"discard {card}"]
    expect(page.get_by_role("log")).to_contain_text("from the stock and discards")


@pytest.mark.slow
def test_a_written_move_goes_to_the_referee(page, sit_down):
    move = sit_down("cassino")["offers"][-1]["move"]
    page.get_by_text("Write a move").click()
    field = page.get_by_role("textbox")
    field.fill("<i>pass</i>")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text('"<i>pass</i>" is not a Cassino move')
    field.fill(move.lower())
    field.press("Enter")
    page.wait_for_function(SKIP_TO_THE_TURN)
    assert visitors_moves() == [move]


@pytest.mark.slow
@pytest.mark.parametrize("game", list(map(in_a_browser, GAMES)))
def test_a_whole_game_is_played_by_picking_cards(page, sit_down, monkeypatch, game):
    monkeypatch.setattr(limits.GAME_REQUESTS, "most", 10_000)
    if game in ONE_ROUND_WILL_DO:
        monkeypatch.setattr(GAMES[game], "variant", replace(GAMES[game].variant, goal=Goal()))
    turn, chosen = sit_down(game), []
    while turn["offers"]:
        sound = [offer for offer in turn["offers"] if offer.get("wins", True)]
        offer = max(sound, key=lambda offer: (offer.get("wins", False), len(offer["picks"])))
        with page.expect_response("**/move/") as answer:
            assert page.evaluate(PLAY_BY_PICKING, offer) == []
        chosen.append(offer["move"])
        turn = answer.value.json()
        page.wait_for_function(SKIP_TO_THE_TURN)
    assert len(chosen) > 5
    expect(page.locator(".replay-result-names")).to_contain_text(turn["outcome"]["winners"][0])
    assert [m for m in visitors_moves() if m != "end turn"] == [
        m for m in chosen if m != "end turn"
    ]
    assert serious_findings(page) == []


@pytest.mark.slow
def test_a_double_click_plays_one_move_and_a_lost_answer_loses_nothing(page, sit_down, problems):
    sit_down("crapaud")
    button = page.locator(".play-offers button").first
    take = button.get_attribute("data-move")
    box = button.bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(page.get_by_role("button", name="Keep every card", exact=True)).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(300)
    assert visitors_moves() == [take]

    held = []
    page.route("**/move/", lambda route: held.append(route), times=1)
    page.locator("[data-move=keep]").click()
    expect(page.get_by_text("Waiting for the site")).to_be_visible()
    held[0].fetch()
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("will not be played twice")
    with page.expect_navigation():
        page.locator("[data-move=keep]").click()
    expect(page.get_by_role("log")).to_contain_text(re.compile("Round 1 is dealt.*Guest", re.S))
    assert visitors_moves() == [take, "keep"]
    assert all("Failed to load resource" in each for each in problems)
    problems.clear()

    page.get_by_role("link", name="Rules", exact=True).last.click()
    page.get_by_role("link", name="Back to your game").click()
    page.get_by_text("Explain").click()
    expect(page.get_by_text("An ace counts 1")).to_be_visible()
