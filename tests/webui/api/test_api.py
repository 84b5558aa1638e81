import hashlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from arena.match.verify import verify
from arena.wire.logfile.log import decode_log
from tests.support.bots import ScriptedBot
from webui.accounts.tokens import create_api_token
from webui.leagues.models import Bot, League

PAIR = {"Greedy": "greedy", "Random": "random"}


@pytest.fixture
def caller(room):
    def sign_in(name, **fields):
        token = create_api_token(room.user(name, **fields), "tests")
        client = Client(headers={"Authorization": f"Bearer {token}"})

        def call(method, route, body=None, status=200, **options):
            options = options or {"content_type": "application/json"}
            response = getattr(client, method)(f"/api/v1/{route}", body, **options)
            assert response.status_code == status, response.content
            return response.json()

        return call

    return sign_in


def test_every_list_is_items_and_next_and_pages_cover_it_once(room, client):
    room.play(room.league(PAIR, matches_per_version=5))
    for route, count in [("leagues", 1), ("leagues/cup/standings", 2), ("leagues/cup/matches", 5)]:
        url, items = f"/api/v1/{route}?limit=2", []
        while url:
            page = client.get(url).json()
            assert list(page) == ["items", "next"]
            items, url = items + page["items"], page["next"]
        assert items == client.get(f"/api/v1/{route}").json()["items"]
        assert len(items) == count


def test_the_fixed_keys_are_there_and_a_log_verifies(room, client):
    room.play(room.league(PAIR, games_per_match=8))
    (league,) = client.get("/api/v1/leagues").json()["items"]
    best = client.get("/api/v1/leagues/cup/standings").json()["items"][0]
    assert (league["slug"], league["game"], best["bot"], best["games"]) == (
        "cup",
        "cassino",
        "Greedy",
        16,
    )
    assert best["low"] < best["rating"] < best["high"]
    listed = client.get("/api/v1/leagues/cup/matches").json()["items"][0]
    match = client.get(f"/api/v1/matches/{listed['id']}").json()
    data = client.get(f"/api/v1/matches/{listed['id']}/log").content
    assert (match["state"], match["log_sha256"]) == ("done", hashlib.sha256(data).hexdigest())
    verify(log := decode_log(data))
    assert [game["places"] for game in match["results"]] == [
        list(r.places) for r in log.header.results
    ]


def test_a_match_that_is_not_over_has_no_log(room, client):
    room.tick(league := room.league(PAIR))
    match_id = league.matches.first().pk
    assert client.get(f"/api/v1/matches/{match_id}").json()["results"] == []
    assert client.get(f"/api/v1/matches/{match_id}/log").status_code == 404


@pytest.mark.parametrize(
    ("route", "status"),
    [
        ("leagues?limit=9999", 422),
        ("leagues?after=x", 422),
        ("leagues/cup/matches?state=%00", 422),
        ("leagues/nowhere", 404),
        ("matches/" + "9" * 30, 404),
    ],
)
def test_an_error_is_one_line_of_json(room, client, route, status):
    room.league()
    response = client.get(f"/api/v1/{route}")
    assert (response.status_code, type(response.json()["detail"])) == (status, str)


def test_a_league_is_run_from_start_to_finish_over_the_api(room, caller, serve):
    organiser, author = caller("organiser", is_organiser=True), caller("author")
    settings = {"name": "Cup", "game": "cassino", "format": "round-robin", "games_per_match": 2}
    misspelt = organiser("post", "leagues", settings | {"gracee": "1m"}, 422)
    assert 'did you mean "grace"' in misspelt["detail"]
    assert organiser("post", "leagues", settings | {"bots": [{"name": "G", "house": "greedy"}]})[
        "created"
    ]
    assert organiser("post", "leagues", organiser("get", "leagues/cup/settings"))["changes"] == []
    file = SimpleUploadedFile("roster.csv", b"name\nOne\nTwo")
    assert organiser("post", "leagues/cup/roster", {"file": file}, follow=False)["added"] == 2
    assert "/join/" in organiser("get", "leagues/cup/roster")["items"][0]["link"]

    endpoint = serve(ScriptedBot(claim_code=author("get", "account")["claim_code"])).endpoint
    bot = author("post", "bots", {"name": "Heron", "endpoint": endpoint, "leagues": ["cup"]})
    assert author("patch", f"bots/{bot['id']}", {"matches_per_day": 7})["matches_per_day"] == 7
    assert organiser("post", "leagues/cup/start")["state"] == "running"
    room.play(league := League.objects.get())

    (match,) = author("get", f"bots/{bot['id']}/matches")["items"]
    assert (
        organiser("post", f"matches/{match['id']}/replay", {"reason": "Asked"})["state"] == "queued"
    )
    organiser("post", "leagues/cup/disqualify", {"bot_id": bot["id"], "reason": "Cheated"})
    room.play(league)
    assert [row["status"] for row in author("get", "leagues/cup/standings")["items"]] == [
        *("ranked", "disqualified")
    ]
    assert [each["reason"] for each in author("get", "leagues/cup/record")["items"]] == [
        *("Cheated", "Asked", "")
    ]


def test_a_change_that_is_refused_is_not_half_applied(room, caller, serve):
    room.league(PAIR)
    author = caller("author")
    code = author("get", "account")["claim_code"]
    old, new = (serve(ScriptedBot(claim_code=code)).endpoint for _ in range(2))
    bot = author("post", "bots", {"name": "Heron", "endpoint": old, "leagues": ["cup"]})
    author("patch", f"bots/{bot['id']}", {"endpoint": new, "matches_per_day": 0}, 422)
    assert Bot.objects.get(name="Heron").endpoint == old
