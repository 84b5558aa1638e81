"""A real provider, and somebody who signs in there."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
import requests
from django.test import Client

from tests.support.programs import require
from webui.leagues.models import Member

# The last that runs on Debian's Node.js.
PACKAGE = "oidc-provider@8.8.1"


@pytest.fixture(scope="session")
def issuer(tmp_path_factory, live_server):
    folder = tmp_path_factory.mktemp("provider")
    install = ["install", "--prefix", folder, "--no-audit", "--no-package-lock", "--ignore-scripts"]
    subprocess.run([require("npm"), *install, PACKAGE], check=True)
    script = shutil.copy(Path(__file__).with_name("provider.mjs"), folder)
    command = [require("node"), script, f"{live_server.url}/sign-in/provider/return/"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield process.stdout.readline().decode().strip()


@pytest.fixture
def provider(issuer, settings, live_server, transactional_db):
    settings.SITE_URL, settings.OIDC_ISSUER, settings.OIDC_NAME = live_server.url, issuer, "Uni"
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = "arena", "a+secret/of~ours"


class Person(Client):
    def at_the_provider(self, claims, start="/sign-in/provider/"):
        """The address to which it sends them back."""
        with requests.Session() as browser:
            browser.trust_env = False
            form = browser.get(self.get(start).url)
            done = browser.post(form.url, {"claims": json.dumps(claims)}, allow_redirects=False)
            return browser.get(done.headers["Location"], allow_redirects=False).headers["Location"]

    def sign_in(self, sub, start="/sign-in/provider/", **claims):
        return self.get(self.at_the_provider({"sub": sub, **claims}, start), follow=True)

    @property
    def account(self):
        user = self.get("/").wsgi_request.user
        return user.username if user.is_authenticated else None


@pytest.fixture
def person(provider):
    return Person


@pytest.fixture
def ann(room):
    """On the roster of a private league, with Bo."""
    league = room.league(access="private")
    people = [("Ann Lee", "007", "Ann@uni.example"), ("Bo Kim", "8", "bo@uni.example")]
    for name, identifier, email in people:
        Member.objects.create(
            league=league, name=name, identifier=identifier, email=email, pseudonym=f"No. {name[0]}"
        )
    return league.members.first()
