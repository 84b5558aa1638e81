"""Compose projects of the tests' own, and a visitor to their site."""

import json
import os
import re
import ssl
import subprocess
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import pytest

from benchmarks.rig.process import free_ports
from tests.support.arenas import Site
from tests.support.programs import ARENA, LIKE_WINDOWS, arena, eventually, require

ROOT = Path(__file__).parents[2]
UP = ("up", "--detach", "--wait", "--wait-timeout", "180", "--no-build")
PASSWORD = "a long password"


def steady_port():
    """No outgoing connection takes it while the containers are down."""
    return free_ports(1)[0]


class Project:
    def __init__(self, *files, folder=ROOT, **settings):
        self.folder = folder
        self.name, self.files = f"card-arena-test-{uuid.uuid4().hex[:8]}", list(files)
        self.settings = {"ARENA_MATCH_SLOTS": "1", "ARENA_PRIVATE_IP": "127.0.0.1", **settings}

    def attempt(self, *arguments, given=b""):
        files = [word for file in self.files for word in ("--file", file)]
        command = ["docker", "compose", "--env-file", os.devnull, "-p", self.name, *files]
        environment = os.environ | self.settings
        return subprocess.run(
            [*command, *arguments],
            cwd=self.folder,
            env=environment,
            input=given,
            capture_output=True,
        )

    def __call__(self, *arguments, given=b""):
        done = self.attempt(*arguments, given=given)
        assert done.returncode == 0, done.stderr.decode() + self.attempt("logs").stdout.decode()
        return done.stdout

    def arena(self, *arguments, given=""):
        return self("exec", "-T", "site", "arena", *arguments, given=given.encode()).decode()

    def apply(self, league):
        return self.arena("league", "apply", "/dev/stdin", given=league)

    def containers(self):
        ids = self("ps", "--quiet").decode().split()
        found = json.loads(subprocess.check_output(["docker", "inspect", *ids]))
        return {each["Name"].removeprefix(f"/{self.name}-"): each for each in found}

    def published(self):
        return {
            (name, port)
            for name, container in self.containers().items()
            for port in container["HostConfig"]["PortBindings"] or ()
        }

    def remove(self):
        self("--profile", "uploads", "down", "--volumes", "--remove-orphans", "--timeout", "1")


class Visitor(Site):
    """Keeps cookies, fills in forms, and may trust a certificate of ours."""

    def __init__(self, url, authority=None):
        super().__init__(url)
        tls = HTTPSHandler(context=ssl.create_default_context(cafile=authority))
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(), tls)
        self.trust = {
            name: str(authority)
            for name in ("SSL_CERT_FILE", "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH")
            if authority
        }

    def download(self, path, form=None):
        request = Request(self.url + path, form, {"Origin": self.url})
        with self._opener.open(request, timeout=30) as response:
            return response.read()

    def send(self, path, **fields):
        guard = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.download(path).decode())[1]
        form = urlencode(fields | {"csrfmiddlewaretoken": guard})
        return self.download(path, form.encode()).decode()

    def become_organiser(self, compose):
        """Gives the account's page, with a new API token on it."""
        link = urlsplit(compose.arena("invite").strip()).path
        self.send(link, username="organiser", password1=PASSWORD, password2=PASSWORD)
        page = self.send("/account/", name="tests")
        return page, re.search(r'id="token">(\w+)', page)[1]

    def standings(self, slug):
        """They are fitted a moment after a result is stored."""
        places = sum(len(match["entrants"]) for match in self.matches(slug, "done"))

        def fitted():
            rows = self.api(f"leagues/{slug}/standings")["items"]
            return sum(row["matches"] for row in rows) == places and rows

        return eventually(fitted)

    def finished(self, slug):
        eventually(lambda: self.api(f"leagues/{slug}")["state"] == "finished", 120)
        matches = self.matches(slug, "done")
        assert {entrant["forfeits"] for each in matches for entrant in each["entrants"]} == {0}
        return {each["id"]: self.download(f"/api/v1/matches/{each['id']}/log") for each in matches}


@contextmanager
def dialling_out(site, api_token, name, slug, dials_again=False):
    """Enters a bot and connects it from this machine."""
    environment = os.environ | LIKE_WINDOWS | site.trust | {"ARENA_API_TOKEN": api_token}
    bot = ["random", "--site", site.url, "--name", name]
    submitted = arena("bot", "submit", *bot, "--league", slug, env=environment)
    assert submitted.returncode == 0, submitted.stderr
    command = [*ARENA, "bot", "connect", *bot]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert f"Connected as {name}" in process.stderr.readline()
            yield
        finally:
            process.kill()
        assert ("Dialling again" in process.stderr.read()) == dials_again


def require_image():
    found = subprocess.run(
        [require("docker"), "image", "inspect", "card-arena"], capture_output=True
    )
    if found.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run docker compose build first")
