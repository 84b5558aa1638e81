"""A review on the site, and an owner's own games."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from arena import review
from arena.match.record import Note
from arena.match.seed import Seed
from arena.sdk.learn import read_rows
from tests.support.programs import arena
from webui.accounts.tokens import create_api_token
from webui.guards.limits import REVIEWS
from webui.leagues.matches import reviews
from webui.leagues.models import League, Match, Notebook, Review
from workers.reviews import review_all
from workers.stopping import stopping


@pytest.fixture
def played(room, client, monkeypatch):
    """A match in which Ann's bot always trailed. Its review is hasty, and reports any loss."""
    for name, value in {
        "FEWEST_VERDICTS": 4,
        "FIRST_LOOK": 2,
        "SECOND_LOOK": 8,
        "VERDICT": 40,
        "CLEAR": 0,
    }.items():
        monkeypatch.setattr(review, name, value)
    monkeypatch.setattr(Seed, "fresh", lambda: Seed.from_text("trailing"))
    league = room.league({"Greedy": "greedy"}, matches_per_version=1)
    bot = room.enter(ann := room.user("ann"), "Heron", league, label="one")
    room.play(league)
    client.force_login(ann)
    match = league.matches.get()
    match.bot, match.ann = bot, ann
    return match


def test_reviews_are_limited(played, client):
    for _ in range(REVIEWS.most):
        REVIEWS.count(played.ann.pk)
    assert "too many reviews" in client.post(f"/matches/{played.pk}/review/", follow=True).text
    assert not Review.objects.exists()


def test_a_review_gives_way_to_a_tournament_and_is_handed_back_on_stopping(played, monkeypatch):
    reviews.ask_for_review(played.ann, played)
    Match.objects.update(state=Match.State.RUNNING)
    assert not reviews.must_give_way()
    League.objects.update(format=League.Format.SWISS)
    monkeypatch.setattr(stopping, "wait", lambda seconds: stopping.set() or True)
    try:
        review_all()
    finally:
        stopping.clear()
    assert list(Review.objects.values_list("state", "attempts", "percent")) == [("waiting", 0, 0)]


def test_one_whose_workers_keep_dying_fails_and_can_be_asked_for_again(played):
    reviews.ask_for_review(played.ann, played)
    for _ in range(reviews.MAX_ATTEMPTS):
        assert reviews.claim_review()
        assert reviews.claim_review() is None
        Review.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
    assert (reviews.claim_review(), Review.objects.get().state) == (None, "failed")
    reviews.ask_for_review(played.ann, played)
    assert Review.objects.get().state == "waiting"


def test_an_owner_fetches_a_bots_games_by_version_and_opponent(
    played, live_server, tmp_path, monkeypatch, client
):
    Notebook.objects.create(
        participation=played.participations.get(bot=played.bot),
        notes=Notebook.without_repeats([Note(n, 1, "boom", is_error=True) for n in (1, 2)]),
        output="printed",
    )
    monkeypatch.setenv("ARENA_API_TOKEN", create_api_token(played.ann, "test"))
    fetch = ["bot", "logs", "heron", "--site", live_server.url, "--out", tmp_path]
    assert "Fetched 1 match" in arena(*fetch, "--version", 1, "--opponent", "greedy").stdout
    notes = json.loads((tmp_path / f"match-{played.pk}-notes.json").read_text())
    assert [note["text"] for note in notes] == ["boom", "boom"]
    assert (tmp_path / f"match-{played.pk}-output.txt").read_text() == "printed"
    result = next(row.result for row in read_rows(tmp_path) if row.result.bot == "Heron")
    assert (result.version, result.opponents, len(result)) == ("one", ("Greedy",), 5)
    assert result.version_id == played.bot.version_id

    route = f"/api/v1/bots/{played.bot.pk}/logs.zip"
    assert "its latest is 1" in client.get(f"{route}?version=2").text
    assert 'did you mean \\"Greedy' in client.get(f"{route}?opponent=gredy").text


@pytest.mark.slow
@pytest.mark.browser
def test_an_owner_asks_once_and_alone_sees_the_mistakes(played, client, room, request, live_server):
    address = played.get_absolute_url()
    for _ in "12":
        assert "waiting for its turn" in client.post(f"{address}review/", follow=True).text
    review_all()
    [found] = Review.objects.all()
    worst = found.mistakes[0]
    assert (found.state, found.games, found.attempts) == ("done", 2, 1)

    # Not before, since the referee cannot share a thread with Playwright.
    page = request.getfixturevalue("page")
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.session.session_key, "url": live_server.url}]
    )
    page.goto(live_server.url + address)
    page.locator(".mistakes a").first.click()
    assert worst["better"] in page.locator(".replay-mistake").inner_text()
    assert page.locator(".replay-mark-mistake").count() >= 1

    client.force_login(room.user("olga", is_organiser=True))
    assert 'class="mistakes"' not in client.get(address).text
    assert '"mistakes":[]' in client.get(f"{address}games/{worst['game']}/").text
