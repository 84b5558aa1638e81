"""The OpenAPI file says what the routes do."""

import re

import pytest

from tests.support.routes import ANYBODY, API, WATCHERS
from webui.leagues.models import Match


@pytest.fixture
def described(client, db):
    return client.get("/api/v1/openapi.json").json()


def shape(path):
    return re.sub(r"{\w+}|\bcup\b", "*", path.removeprefix("/api/v1/"))


def test_a_token_is_optional_for_just_the_reads_that_are_open(described):
    optional = {
        f"{method.upper()} {shape(path)}"
        for path, methods in described["paths"].items()
        for method, operation in methods.items()
        if {} in operation["security"]
    }
    open_to_all = {shape(line) for line, who, *_ in API if who in (ANYBODY, WATCHERS)}
    # Without a token, the last gives an empty list.
    assert optional == open_to_all - {"GET docs", "GET openapi.json", "GET matches/*/output"}


def test_every_read_says_what_it_gives(described):
    reads = {path: each["get"] for path, each in described["paths"].items() if "get" in each}
    assert [path for path, read in reads.items() if "content" not in read["responses"]["200"]] == []


def test_downloads_and_errors_are_as_described(described, room, client):
    room.play(room.league({"A": "random", "B": "random"}, matches_per_version=1))
    names = {"slug": "cup", "id": Match.objects.first().pk}
    files = ["standings.csv", "results.csv", "logs.zip"]
    for route in ["matches/{id}/log", *(f"leagues/{{slug}}/{file}" for file in files)]:
        responses = described["paths"][f"/api/v1/{route}"]["get"]["responses"]
        given = client.get(f"/api/v1/{route.format(**names)}")
        assert [given["Content-Type"].partition(";")[0]] == [*responses["200"]["content"]]
    assert responses["4XX"]["content"]["application/json"]["schema"]["$ref"].endswith("/Error")
    refusal = client.get("/api/v1/leagues/none").json()
    assert {*refusal} == {*described["components"]["schemas"]["Error"]["required"]}
