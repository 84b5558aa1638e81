import hashlib
import io
import re
from zipfile import ZipFile

import pytest

from arena.wire.logfile.log import decode_header
from webui.leagues.matches.pruning import prune_logs


@pytest.fixture
def league(room):
    league = room.league(dict.fromkeys("ABC", "random"), format="round-robin")
    room.play(league)
    return league


def test_a_pruned_match_keeps_its_results_and_leads_nowhere_dead(league, client):
    oldest = league.matches.earliest("pk")
    page, api = oldest.get_absolute_url(), f"/api/v1/matches/{oldest.pk}"
    sheet = "/api/v1/leagues/cup/results.csv"
    before, whole, results = client.get(api).json(), client.get(f"{api}/log"), client.get(sheet)
    scores = re.findall(r"<b>\d+–\d+</b>", client.get(page).text)
    prune_logs(league, keep=1)

    text = client.get(page).text
    assert "were pruned" in text
    assert re.findall(r"<b>\d+–\d+</b>", text) == scores != []
    assert f"{page}games/" not in text
    assert "arena verify" not in text
    assert hashlib.sha256(whole.content).hexdigest() in text
    assert client.get(f"{page}games/1/").url == page
    for file in ("transcript", "decisions/1"):
        assert client.get(f"{page}games/1/{file}/").status_code == 410

    assert client.get(api).json() == before | {"log_pruned": True} != before
    left = client.get(f"{api}/log").content
    assert len(left) < len(whole.content)
    assert decode_header(left) == decode_header(whole.content)
    assert client.get(sheet).getvalue() == results.getvalue()
    archive = ZipFile(io.BytesIO(client.get("/api/v1/leagues/cup/logs.zip").getvalue()))
    assert archive.read(archive.namelist()[0]) == left


def test_the_showcase_takes_turns_among_the_matches_that_have_moves(league, client):
    prune_logs(league, keep=1)
    shown = {client.get(f"/showcase/?turn={turn}").context["match"] for turn in range(3)}
    assert shown == {league.matches.latest("pk")}
    prune_logs(league, keep=0)
    assert client.get("/leagues/cup/showcase/").status_code == 204
