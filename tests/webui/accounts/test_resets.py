import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from typer.testing import CliRunner

from arena.errors import InputError
from tests.support.programs import eventually
from webui.accounts import resets
from webui.guards import limits
from workers.commands import accounts

OLD, NEW = "a long password", "another long password"
SITE = "https://arena.example.org"


@pytest.fixture
def mail(settings, mailoutbox):
    """Returns all that has been sent, once the outbox is empty."""
    settings.EMAIL_URL, settings.SITE_URL = "smtp://localhost", SITE
    return lambda: resets._outbox.submit(list, mailoutbox).result()


def follow(link):
    """Whether the link set the password, and signed its visitor in."""
    client = Client()
    form = client.get(link, follow=True)
    if form.status_code != 200:
        return False
    client.post(form.request["PATH_INFO"], {"new_password1": NEW, "new_password2": NEW})
    return client.get("/account/").status_code == 200


def ask(email, **options):
    return Client().post("/forgotten-password/", {"email": email}, follow=True, **options)


def test_without_a_mail_server_an_organiser_makes_a_link_that_works_once(room, client):
    ann = room.user("Ann")
    assert "Ask an organiser" in client.get("/sign-in/").text
    assert 'name="email"' not in client.get("/sign-up/").text
    assert client.get("/forgotten-password/").status_code == 404
    client.force_login(room.user("organiser", is_organiser=True))
    link = client.post("/reset-link/", {"username": " ann"}).context["link"]
    assert Client().get(link, follow=True).status_code == 200
    assert [follow(link), follow(link)] == [True, False]
    ann.refresh_from_db()
    assert ann.check_password(NEW)


@pytest.mark.parametrize(("name", "words"), [("nobody", "no account"), ("other", "reset-password")])
def test_the_site_makes_no_link_for_nobody_or_for_an_organiser(room, client, name, words):
    room.user("other", is_organiser=True)
    client.force_login(room.user("organiser", is_organiser=True))
    page = client.post("/reset-link/", {"username": name}).text
    assert words in page
    assert "/new-password/" not in page


def test_a_reset_signs_everybody_else_out(room, client):
    client.force_login(ann := room.user("ann"))
    assert follow(resets.reset_path(ann))
    assert client.get("/account/").status_code == 302


def test_a_link_lasts_a_day_and_fits_one_account(room, monkeypatch):
    ann, bob = (resets.reset_path(room.user(name)).split("/") for name in ("ann", "bob"))
    assert not follow("/".join(ann[:3] + bob[3:]))
    later = datetime.now() + timedelta(hours=24, minutes=1)  # noqa: DTZ005 - as Django has it
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert not follow("/".join(ann))


def test_the_command_makes_a_link_even_for_an_organiser(room, monkeypatch):
    monkeypatch.setattr(accounts, "open_arena", lambda data, create: None)
    room.user("organiser", is_organiser=True)
    assert follow(CliRunner().invoke(accounts.app, ["Organiser"]).stdout.strip())
    assert isinstance(CliRunner().invoke(accounts.app, ["nobody"]).exception, InputError)


def test_a_mailed_link_names_the_site_whatever_the_host_header_says(db, client, mail, settings):
    settings.ALLOWED_HOSTS = ["*"]
    account = {"username": "ann", "email": "Ann@example.org", "password1": OLD, "password2": OLD}
    client.post("/sign-up/", account)
    ask("ann@EXAMPLE.org", headers={"Host": "elsewhere.example", "Accept-Language": "fr"})
    (sent,) = mail()
    assert (sent.to, sent.subject[:10]) == (["Ann@example.org"], "Un nouveau")
    (link,) = re.findall(r"http\S+", sent.body)
    assert link.startswith(f"{SITE}/new-password/")
    assert follow(link)


def test_known_and_unknown_addresses_get_the_same_answers_up_to_the_same_limit(room, mail):
    room.user("ann", email="ann@example.org"), room.user("twin", email="ann@example.org")
    known, unknown = (
        [ask(email) for _ in range(4)] for email in ("ann@example.org", "bob@example.org")
    )
    for answers in (known, unknown):
        assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
        assert "If an account has that address" in answers[0].text
    assert [sent.body.count(SITE) for sent in mail()] == [2, 2, 2]


def test_one_visitor_asks_for_only_so_many_mails(db, mail, monkeypatch):
    monkeypatch.setattr(limits.RESETS, "most", 1)
    assert [ask(f"{name}@example.org").status_code for name in "ab"] == [200, 429]


def test_a_mail_server_that_is_down_is_logged_and_not_shown(room, mail, settings, dead_bot, caplog):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", dead_bot.port
    room.user("ann", email="ann@example.org")
    assert "If an account has that address" in ask("ann@example.org").text
    eventually(lambda: "check ARENA_EMAIL_URL" in caplog.text)
    assert "/new-password/" not in caplog.text


def test_changing_the_address_takes_the_password_and_few_guesses(room, client, mail, monkeypatch):
    monkeypatch.setattr(limits.PASSWORD_CHECKS, "most", 2)
    client.force_login(ann := room.user("ann"))
    for password, stored in [("a guess", ""), (OLD, "ann@example.org")]:
        client.post("/account/email/", {"email": "ann@example.org", "password": password})
        ann.refresh_from_db()
        assert ann.email == stored
    assert client.post("/account/password/", {"old_password": "a guess"}).status_code == 429
