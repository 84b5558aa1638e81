"""The settings as the environment gives them, which the other tests replace."""

import os
import runpy
import secrets
import subprocess
import sys
from pathlib import Path

import pytest
from django.test import Client

import webui
from arena.errors import InputError
from tests.support.manual import settings_listed

SITE = Path(webui.__file__).parent
PUBLIC = {"ARENA_SITE_URL": "https://arena.example.org"}


@pytest.fixture
def read(monkeypatch, tmp_path):
    def settings_from(environment):
        with monkeypatch.context() as patch:
            for name, value in ({"ARENA_DATA": str(tmp_path)} | environment).items():
                patch.setenv(name, value)
            found = runpy.run_path(SITE / "settings.py")
        return {name: value for name, value in found.items() if name.isupper() and name[0] != "_"}

    return settings_from


@pytest.fixture
def visit(read, settings, db):
    def get(environment, path, **headers):
        for name, value in read(environment).items():
            if name.startswith(("SECURE_", "ALLOWED_HOSTS")):
                setattr(settings, name, value)
        return Client().get(path, headers={"Host": "arena.example.org"} | headers)

    return get


@pytest.mark.parametrize("proxies", [pytest.param("0", marks=pytest.mark.slow), "1"])
def test_the_public_configuration_passes_djangos_deployment_checks(proxies, tmp_path):
    (tmp_path / "secret-key").write_text(secrets.token_urlsafe(48))
    done = subprocess.run(
        [sys.executable, SITE.with_name("manage.py"), "check", "--deploy", "--fail-level=WARNING"],
        env=os.environ | PUBLIC | {"ARENA_PROXIES": proxies, "ARENA_DATA": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_behind_a_proxy_plain_http_is_sent_to_https_but_for_the_health_check(visit):
    proxied = PUBLIC | {"ARENA_PROXIES": "1"}
    assert (
        visit(proxied, "/games/", Host="localhost:8000").url == "https://arena.example.org/games/"
    )
    assert visit(proxied, "/healthz", Host="localhost:8000").status_code == 200
    secure = visit(proxied, "/games/", **{"X-Forwarded-Proto": "https"})
    assert (secure.status_code, secure["Strict-Transport-Security"]) == (200, "max-age=2592000")


def test_with_no_proxy_declared_nothing_is_believed_and_nothing_loops(visit):
    response = visit(PUBLIC, "/games/", **{"X-Forwarded-Proto": "https"})
    assert (response.status_code, response.wsgi_request.scheme) == (200, "http")


def test_a_trial_on_localhost_does_not_bind_the_browser_to_https(read):
    assert read({"ARENA_SITE_URL": "https://localhost:8443"})["SECURE_HSTS_SECONDS"] == 0


def test_an_empty_value_means_the_default(read):
    names = settings_listed(table=0)
    assert len(names) > 20
    assert read(dict.fromkeys(names - {"ARENA_DATA"}, "")) == read({})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ARENA_PROXIES", "yes"),
        ("ARENA_PROXIES", "-1"),
        ("ARENA_KEEP_REPLAYS", "0"),
        pytest.param("ARENA_KEEP_REPLAYS", "9" * 5000, id="ARENA_KEEP_REPLAYS-endless"),
        ("ARENA_EMAIL_URL", "imap://user:hunter2@host"),
        ("ARENA_EMAIL_URL", "smtp://user:hunter2@host:port"),
        ("ARENA_EMAIL_URL", "smtp://user:hunter2@"),
        ("ARENA_EMAIL_FROM", "nobody"),
        ("ARENA_TIME_ZONE", "Paris"),
        ("ARENA_SITE_URL", "https://arena.example.org:port"),
        ("ARENA_SITE_URL", "https://"),
        ("ARENA_OIDC_ISSUER", "login.example.org"),
        ("ARENA_OIDC_CLIENT_SECRET", "hunter2"),
        ("ARENA_OIDC_CLAIM", "email"),
        ("ARENA_OIDC_COLUMNS", "Username"),
        ("ARENA_PASSWORDS", "off"),
        ("ARENA_SIGN_UP", "no"),
        ("ARENA_PRIVACY_URL", "javascript:alert(1)"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_is_repeated(read, name, value):
    with pytest.raises(InputError, match=name) as refusal:
        read(PUBLIC | {name: value})
    assert "hunter2" not in str(refusal.value)


def test_a_provider_is_read_as_people_paste_it_and_needs_tls(read):
    provider = {"ARENA_OIDC_CLIENT_ID": "arena", "ARENA_OIDC_CLIENT_SECRET": "hunter2"}
    for end in ("", "/", "/.well-known/openid-configuration"):
        found = read(provider | {"ARENA_OIDC_ISSUER": f"https://uni.example/sso{end}"})
        assert (found["OIDC_ISSUER"], found["OIDC_NAME"]) == (
            "https://uni.example/sso",
            "uni.example",
        )
    assert read({"ARENA_OIDC_SCOPES": "email, school"})["OIDC_SCOPES"] == "openid email school"
    with pytest.raises(InputError, match="use https"):
        read(provider | {"ARENA_OIDC_ISSUER": "http://uni.example"})


def test_a_time_zone_may_be_in_any_case(read):
    assert read({"ARENA_TIME_ZONE": "europe/paris "})["LOCAL_TIME_ZONE"] == "Europe/Paris"


def test_a_mail_server_is_read_from_its_url_and_needs_the_sites_address(read):
    mail = {"ARENA_EMAIL_URL": "smtp+tls://ann%40example.org:p%2Fw@mail.example.org"}
    found = read(PUBLIC | mail)
    parts = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS")
    expected = ["mail.example.org", 587, "ann@example.org", "p/w", True]
    assert [found[f"EMAIL_{part}"] for part in parts] == expected
    with pytest.raises(InputError, match="set ARENA_SITE_URL"):
        read(mail)
