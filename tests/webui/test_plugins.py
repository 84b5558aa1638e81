"""A plug-in's game on the site, and the site once the plug-in has gone."""

import json
import re

import pytest

from arena.games import GAMES
from arena.games.game import Seating
from arena.sandbox.library import library
from tests.support.plugins import EXAMPLES
from webui.leagues.matches.leases import startable
from webui.leagues.members.access import leagues_taking_entries
from webui.leagues.models import League, Match
from webui.leagues.standings.audit import discrepancies
from webui.play.games import VisitorsGame, sit_down
from webui.play.telling import turn_of

HOUSE = {"Reference": "random", "Greedy": "greedy"}


@pytest.fixture
def swap(plugins):
    """Asked for before `room`, whose house bots say what they play as they start."""
    plugins.write()


@pytest.mark.parametrize("kind", League.Format.values)
def test_every_format_plays_it(swap, room, kind):
    bots = HOUSE if kind == "gauntlet" else {"Random": "random", "Greedy": "greedy"}
    league = room.league(bots, game="swap", format=kind)
    assert "Greedy" in room.play(league)
    assert league.matches.filter(state=Match.State.DONE).exists()
    assert discrepancies(league) == []


def test_its_pages_give_its_rules_and_say_how_to_install_it(
    plugins, db, client, settings, tmp_path
):
    for example in ("scopa", "house-rule"):
        plugins.install(EXAMPLES / example)
    plugins.write()
    plugins.write("1 / 0", "broken")
    assert "Swap &lt;b&gt;" in client.get("/games/").text
    assert "2, 4 players" in client.get("/games/swap/").text
    assert "Hearts: 1 each" in client.get("/games/hearts-cassino/").text
    rules = client.get("/games/scopa/").text
    for part in ("<h2>A turn</h2>", ">7♦<", "<code>last_capturer</code>", "path/to/arena-scopa"):
        assert part in rules

    settings.WHEEL_DIR = tmp_path
    (tmp_path / "arena_scopa-1.2-py3-none-any.whl").write_text("wheel")
    (address,) = re.findall(r"pip install (http\S+whl)", client.get("/write-a-bot/").text)
    assert client.get(address).getvalue() == b"wheel"


def test_a_visitor_is_sent_no_card_that_their_seat_has_not_seen(plugins, db):
    plugins.write()
    game = VisitorsGame(sit_down("", GAMES["swap"], Seating(4, teams=True), "random"))
    seen = set()
    while (question := game.question()) and question.view.round == 1:
        seen |= {str(card) for _, cards in question.view.zones() for card in cards}
        turn = turn_of(game)
        assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", json.dumps(turn["frames"]))) <= seen
        game.move(question.step, turn["offers"][0]["move"])
    assert len(seen - {"??"}) >= 3


def test_without_it_the_results_stand_and_the_replays_say_what_to_install(
    plugins, swap, room, client
):
    league = room.league({"Random": "random", "Greedy": "greedy"}, game="swap")
    room.play(league)
    match = league.matches.first()
    assert "wins the (trick)." in client.get(f"/matches/{match.pk}/games/1/transcript/").text
    client.force_login(organiser := room.user("olga", is_organiser=True))
    routes = ["standings", "results.csv", "standings.csv", "logs.zip", "matches"]
    routes = [*(f"leagues/cup/{each}" for each in routes), f"matches/{match.pk}"]
    before = [client.get(f"/api/v1/{route}") for route in routes]
    before = [(each.status_code, each.getvalue()) for each in before]
    assert {status for status, _ in before} == {200}
    waiting = Match.objects.queue(league, list(league.entries.values_list("bot", flat=True)))
    before[-2] = 200, client.get(f"/api/v1/{routes[-2]}").getvalue()

    plugins.remove_all()
    room.tick(league)
    assert [(200, client.get(f"/api/v1/{route}").getvalue()) for route in routes] == before
    assert (startable(League.objects.all()), discrepancies(league)) == ([], [])
    assert not leagues_taking_entries(organiser)
    cure = "install the plug-in arena-swap 1.2"
    assert cure in client.get(f"/matches/{match.pk}/games/1/", follow=True).text
    assert cure in client.get(f"/matches/{match.pk}/games/1/transcript/").text
    assert "&quot;swap&quot; is not installed" in client.get("/status/").text
    queue, seen = ["/"], {"/"}
    for path in queue:
        page = client.get(path, follow=True)
        assert page.status_code in (200, 204), path
        links = re.findall(
            r'href="(/(?:leagues|bots|matches)/[^"#]*)',
            page.getvalue().decode(errors="ignore"),
        )
        queue += set(links) - seen
        seen.update(links)
    assert len(seen) > 15

    plugins.write()
    assert startable(League.objects.all()) == [waiting.pk]


def test_the_python_runtime_gets_it_with_what_it_needs(plugins):
    plugins.install(EXAMPLES / "scopa")
    plugins.write(requires=["rich>=1", "card-arena", 'pytest; extra == "test"'])
    files = library()
    assert {"site/arena_scopa/rules.py", "site/arena_swap.py"} <= set(files)
    assert b"arena_scopa:FAMILY" in files["site/arena_scopa-1.2.dist-info/entry_points.txt"]
    assert re.fullmatch(rb"rich==[\d.]+", files["plugins.txt"])
