import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections
from django.test import Client
from django.utils import timezone

from arena.errors import InputError
from tests.support.bots import ScriptedBot
from webui.accounts.models import User
from webui.accounts.tokens import create_api_token, invite_organiser
from webui.guards import limits
from webui.guards.meters import ConcurrencyLimit, Rate, TooFastError
from webui.guards.models import Tally
from webui.guards.visitors import address_of
from webui.leagues.bots import owning
from webui.leagues.bots.entering import submit_bot
from webui.leagues.matches import challenges
from webui.leagues.models import Match

PASSWORD = "a long password"


@pytest.fixture
def allow(monkeypatch):
    return lambda limit, most: monkeypatch.setattr(limit, "most", most)


def sign_up(name, path="/sign-up/", **options):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return Client().post(path, fields, **options)


def program_of(user):
    return Client(headers={"Authorization": f"Bearer {create_api_token(user, 'tests')}"})


def test_a_rate_says_how_long_to_wait_and_then_starts_afresh(db, django_assert_num_queries):
    rate = Rate("tests", 2, timedelta(minutes=10), "too much")
    for who in ("ann", "ann", "bob"):
        rate.count(who)
    with django_assert_num_queries(1), pytest.raises(TooFastError, match="again in 10 minutes"):
        rate.count("ann")
    Tally.objects.update(until=timezone.now())
    rate.count("ann")
    assert [tally.count for tally in Tally.objects.all()] == [1]


def test_threads_that_race_for_a_rate_get_exactly_its_share(transactional_db):
    rate, ready = Rate("tests", 5, timedelta(hours=1), "too much"), threading.Barrier(8)

    def is_let_in(_):
        ready.wait(60)
        try:
            rate.count("ann")
        except TooFastError:
            return False
        finally:
            connections.close_all()
        return True

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(is_let_in, range(8))) == 5


def test_places_are_shared_out_and_are_given_back_after_a_failure():
    places = ConcurrencyLimit(most=2, each=1, cause="busy")
    with places.taken_by("ann"):
        with pytest.raises(TooFastError), places.taken_by("ann"):
            pass
        with places.taken_by("bob"), pytest.raises(TooFastError), places.taken_by("eve"):
            pass
    with pytest.raises(KeyError), places.taken_by("ann"):
        raise KeyError
    with places.taken_by("ann"), places.taken_by("eve"):
        pass


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "10.0.0.1"),
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "198.51.100.9, 192.0.2.1", "192.0.2.1"),
        (2, "198.51.100.9, 192.0.2.1,10.0.0.2", "192.0.2.1"),
        (2, "192.0.2.1", "10.0.0.1"),
        (1, "", "10.0.0.1"),
        (1, "unknown", "10.0.0.1"),
        (1, "2001:db8:0:1:2:3:4:5", "2001:db8:0:1::"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_only_what_our_own_proxies_wrote_is_believed(rf, settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    request = rf.get("/", REMOTE_ADDR="10.0.0.1", headers={"X-Forwarded-For": forwarded})
    assert address_of(request) == address


def test_behind_a_proxy_a_guesser_does_not_lock_the_owner_out(room, settings):
    settings.PROXIES, settings.AXES_FAILURE_LIMIT = 1, 1
    room.user("ann")

    def sign_in(password, address):
        fields = {"username": "ann", "password": password}
        return Client().post("/sign-in/", fields, headers={"X-Forwarded-For": address}).status_code

    sign_in("a guess", "192.0.2.1")
    assert [sign_in(PASSWORD, "192.0.2.1"), sign_in(PASSWORD, "192.0.2.2")] == [429, 302]


def test_one_address_cannot_try_a_password_on_every_name(db, client, allow):
    allow(limits.SIGN_INS, 2)
    tries = [client.post("/sign-in/", {"username": name, "password": "x"}) for name in "abc"]
    assert [response.status_code for response in tries] == [200, 200, 429]


def test_sign_ups_are_limited_by_address_but_mistakes_and_invitations_are_not(db, allow):
    allow(limits.SIGN_UPS, 1)
    assert [sign_up(name).status_code for name in ("not a name", "ann")] == [200, 302]
    refused = sign_up("bob", headers={"Accept-Language": "fr", "X-Forwarded-For": "192.0.2.1"})
    assert refused.status_code == 429
    assert "réessayez dans 60 minutes" in refused.text
    assert 3500 < int(refused["Retry-After"]) <= 3600
    sign_up("cat", REMOTE_ADDR="192.0.2.1")
    sign_up("dan", invite_organiser())
    assert {user.username for user in User.objects.all()} == {"ann", "cat", "dan"}


def test_an_owner_has_only_so_many_bots_by_any_road(room, settings):
    settings.BOTS_PER_OWNER = 1
    league, ann = room.league(), room.user("ann")
    heron = submit_bot(ann, "Heron", None, [league])
    with pytest.raises(InputError, match="may own 1 bot"):
        submit_bot(ann, "Pike", None, [league])
    organiser = room.user("organiser", is_organiser=True)
    theirs = [submit_bot(organiser, name, None, [league]) for name in ("One", "Two")]
    invitation = owning.invite_co_owner(theirs[0])
    with pytest.raises(InputError, match="may own 1 bot"):
        owning.accept_co_ownership(ann, invitation)
    owning.retire(heron)
    assert owning.accept_co_ownership(ann, invitation) == theirs[0]


def test_failed_submissions_count_and_page_and_api_share_the_count(room, client, allow, dead_bot):
    allow(limits.SUBMISSIONS, 2)
    room.league()
    client.force_login(ann := room.user("ann"))
    program, bot = program_of(ann), {"name": "A", "endpoint": dead_bot.endpoint, "leagues": ["cup"]}
    assert "cannot be reached" in client.post("/submit/", bot).text
    bodies = [bot | {"endpoint": None}, bot | {"name": "B"}]
    answers = [program.post("/api/v1/bots", body, "application/json") for body in bodies]
    assert [answer.status_code for answer in answers] == [200, 429]
    assert answers[1].json()["detail"].startswith("you have submitted bots too often: try again")
    assert "too often" in client.post("/submit/", bodies[1]).text


def test_an_owner_whose_endpoint_is_being_checked_cannot_take_a_second_thread(room, serve):
    league, ann = room.league(), room.user("ann")
    endpoint = serve(ScriptedBot(claim_code=ann.claim_code)).endpoint
    with limits.TRIALS.taken_by(ann.pk):
        with pytest.raises(TooFastError, match="try again in a moment"):
            submit_bot(ann, "Heron", endpoint, [league])
        room.enter(room.user("bob"), "Pike", league)
    assert submit_bot(ann, "Heron", endpoint, [league])


def test_even_the_house_bots_take_only_so_many_challenges(room, allow):
    allow(limits.CHALLENGES, 1)
    league = room.league({"Greedy": "greedy"})
    bot = room.enter(room.user("ann"), "Heron", league)
    challenges.challenge(bot, league, [league.listed_bots.get()])
    Match.objects.update(state=Match.State.CANCELLED)
    with pytest.raises(TooFastError, match="too many challenges"):
        challenges.challenge(bot, league, [league.listed_bots.get()])


def test_downloads_of_a_whole_league_are_counted_by_account_or_else_address(room, client, allow):
    allow(limits.DOWNLOADS, 2)
    room.league()
    files = [f"/api/v1/leagues/cup/{name}" for name in ("logs.zip", "results.csv", "logs.zip")]
    assert [client.get(file).status_code for file in files] == [200, 200, 429]
    assert "<h1>That is over a limit" in client.get(files[1], headers={"Accept": "text/html"}).text
    program = program_of(ann := room.user("ann"))
    assert program.get(files[0]).status_code == 200
    with limits.EXPORTS.taken_by(f"account {ann.pk}"), limits.EXPORTS.taken_by(f"account {ann.pk}"):
        assert "being prepared" in program.get(files[0]).json()["detail"]


@pytest.mark.parametrize(
    ("kind", "headers", "status", "words"),
    [
        ("application/json", {"CONTENT_LENGTH": str(2**20 + 1)}, 413, "larger than 1 MiB"),
        ("multipart/form-data", {"CONTENT_LENGTH": str(2**24 + 1)}, 413, "larger than 16 MiB"),
        ("application/json", {"CONTENT_LENGTH": "9" * 30}, 413, "larger than 1 MiB"),
        ("application/json", {"CONTENT_LENGTH": "-1"}, 411, "Content-Length"),
        ("application/json", {"HTTP_TRANSFER_ENCODING": "chunked"}, 411, "Content-Length"),
    ],
)
def test_a_body_is_refused_by_its_headers_alone(client, kind, headers, status, words):
    api, page = (
        client.generic("POST", path, "{}", kind, **headers)
        for path in ("/api/v1/bots", "/sign-up/")
    )
    assert api.status_code == page.status_code == status
    assert words in api.json()["detail"]
    assert words in page.text
