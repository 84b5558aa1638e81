"""A whole class joins at once."""

import csv
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.signals import user_logged_in
from django.db import OperationalError, connection
from django.test import Client

from tests.support.arenas import league_file
from tests.support.programs import arena, eventually
from tests.support.visitors import PASSWORD, Visitor
from webui.accounts.models import User
from webui.accounts.resets import reset_path
from webui.accounts.tokens import MAX_API_TOKENS, create_api_token, invite_organiser
from webui.leagues.members import roster
from webui.leagues.models import Member

FRENCH = {"Accept-Language": "fr"}


def new_account(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def ways_in(room):
    roster.import_roster(room.league(), b"name\nAnn Lee")
    return ["/sign-up/", invite_organiser(), roster.member_link(Member.objects.get(), str)]


@pytest.mark.django_db(transaction=True)
def test_no_password_is_hashed_in_a_transaction(ways_in, monkeypatch):
    encode, in_transaction = MD5PasswordHasher.encode, []

    def watched(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return encode(*arguments)

    def post(client, path, fields):
        in_transaction.clear()
        assert client.post(path, fields).status_code == 302, path
        assert set(in_transaction) == {False}, path

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    for number, path in enumerate(ways_in):
        post(Client(), path, new_account(f"user{number}"))
    new = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    post(client := Client(), "/sign-in/", {"username": "user0", "password": PASSWORD})
    post(client, "/account/password/", new | {"old_password": PASSWORD})
    post(client, client.get(reset_path(User.objects.get(username="user1"))).url, new)


def test_a_join_that_fails_leaves_no_account_and_its_link_still_works(ways_in):
    def fail(**_):
        raise OperationalError("database is locked")

    for number, path in enumerate(ways_in):
        user_logged_in.connect(fail)
        try:
            failed = Client(raise_request_exception=False).post(path, new_account(f"user{number}"))
        finally:
            user_logged_in.disconnect(fail)
        assert (failed.status_code, User.objects.count()) == (500, number)
        assert Client().post(path, new_account(f"user{number}")).status_code == 302


def test_an_accounts_refusals_are_in_the_readers_language(room, client):
    client.force_login(organiser := room.user("organiser", is_organiser=True))
    for _ in range(MAX_API_TOKENS):
        create_api_token(organiser, "laptop")
    for path, fields, french in [
        ("/account/", {"name": "one more"}, f"déjà {MAX_API_TOKENS} jetons"),
        ("/reset-link/", {"username": "nobody"}, "ucun compte ne s’appelle"),
        ("/reset-link/", {"username": "organiser"}, "organisateur"),
    ]:
        (refusal,) = client.post(path, fields, headers=FRENCH).context["messages"]
        assert french in refusal.message


@pytest.mark.slow
@pytest.mark.thorough
def test_a_hundred_people_join_at_once_while_matches_are_played(start_arena, tmp_path):
    ladder = league_file({"A": "greedy", "B": "random"}, matches_per_version=100_000)
    running = start_arena(league=ladder)
    (people := tmp_path / "people.csv").write_text(
        "\n".join(["name", *map("P{}".format, range(100))])
    )

    def links():
        printed = arena("league", "roster", "cup", people, "--data", running.data).stdout
        return [row["link"] for row in csv.DictReader(printed.splitlines()) if row["link"]]

    def join(number, link):
        status, page = Visitor().sign_up(link, f"user{number}")
        return status, "Welcome." in page

    with ThreadPoolExecutor(100) as people_at_once:
        assert list(people_at_once.map(join, range(100), links())) == [(200, True)] * 100
    assert links() == []
    newest = eventually(lambda: running.matches("cup", "done"))[0]["id"]
    eventually(lambda: running.matches("cup", "done")[0]["id"] > newest)
    assert running.errors() == ""
