"""What authors type into the site, followed to where it is used."""

import csv
import io
import socket
import zipfile
from dataclasses import replace
from html import unescape

import pytest

from arena.cli.logs import game_document
from arena.rating.results import COLUMNS, read_results
from arena.sdk.server import start_server
from arena.sheets import read_sheet, write_sheet
from arena.v1 import bot_pb2
from arena.wire.client.channel import bearer
from arena.wire.client.describe import BotUnavailableError, describe
from arena.wire.logfile.log import decode_log
from tests.support.bots import ScriptedBot, first_moves
from webui.accounts.tokens import create_api_token
from webui.leagues.members import roster
from webui.leagues.models import Bot, Match

PLAYS = None
FORMS = {
    "grpc://127.0.0.1:{}": PLAYS,
    " HTTP://LocalHost : {}/ ": PLAYS,
    "[::1]:{}": PLAYS,
    "grpcs://localhost:{}": "leave out the scheme if it has no TLS",
    "https://localhost:{}/": "leave out the scheme if it has no TLS",
    "localhost": "add it, as in localhost:50051",
    "http://localhost/": "add it, as in localhost:50051",
    "::1:{}": "write bots.example.org:50051 or [::1]:50051",
}
NAMES = ["a/../b", "100%25 %s", "🐸", "<b>&amp;", "=HYPERLINK(1)", '@x,"y"']


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def play(room, league):
    match = Match.objects.queue(league, list(league.entries.values_list("bot", flat=True)))
    assert room.work() == [True]
    return match


@pytest.mark.parametrize("written", FORMS)
def test_an_endpoint_in_the_form_plays_or_is_refused_with_the_cure(request, room, client, written):
    if "[" in written and not has_ipv6():
        pytest.skip("this machine has no IPv6")
    league, author = room.league({"Other": room.serve(ScriptedBot())}), room.user("ann")
    script = ScriptedBot(claim_code=author.claim_code)
    server, port = start_server(script, "::1" if "[" in written else "127.0.0.1")
    request.addfinalizer(lambda: server.stop(0).wait())
    client.force_login(author)
    form = {"name": "Heron", "endpoint": written.format(port), "leagues": ["cup"]}
    page = client.post("/submit/", form)
    if cure := FORMS[written]:
        assert cure in unescape(page.text)
        assert not Bot.objects.filter(name="Heron").exists()
    else:
        seat = play(room, league).participations.get(bot__name="Heron")
        assert (seat.decisions, seat.forfeits) == (48, 0)


def test_what_a_rival_hears_from_the_site_does_not_open_another_bot(room, serve):
    heard = []

    def listens(request, context):
        heard.extend(context.invocation_metadata())
        return first_moves(request)

    league = room.league()
    victim = room.enter(room.user("ann"), "Heron", league)
    room.enter(room.user("rival"), "Pike", league, answer=listens)
    overheard = tuple({tuple(pair) for pair in heard if pair[0] == "authorization"})
    route = serve("random", secret=victim.secret).route
    assert len(overheard) == 1
    assert describe(replace(route, metadata=(bearer(victim.secret),))).name == "random"
    with pytest.raises(BotUnavailableError, match="refused our secret"):
        describe(replace(route, metadata=overheard))


def test_awkward_names_survive_the_api_every_export_and_retiring(room, client):
    league = room.league(name="=a/b%", slug="cup", players=6, game="crapaud", games_per_match=6)
    people = write_sheet(["name", "pseudonym"], zip(NAMES, NAMES, strict=True))
    roster.import_roster(league, b"".join(people).replace("\n🐸".encode(), "\nToad 🐸".encode()))
    owners = [room.user(f"user{n}", is_organiser=True) for n in range(len(NAMES))]
    bots = []
    for owner, name, member in zip(owners, NAMES, league.members.order_by("pk"), strict=True):
        roster.join(owner, roster.link_token(member))
        bots.append(room.enter(owner, name, league, label=name))
        bots[-1].script.answer = lambda request, context: []
    play(room, league)
    room.tick(league)
    client.force_login(owners[0])

    def export(name):
        return client.get(f"/api/v1/leagues/cup/{name}").getvalue()

    standings = client.get("/api/v1/leagues/cup/standings").json()["items"]
    assert {row["bot"] for row in standings} == set(NAMES)
    for sheet in ("standings", "results", "grades", "links"):
        rows = csv.reader(io.StringIO(export(f"{sheet}.csv").decode("utf-8-sig")))
        cells = {cell for row in rows for cell in row}
        assert {f"'{name}" if name[0] in "=@" else name for name in NAMES} <= cells, sheet
        assert not any(cell.startswith(("=", "@")) for cell in cells), sheet
    rated = read_results(read_sheet(export("results.csv"), COLUMNS, COLUMNS))
    assert set(rated.games) == set(NAMES)
    with zipfile.ZipFile(io.BytesIO(export("logs.zip"))) as logs:
        (file,) = logs.namelist()
        assert "/" not in file
        assert {each.name for each in decode_log(logs.read(file)).header.entrants} == set(NAMES)
    for owner, bot in zip(owners, bots, strict=True):
        signed = {"Authorization": f"Bearer {create_api_token(owner, 'tests')}"}
        client.post(f"/api/v1/bots/{bot.pk}/retire", headers=signed)
        assert Bot.objects.get(pk=bot.pk).retired


def test_the_viewer_the_match_page_the_api_and_the_transcript_name_one_winner(room, client):
    """Three seats, which rotate, and a bot that takes what it can and then forfeits one game."""

    def forfeits_game_2(request, context):
        return [a for a in first_moves(request) if a.game_number != 2 or a.step < 45]

    def trails(request, context):
        return [
            bot_pb2.Answer(game_number=d.game_number, step=d.step, index=len(d.moves) - 1)
            for d in request.decisions
        ]

    scripts = {"Heron": forfeits_game_2, "Otter": trails, "Pike": first_moves}
    bots = {name: room.serve(ScriptedBot(script)) for name, script in scripts.items()}
    match = play(room, room.league(bots, players=3, games_per_match=3))
    said = client.get(f"/api/v1/matches/{match.pk}").json()
    log = decode_log(client.get(f"/api/v1/matches/{match.pk}/log").getvalue())
    summaries = client.get(match.get_absolute_url()).context["games"]
    assert [len(game["forfeits"]) for game in said["results"]] == [0, 1, 0]
    for game, result, summary in zip(said["results"], log.header.results, summaries, strict=True):
        seated = [said["entrants"][entrant]["bot"] for entrant in game["entrants"]]
        winners = [name for name, place in zip(seated, game["places"], strict=True) if place == 1]
        replay = client.get(f"/matches/{match.pk}/games/{game['number']}/").context["replay"]
        shown = game_document(log, result)
        assert replay["outcome"]["winners"] == winners
        assert (shown["players"], shown["places"]) == (seated, game["places"])
        assert (summary.winner or None) == (winners[0] if len(winners) == 1 else None)
        assert "Heron" not in winners or game["number"] != 2
