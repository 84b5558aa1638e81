"""`arena bot submit` and `connect`, as processes, with a real site and a real gateway."""

import os
import select
import signal
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import suppress

import pytest
from django.db import connection

from arena.errors import InputError
from arena.wire.ports import free_port
from tests.releases.shelf import command
from tests.support.bots import ScriptedBot, first_moves
from tests.support.folders import LINES_TOML, lines_program, write_folder
from tests.support.marks import unix_only
from tests.support.programs import ARENA, arena, refusal
from webui.accounts.tokens import create_api_token
from webui.leagues.bots import entering, owning
from webui.leagues.models import Match
from webui.leagues.schedule import rulings

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def site(live_server, gateway, settings, monkeypatch, tmp_path):
    settings.GATEWAY_PORT = gateway.port
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    return live_server.url


@pytest.fixture
def league(room):
    return room.league({"Greedy": "greedy"})


@pytest.fixture
def heron(room, league):
    return entering.submit_bot(room.user("ann"), "Heron", None, [league])


@pytest.fixture
def connect(site):
    running = []

    def start(player, *options):
        command = [*ARENA, "bot", "connect", player, "--site", site, *options]
        running.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        wait_for_line(running[-1], "Connected as")
        return running[-1]

    yield start
    for process in running:
        process.kill()
        process.communicate()


def wait_for_line(process, words):
    seen = []
    for line in process.stderr:
        if words in line:
            return
        seen.append(line)
    pytest.fail(f"it ended without saying {words}: {seen}")


def play(room, league, bot):
    match = Match.objects.queue(league, [bot.pk, league.listed_bots.get().pk])
    assert room.work() == [True]
    match.refresh_from_db()
    return match


def interrupted_once(script, interruption):
    def answer(request, context):
        script.answer = first_moves
        interruption()
        return first_moves(request)

    script.answer = answer


@unix_only
def test_ctrl_c_finishes_the_running_match_and_takes_no_other(room, league, heron, connect, serve):
    script, reasons = ScriptedBot(), []
    process = connect(serve(script).endpoint, "--token", heron.token)

    def press_ctrl_c():
        process.send_signal(signal.SIGINT)
        wait_for_line(process, "finishing 1 match")
        reasons.append(room.probe(heron).paused_reason)
        connection.close()

    interrupted_once(script, press_ctrl_c)
    assert play(room, league, heron).state == "done"
    wait_for_line(process, "Against Greedy at cassino: first in")
    assert process.wait(60) == 0
    assert reasons == ["the bot is stopping, and takes no new match: start it again"]
    assert play(room, league, heron).state == "cancelled"
    assert [seat.forfeits for seat in heron.participations.all()] == [0, 0]


def test_it_goes_through_the_proxy_that_the_environment_names(
    heron, connect, gateway, settings, monkeypatch
):
    """Only the proxy knows the gateway's name."""
    asked = []

    class Proxy(socketserver.StreamRequestHandler):
        def handle(self):
            asked.append(self.rfile.readline().split()[:2])
            while self.rfile.readline().strip():
                pass
            with socket.create_connection(("127.0.0.1", gateway.port)) as onward:
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                ends = {onward: self.connection, self.connection: onward}
                with suppress(OSError):
                    while data := (ready := select.select(ends, [], [])[0][0]).recv(65536):
                        ends[ready].sendall(data)

    proxy = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy)
    proxy.daemon_threads = True
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    settings.GATEWAY_URL = "gateway.invalid:8001"
    monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.server_address[1]}")
    try:
        connect("random", "--token", heron.token)
    finally:
        proxy.shutdown()
        proxy.server_close()
    assert asked == [[b"CONNECT", b"gateway.invalid:8001"]]


def test_it_says_its_version_that_it_rests_and_that_an_owner_has_left(room, heron, site):
    owning.accept_co_ownership(bob := room.user("bob"), owning.invite_co_owner(heron))
    hasty = "from arena.cli import joining, main; joining.RESTING_AFTER = 0; main.main()"
    command = [sys.executable, "-c", hasty, "bot", "connect", "random", "--site", site]
    pipes = {"stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--token", heron.token], **pipes) as process:
        try:
            said = process.stderr.readline() + process.stderr.readline()
            owning.give_up_ownership(heron, bob)
            wait_for_line(process, "an owner has left this bot")
        finally:
            process.kill()
    assert "Connected as Heron, version 1:" in said
    assert "Resting" in said


def test_a_bot_that_is_killed_mid_match_forfeits(room, heron, connect, serve):
    league, script = room.league({"Greedy": "greedy"}, bank="0s"), ScriptedBot()
    process = connect(serve(script).endpoint, "--token", heron.token)
    interrupted_once(script, lambda: (process.kill(), process.wait()))
    assert play(room, league, heron).void is False
    assert heron.participations.get().fault.startswith("lost its connection")


def test_it_comes_back_by_itself_to_a_gateway_that_has_moved(
    room, league, heron, connect, gateway, settings
):
    process = connect("random", "--token", heron.token)
    gateway.kill()
    settings.GATEWAY_PORT = gateway.port = free_port("127.0.0.1")
    gateway.start()
    wait_for_line(process, "Connected as Heron")
    assert play(room, league, heron).state == "done"
    assert heron.participations.get().forfeits == 0


@pytest.mark.slow
def test_a_laptop_that_sleeps_counts_as_disconnected_and_comes_back(room, heron, connect, serve):
    league, script = room.league({"Greedy": "greedy"}, lost_connections_per_day=1), ScriptedBot()
    process = connect(serve(script).endpoint, "--token", heron.token)
    interrupted_once(script, lambda: process.send_signal(signal.SIGSTOP))
    assert play(room, league, heron).void
    process.send_signal(signal.SIGCONT)
    wait_for_line(process, "Connected as Heron")
    match = play(room, league, heron)
    assert (match.state, match.void) == ("done", False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [
        {"bot.toml": LINES_TOML, "bot.py": lines_program()},
        {
            "bot.py": "import sqlite3\nbook = sqlite3.connect(':memory:')\n"
            "def decide(d):\n    return d.moves[book.execute('select 0').fetchone()[0]]"
        },
    ],
    ids=["lines", "python"],
)
def test_a_folder_dials_out(room, league, heron, connect, tmp_path, files):
    process = connect(write_folder(tmp_path / "heron", files), "--token", heron.token)
    assert play(room, league, heron).state == "done"
    assert heron.participations.get().forfeits == 0
    process.terminate()
    assert (process.wait(60), "Traceback" in process.stderr.read()) == (0, False)


def test_submit_enters_a_hosted_bot_in_the_ladders_of_its_games(
    room, league, site, serve, monkeypatch
):
    room.league(name="Other game", game="crapaud")
    room.league(name="Final", format="knockout", start="manual")
    ann = room.user("ann")
    monkeypatch.setenv("ARENA_API_TOKEN", create_api_token(ann, "laptop"))
    endpoint = serve(
        ScriptedBot(name="Pike", games=["cassino"], claim_code=ann.claim_code)
    ).endpoint
    done = arena("bot", "submit", endpoint, "--site", site, "--hosted")
    assert done.stdout.startswith("Pike is entered in cup: "), done.stderr
    assert (ann.bots.get().endpoint, ann.bots.get().paused_at) == (endpoint, None)


@pytest.fixture
def submit(site, heron, monkeypatch):
    """As the owner of Heron. Returns the lines that it prints."""
    monkeypatch.setenv("ARENA_API_TOKEN", create_api_token(heron.owners.get(), "laptop"))
    return lambda *words: command("bot", "submit", *words, "--site", site).splitlines()


def entered(bot):
    return sorted(bot.entries.values_list("league__slug", flat=True))


def test_submit_enters_the_bot_of_that_name_again_and_again(room, heron, submit):
    final = room.league({"Greedy": "greedy"}, name="Final", format="swiss", start="manual")
    words = "random", "--name", " HE\u200bRON", "--league", "final", "--league", "final"
    first = submit(*words)
    rulings.proceed(final, room.user("organiser", is_organiser=True))
    assert submit(*words) == first
    assert first[0].startswith("Heron is entered in cup, final: ")
    assert first[1].endswith("--name Heron")
    assert entered(heron.owners.get().bots.get()) == ["cup", "final"]


def test_submit_makes_a_new_bot_for_another_endpoint_or_after_a_retirement(
    room, heron, submit, serve
):
    ann = heron.owners.get()
    for name in "abc":
        room.league(name=name)
    port = serve("random", claim_code=ann.claim_code).port
    submit(f"localhost:{port}", "--hosted", "--name", "Heron", "--league", "a")
    submit(f"grpc://LocalHost:{port}/", "--hosted", "--name", "Heron", "--league", "b")
    owning.retire(heron)
    submit("random", "--name", "Heron", "--league", "c")
    assert [entered(bot) for bot in ann.bots.order_by("pk")] == [["cup"], ["a", "b"], ["c"]]


def test_submit_says_how_far_it_got(room, heron, submit):
    room.league(name="a")
    room.league({"Heron": "greedy"}, name="b")
    with pytest.raises(InputError, match=r"b already has a bot .* \(it is entered in a\)"):
        submit("random", "--name", "Heron", "--league", "a", "--league", "b")


def test_submit_and_the_first_trial_keep_to_the_bots_table_sizes(
    room, heron, submit, serve, connect
):
    three = room.league(name="Three", players=3)
    endpoint = serve(script := ScriptedBot(name="Heron", table_sizes=[2])).endpoint
    with pytest.raises(InputError, match="three: the bot does not play with 3 seats"):
        submit(endpoint, "--league", "three")
    assert submit(endpoint)[0].startswith("Heron is entered in cup: ")
    entering.enter(heron.owners.get(), heron, three)
    connect(endpoint)
    assert {each.seats for request in script.requests for each in request.decisions} == {2}


@pytest.mark.slow
def test_two_bots_of_one_name_each_get_a_line_that_connects(room, heron, submit, connect):
    twin = entering.submit_bot(heron.owners.get(), "Heron", None, [room.league(name="b")])
    connect("random", "--token", twin.token)
    third = room.league({"Greedy": "greedy"}, name="c")
    printed = submit("random", "--name", "Heron")
    assert (entered(heron), entered(twin)) == (["cup"], ["b", "c"])
    assert printed[1].endswith(f"--token {heron.token}")
    assert printed[3].endswith(f"--token {twin.token}")
    assert play(room, third, twin).state == "done"


@pytest.mark.slow
def test_bad_input_gets_one_line(room, heron, site, dead_bot, tmp_path):
    broken = tmp_path / "broken.py"
    broken.write_text("def decide(decision):\n    return 1 / 0\n")
    signed_in = {"ARENA_API_TOKEN": create_api_token(heron.owners.get(), "laptop")}
    cases = [
        (f"connect random --site {site} --token {heron.pk}-0", {}, "the token is wrong"),
        (f"connect random --site {site}", {}, "set ARENA_API_TOKEN"),
        (f"connect random --site {site}", signed_in, "add --name with one of Heron"),
        (f"connect random --site http://{dead_bot.endpoint}", {}, "cannot be reached"),
        ("submit random --site example", {}, "write it like https://"),
        (f"submit random --site {site}", {"ARENA_API_TOKEN": "0"}, "API token is refused"),
        (f"submit random --site {site} --league cap", signed_in, 'did you mean "cup"?'),
        (f"submit greedy --site {site}", signed_in, 'already has a bot called "greedy"'),
    ]

    def run(words, environment):
        return arena("bot", *words.split(), env=os.environ | environment, stdin=subprocess.DEVNULL)

    for words, environment, cure in cases:
        assert cure in refusal(run(words, environment))
    failed = run(f"connect {broken} --site {site} --name heron", signed_in)
    assert failed.returncode == 2
    assert "ZeroDivisionError" in failed.stderr.splitlines()[-1]
