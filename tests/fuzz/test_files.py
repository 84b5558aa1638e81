"""Endpoints, and the files that organisers write."""

import json
from math import isfinite
from pathlib import Path

from django.db import transaction
from hypothesis import given

from arena.rating.fit import fit
from arena.rating.results import COLUMNS, read_results
from arena.sheets import read_sheet, write_sheet
from arena.wire.client.endpoint import parse_endpoint
from tests.support.fuzzing import examples, is_storable, or_refused, spoilt_file, spoilt_text
from webui.leagues.config.league_file import LeagueFile
from webui.leagues.config.spec import LeagueSpec, read_spec
from webui.leagues.members.roster import import_roster

ENDPOINTS = [
    "bot.example:50051",
    "grpcs://héron.example/",
    "[2001:db8::1]:1",
    "http://192.0.2.1:80",
]
LEAGUES = [
    *(
        path.read_text()
        for path in sorted((Path(__file__).parents[2] / "examples").rglob("*.toml"))
    ),
    'name = "Cup"\ngame = "crapaud"\nbank = "1.5s"\nopens = 2027-03-01T18:00:00+01:00\n'
    'closes = "2028-03-01T18:00Z"\ndescription = "Ours"\nslug = "cup"\nprecision = 30\n',
]
TOML = (
    *(
        "\\u0000",
        "\\n",
        "\\u001b",
        "\\ud800",
        "[[bots]]\n",
        "[bots]\n",
        "nan",
        "inf",
        "true",
        "{a=1}",
    ),
    *("\nplayers = 4\n", "\nteams = true\n", '\n"a\\nb" = 1\n', "\nbots.name = 1\n", "99999999"),
)
RESULTS = [
    "match,game,side,bot,place\n1,1,0,Heron,1\n1,1,1,Otter,2\n1,2,0,Otter,1\n1,2,1,Heron,1\n",
    'Rank;Player;Team;Game;Match\n1;"Pike; Jr";a;1;m\n1;Newt;a;1;m\n2;Émile;b;1;m\n3;Lynx;c;1;m\n',
]
ROSTERS = [
    "name,id,pseudonym\nAda Byron,1,Lark\nÉmile Roux,2,\nAda Byron,3,Wren\n",
    'Surname;First name;Email\n"Roux";Émile;e@school.example\nByron;Ada;a@school.example\n',
    "name\nByron, Ada\nRoux, Émile\n",
]
SHEET = ("sep=", "sep=;\n", "name", "id", '""', "'=", "\n\n", "Heron", "1.0", "Lark")


@examples(100)
@given(
    spoilt_text(ENDPOINTS, "://", "::", "xn--", "unix:", "@", "。", "\uff1a", "\uff0f", "\udc80")
)
def test_an_endpoint_is_refused_or_means_the_same_when_it_is_stored(text):
    endpoint = None
    with or_refused():
        endpoint = parse_endpoint(text)
    if endpoint:
        assert parse_endpoint(str(endpoint)) == endpoint
        assert set(endpoint.host) <= set("abcdefghijklmnopqrstuvwxyz0123456789_-.:")


@examples(100)
@given(data=spoilt_file(LEAGUES, *TOML))
def test_a_league_file_is_refused_or_is_stored_as_it_was_read(db, data):
    league = None
    with transaction.atomic():
        with or_refused():
            file = LeagueFile("cup.toml", data)
            league = file.apply().league
        if league:
            settings = file.spec.model_dump(mode="json")
            assert "\\u0000" not in json.dumps(settings).replace("\\\\", "")
            assert read_spec(settings).model_dump(mode="json") == settings
            assert LeagueSpec.of(league).model_dump(mode="json") == settings
        transaction.set_rollback(True)


@examples(100)
@given(spoilt_file(RESULTS, *SHEET))
def test_results_are_refused_or_are_rated_and_round_trip(data):
    results = None
    with or_refused():
        rows = list(read_sheet(data, COLUMNS, COLUMNS))
        results = read_results(rows)
    if results:
        fitted = fit(results.blocks, sorted(results.games))
        assert all(isfinite(value) for bot in results.games for value in fitted.rating(bot))
        written = b"".join(write_sheet(list(COLUMNS), [list(row.cells.values()) for row in rows]))
        again = read_results(read_sheet(written, COLUMNS, COLUMNS))
        assert (again.blocks, again.games) == (results.blocks, results.games)


def test_a_roster_is_refused_whole_or_is_stored_once(room):
    league = room.league()

    @examples(80)
    @given(spoilt_file(ROSTERS, *SHEET))
    def check(data):
        added = 0
        with transaction.atomic():
            with or_refused():
                added = import_roster(league, data).added
            members = list(league.members.all())
            assert len(members) == added
            for member in members:
                assert member.name.strip() and member.pseudonym.strip()  # noqa: PT018
                assert is_storable(member.name + member.identifier + member.pseudonym)
                member.clean_fields(exclude=["user", "identifier"])
            assert not added or import_roster(league, data).added == 0
            transaction.set_rollback(True)

    check()
