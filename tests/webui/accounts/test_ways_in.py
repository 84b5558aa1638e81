"""Closing sign-up, turning passwords off, and the privacy notice."""

import subprocess
import sys

import pytest
from django.test import Client

from tests.support.visitors import PASSWORD
from webui.accounts.models import User
from webui.accounts.resets import reset_path
from webui.accounts.tokens import create_api_token, invite_organiser
from webui.leagues.bots import entering, owning
from webui.leagues.members import roster, staff


def new_account(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def links_to(league):
    member = league.members.create(name="Ann Lee", pseudonym="Jade Newt")
    return [roster.member_link(member, str), staff.invite_staff(league, None), invite_organiser()]


def test_with_sign_up_closed_only_an_organisers_link_makes_an_account(room, settings):
    settings.SIGN_UP_IS_OPEN = False
    league = room.league()
    bot = entering.submit_bot(room.user("author"), "Pike", None, [league])
    co_own = f"/co-own/{owning.invite_co_owner(bot)}/"
    for path in ("/sign-up/", co_own):
        page = Client().post(path, new_account("stranger"), follow=True).text
        assert "Ask the organiser for a link" in page
        assert "/sign-up/" not in page
    assert User.objects.count() == 1
    for number, link in enumerate(links_to(league)):
        (client := Client()).post(link, new_account(f"user{number}"))
    client.post(co_own)
    assert (User.objects.count(), bot.owners.count()) == (4, 2)


def test_with_passwords_off_none_is_asked_for_or_taken_and_tokens_work(room, settings, client):
    settings.PASSWORDS_ARE_ON, settings.EMAIL_URL = False, "smtp://localhost"
    settings.OIDC_ISSUER, settings.OIDC_NAME = "http://localhost", "Uni"
    user = room.user("ann")
    for path in ("/sign-in/", "/sign-up/", *links_to(room.league())):
        page = client.post(path, new_account("bo") | {"password": PASSWORD}, follow=True).text
        assert "Sign in with Uni" in page
        assert "password" not in page
    client.post("/sign-in/", {"username": "ann", "password": PASSWORD})
    assert (User.objects.count(), client.get("/account/").status_code) == (1, 302)

    new = {"new_password1": "another long one", "new_password2": "another long one"}
    assert "password" not in client.post(client.get(reset_path(user)).url, new, follow=True).text
    assert client.get("/account/").status_code == 200
    assert User.objects.get().check_password(PASSWORD)
    for path in ("/account/password/", "/account/email/", "/forgotten-password/"):
        assert client.get(path).status_code == 404
    token = {"Authorization": f"Bearer {create_api_token(user, 'tests')}"}
    assert Client().get("/api/v1/account", headers=token).json()["username"] == "ann"


def test_the_privacy_notice_is_in_the_footer_and_where_accounts_are_made(room, settings, client):
    paths = ["/", "/sign-up/", *links_to(room.league())]
    assert not any("rivacy" in client.get(path).text for path in paths)
    settings.PRIVACY_URL = "https://uni.example/privacy"
    links = [client.get(path).text.count('href="https://uni.example/privacy"') for path in paths]
    assert links == [1, 2, 2, 2, 2]


@pytest.mark.slow
def test_the_providers_library_is_not_loaded_with_the_site():
    code = "import django, sys; django.setup(); import webui.urls; print('authlib' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
