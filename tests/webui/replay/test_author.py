from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from playwright.sync_api import expect

from arena.wire.codec.decision_file import decode_decision_file
from tests.support.bots import first_moves
from tests.webui.replay.logs import played


def talks_then_fails(request, context):
    answers = first_moves(request)
    for answer, decision in zip(answers, request.decisions, strict=True):
        answer.note = f"<b>thought {answer.step}</b>"
        if decision.view.crapaud.must_discard:
            answer.error = "ZeroDivisionError"
    return answers


@pytest.fixture
def heron(transactional_db, room):
    # In a thread of its own: the referee cannot share one with Playwright's event loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(enter_and_play, room).result()


def enter_and_play(room):
    league = room.league({"Greedy": "greedy"}, game="crapaud", matches_per_version=1)
    bot = room.enter(room.user("owner"), "Heron", league)
    bot.script.answer = talks_then_fails
    room.play(league)
    bot.match, bot.last_call = league.matches.get(), bot.script.requests[-1]
    bot.game_url = f"{bot.match.get_absolute_url()}games/{bot.last_call.decisions[0].game_number}/"
    connection.close()
    return bot


@pytest.mark.slow
def test_an_owner_sees_notes_under_their_moves_and_downloads_the_fatal_decision(
    live_server, client, page, heron
):
    sent = heron.last_call.decisions[0]
    client.force_login(heron.owners.get())
    cookies = [
        {"name": k, "value": v.value, "url": live_server.url} for k, v in client.cookies.items()
    ]
    page.context.add_cookies(cookies)
    page.goto(f"{live_server.url}{heron.game_url}#step-{sent.step}")
    rows = page.locator(".replay-moves li:has(.replay-note)")
    expect(rows.first.locator(".replay-note")).to_have_text([f"<b>thought {sent.step - 1}</b>"])
    expect(rows.last.locator(".replay-turn-fault ~ .replay-note")).to_have_text(
        [f"<b>thought {sent.step}</b>", "ZeroDivisionError"]
    )
    page.locator(".replay-eyes select").select_option(str(sent.seat))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this decision").click()
    (given,) = decode_decision_file(download.value.path().read_bytes()).decisions
    assert given.SerializeToString() == sent.SerializeToString()
    assert client.get(f"{heron.game_url}decisions/{sent.step + 1}/").status_code == 404


@pytest.mark.slow
def test_watch_offers_the_decision_that_is_shown(page, watching):
    page.goto(watching(played("cassino", games=2))[0] + "?game=2#step-2")
    page.locator(".replay-eyes select").select_option("0")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this decision").click()
    assert download.value.suggested_filename == "game-2-step-3.decision"
