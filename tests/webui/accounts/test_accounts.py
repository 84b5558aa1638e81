import pytest
from django.core.management import call_command
from django.test import Client

from webui.accounts.forms import SignUpForm
from webui.accounts.models import User
from webui.accounts.tokens import create_api_token, invite_organiser

PASSWORD = "a long password"


def new_account(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_signing_up_makes_an_author_and_names_ignore_case(db, client):
    assert client.post("/sign-up/", new_account("Heron") | {"is_organiser": "on"}).url == "/submit/"
    assert "already exists" in Client().post("/sign-up/", new_account("HERON")).text
    assert not User.objects.get().is_organiser
    assert (
        Client().post("/sign-in/", {"username": "heron", "password": PASSWORD}).status_code == 302
    )


@pytest.mark.parametrize("elsewhere", ["https://other.example/", "//other.example/", "account"])
def test_signing_up_never_leads_off_the_site(db, client, elsewhere):
    assert client.post(f"/sign-up/?next={elsewhere}", new_account("heron")).url == "/submit/"


def test_the_organisers_link_works_once_and_looking_at_it_does_not_use_it(db, client):
    replaced, link = invite_organiser(), invite_organiser()
    assert [client.get(each).status_code for each in (replaced, link, link)] == [404, 200, 200]
    assert client.post(link, new_account("first") | {"password2": "other"}).status_code == 200
    assert client.post(link, new_account("first")).status_code == 302
    assert Client().post(link, new_account("second")).status_code == 404
    assert list(User.objects.values_list("username", "is_organiser")) == [("first", True)]


def test_guessing_locks_one_name_and_not_the_classroom(room, client):
    room.user("victim"), room.user("neighbour")
    for name in ["victim", "Victim"] * 5:
        client.post("/sign-in/", {"username": name, "password": "a guess"})
    answers = [
        Client().post("/sign-in/", {"username": name, "password": PASSWORD}).status_code
        for name in ("VICTIM", "neighbour")
    ]
    assert answers == [429, 302]


def test_an_api_token_is_shown_once_and_stops_working_when_it_is_revoked(room, client):
    client.force_login(user := room.user("author"))
    token = client.post("/account/", {"name": "laptop"}, follow=True).context["new_token"]
    assert token not in client.get("/account/").text + str(user.api_tokens.values())
    program = Client(headers={"Authorization": f"Bearer {token}"})
    assert program.get("/api/v1/account").json()["username"] == "author"
    client.post(f"/account/tokens/{user.api_tokens.get().pk}/revoke/")
    assert program.get("/api/v1/account").status_code == 401


@pytest.mark.parametrize("invited", [False, True], ids=["signing up", "by a link"])
def test_a_second_click_on_the_button_is_told_to_sign_in(db, client, monkeypatch, invited):
    check = SignUpForm.is_valid

    def overtaken(form):
        return check(form) and User.objects.create_user("twice")

    monkeypatch.setattr(SignUpForm, "is_valid", overtaken)
    typed = {"username": "twice", "password1": "a long password", "password2": "a long password"}
    response = client.post(invite_organiser() if invited else "/sign-up/", typed)
    assert "if you clicked twice, sign in" in response.text


def test_the_token_of_a_deactivated_account_opens_nothing(room, client):
    headers = {"Authorization": f"Bearer {create_api_token(room.user('author'), 'tests')}"}
    assert client.get("/api/v1/account", headers=headers).status_code == 200
    User.objects.update(is_active=False)
    assert client.get("/api/v1/account", headers=headers).status_code == 401
