"""The gateway's process, between the real referee and bots that speak its protocol."""

import signal
import threading
from dataclasses import replace

import grpc
import pytest
from django.utils import timezone

from arena.errors import InputError
from arena.match.seed import Seed
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.v1.gateway_pb2 import DialRequest, Failure
from arena.wire.client import relay
from arena.wire.client.channel import Route, bearer
from tests.support.bots import ScriptedBot
from tests.support.games import EVERY_GAME
from tests.support.gateways import play_first_moves
from tests.support.marks import unix_only
from tests.support.programs import arena_json, eventually
from webui.leagues.bots import entering, owning
from webui.leagues.bots.dial_out import gateway_route
from webui.leagues.bots.readiness import DAY
from webui.leagues.models import Bot, League, Match

pytestmark = pytest.mark.django_db(transaction=True)

Status = grpc.StatusCode


@pytest.fixture
def league(room):
    return room.league({"Greedy": "greedy"}, matches_per_version=1)


@pytest.fixture
def heron(room, league):
    return entering.submit_bot(room.user("ann"), "Heron", None, [league])


def fresh(row):
    row.refresh_from_db()
    return row


def play_one(room, league):
    room.tick(league)
    assert room.work() == [True]
    return league.matches.latest("pk")


def once(dialler, misfortune):
    """Have it happen at the bot's next decision. What it returns is the reply."""

    def on_decide(call):
        dialler.on_decide = play_first_moves
        return misfortune(call)

    dialler.on_decide = on_decide


def call_describe(route):
    with route.open() as channel:
        stub = bot_pb2_grpc.BotServiceStub(channel)
        return stub.Describe.future(bot_pb2.DescribeRequest(), metadata=route.metadata).code()


def test_a_bot_is_paused_until_it_dials_out_and_again_when_it_leaves(room, league, heron, dial):
    assert "arena bot connect" in heron.paused_reason
    dialler = dial(heron.token)
    assert (dialler.welcome.name, fresh(heron).paused_at) == ("Heron", None)
    assert set(room.play(league)) == {"Greedy", "Heron"}
    assert heron.participations.get().forfeits == 0

    route = gateway_route(heron)
    dialler.hang_up()
    eventually(lambda: not fresh(heron).gateway)
    assert call_describe(route) is relay.ABSENT
    assert "not connected" in room.probe(heron).paused_reason


def test_a_wrong_token_is_refused(room, league, heron, dial):
    hosted = room.enter(room.user("bob"), "Hosted", league)
    number, _, proof = heron.token.partition("-")
    wrong = [
        "",
        "-",
        heron.secret,
        f"{number}-{heron.secret}",
        f"{hosted.pk}-{proof}",
        hosted.token,
    ]
    assert {dial(token).status for token in wrong} == {Status.UNAUTHENTICATED}
    assert fresh(heron).gateway == ""


@pytest.mark.parametrize("revoke", [owning.renew_secret, owning.retire])
def test_a_token_that_is_revoked_ends_its_stream(heron, dial, revoke):
    token = heron.token
    dialler = dial(token)
    revoke(heron)
    eventually(lambda: dialler.status)
    assert dial(token).status is Status.UNAUTHENTICATED


def test_the_workers_port_takes_only_their_secret_for_that_bot(room, league, heron, dial):
    dial(heron.token)
    route = gateway_route(fresh(heron))
    workers_own, which = route.metadata
    attempts = [
        (which,),
        (bearer(heron.token), which),
        (bearer(heron.secret), which),
        (workers_own, (relay.BOT_HEADER, str(heron.pk + 1))),
    ]
    assert {call_describe(Route(route.vetted, each)) for each in attempts} == {
        Status.UNAUTHENTICATED
    }
    assert call_describe(route) is Status.OK
    with pytest.raises(InputError, match="refused our secret"):
        entering.submit_bot(room.user("bob"), "Thief", heron.gateway, [league])


def test_one_bots_stream_cannot_answer_for_another(room, league, heron, dial):
    rival = entering.submit_bot(room.user("bob"), "Rival", None, [league])
    honest, forger = dial(heron.token), dial(rival.token)
    rival_route = gateway_route(fresh(rival))
    match = Match.objects.queue(league, [heron.pk, league.listed_bots.get().pk])
    seen_by_forger = len(forger.calls)

    def answer_after_a_forgery(call):
        # Each stream counts its own calls, and the forger must not hit its own next one.
        while max(own.call_id for own in forger.calls) < call.call_id:
            call_describe(rival_route)
        forger.send(DialRequest(call_id=call.call_id, failure=Failure(code=13)))
        # Its stream is in order, so the gateway has read the forgery once this is answered.
        assert call_describe(rival_route) is Status.OK
        return play_first_moves(call)

    honest.on_decide = answer_after_a_forgery
    room.work()
    assert (fresh(match).state, heron.participations.get().forfeits) == ("done", 0)
    assert {call.WhichOneof("kind") for call in forger.calls[seen_by_forger:]} == {"describe"}


def test_a_bot_that_cannot_move_fails_its_trial(room, heron, dial):
    refused = dial(heron.token, lambda call: DialRequest(call_id=call.call_id, decide={}))
    assert refused.status is Status.FAILED_PRECONDITION
    assert "failed every trial move" in refused.details
    assert (fresh(heron).gateway, heron.paused_reason) == ("", refused.details)
    assert room.probe(heron).paused_reason == refused.details


def test_what_a_bot_says_in_its_trial_is_for_its_owners_alone(room, league, heron, dial, client):
    def raise_an_error(call):
        answers = [
            {"game_number": each.game_number, "step": each.step, "error": "RuntimeError: my idea"}
            for each in call.decide.decisions
        ]
        return DialRequest(call_id=call.call_id, decide={"answers": answers})

    assert "my idea" in dial(heron.token, raise_an_error).details
    own = [f"/bots/{heron.pk}/", f"/api/v1/bots/{heron.pk}"]
    client.force_login(heron.owners.get())
    assert all("my idea" in client.get(path).text for path in own)
    client.force_login(room.user("teacher", is_organiser=True))
    for path in [*own, "/status/", "/leagues/cup/organise/"]:
        page = client.get(path).text
        assert "failed every trial move" in page, path
        assert "my idea" not in page, path


def test_a_newer_stream_takes_the_place_of_the_older(room, league, heron, dial):
    older, newer = dial(heron.token), dial(heron.token)
    assert eventually(lambda: older.status) is Status.ABORTED
    assert play_one(room, league).state == "done"
    assert newer.status is None


def test_a_bot_that_loses_its_connection_and_dials_again_plays_on(room, league, heron, dial):
    first, again = dial(heron.token), []
    once(first, lambda call: first.hang_up() or again.append(dial(heron.token)))
    match = play_one(room, league)
    assert (match.state, match.attempts, heron.participations.get().forfeits) == ("done", 1, 0)
    retried = next(call.decide for call in again[0].calls if call.HasField("decide"))
    lost = [call.decide for call in first.calls if call.HasField("decide")][-1]
    assert retried.decisions == lost.decisions
    assert retried.time_charged_ms > 0


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ({"failure": Failure(code=Status.UNAVAILABLE.value[0])}, "lost its connection"),
        ({"failure": Failure(code=relay.ABSENT.value[0], details="\0" * 10**5)}, "NOT_FOUND"),
        ({"failure": Failure(code=0)}, "UNKNOWN"),
        ({"finish": {}}, "INTERNAL"),
        ({"decide": {"answers": [{"note": "x" * 2**20}]}}, "lost its connection"),
        (None, "ran out of time"),
    ],
)
def test_a_bot_cannot_pass_its_failure_off_as_the_gateways(room, heron, dial, reply, fault):
    league = room.league({"Greedy": "greedy"}, matches_per_version=1, bank="0s", move_time="50ms")
    dial(heron.token).on_decide = lambda call: reply and DialRequest(call_id=call.call_id, **reply)
    assert play_one(room, league).state == "done"
    seat = heron.participations.get()
    assert seat.forfeits == 2
    assert fault in seat.fault


@unix_only
def test_a_gateway_that_stalls_for_longer_than_the_bank_costs_nothing(room, heron, dial, gateway):
    league = room.league({"Greedy": "greedy"}, matches_per_version=1, bank="500ms")

    def stall(call):
        gateway.process.send_signal(signal.SIGSTOP)
        threading.Timer(1.5, gateway.process.send_signal, [signal.SIGCONT]).start()
        return play_first_moves(call)

    once(dial(heron.token), stall)
    match = play_one(room, league)
    assert (match.state, heron.participations.get().forfeits) == ("done", 0)


@unix_only
def test_a_gateway_that_stays_frozen_means_a_new_deal(room, heron, dial, gateway, monkeypatch):
    league = room.league({"Greedy": "greedy"}, matches_per_version=1, bank="0s")
    monkeypatch.setattr(relay, "PATIENCE", 1.0)
    once(dial(heron.token), lambda call: gateway.process.send_signal(signal.SIGSTOP))
    try:
        match = play_one(room, league)
    finally:
        gateway.process.send_signal(signal.SIGCONT)
    assert (match.state, "Nobody is charged" in match.remark) == ("queued", True)


def test_a_gateway_that_is_killed_is_charged_to_nobody(room, dial, gateway):
    cup = room.league({"Greedy": "greedy"}, format="round-robin", grace="0s", start="manual")
    heron = entering.submit_bot(room.user("ann"), "Heron", None, [cup])
    once(dial(heron.token), lambda call: gateway.kill())
    match = Match.objects.queue(cup, [heron.pk, cup.listed_bots.get().pk], round_number=1)

    def attempt():
        Match.objects.update(not_before=None)
        assert room.work() == [True]
        return fresh(match).state, match.remark

    assert attempt() == ("queued", "We failed. Nobody is charged, and it is played again.")
    assert attempt() == ("queued", "Waiting for the gateway.")
    gateway.start("--for-workers", fresh(heron).gateway)
    assert attempt() == ("queued", "Waiting for the gateway.")
    assert room.probe(heron).paused_at is None
    dial(heron.token)
    assert attempt() == ("done", "")
    assert heron.participations.get().forfeits == 0


@pytest.mark.slow
def test_a_bot_left_behind_by_a_dead_gateway_comes_to_count_as_absent(room, heron, dial, dead_bot):
    dial(heron.token)
    Bot.objects.filter(pk=heron.pk).update(gateway=dead_bot.endpoint)
    eventually(lambda: not fresh(heron).gateway)
    assert "not connected" in room.probe(heron).paused_reason


def test_a_ladder_voids_so_many_lost_connections_a_day_and_says_so(room, heron, dial, client):
    league = room.league({"Greedy": "greedy"}, bank="0s", lost_connections_per_day=1)

    def close_the_laptop():
        dialler = dial(heron.token)
        once(dialler, lambda call: dialler.hang_up())
        Match.objects.queue(league, [heron.pk, league.listed_bots.get().pk])
        room.work()
        return league.matches.latest("pk")

    excused, counted = close_the_laptop(), close_the_laptop()
    assert (excused.void, counted.void) == (True, False)
    assert list(league.matches.counting()) == [counted]
    reason = "Heron lost its connection (1 of the 1 excused in 24 hours)"
    for page in (excused.get_absolute_url(), "/leagues/cup/record/", "/api/v1/leagues/cup/record"):
        assert reason in client.get(page).text
    assert "up to 1 for each bot in 24 hours" in client.get("/leagues/cup/").text

    league.matches.update(finished_at=excused.finished_at - DAY)
    assert close_the_laptop().void


@pytest.mark.parametrize("game", EVERY_GAME)
def test_local_play_and_league_play_send_the_same_decisions(room, serve, dial, monkeypatch, game):
    """Byte for byte, but for ids and the clock: to an endpoint, and through a gateway."""

    def without_ids_and_clock(requests):
        return [
            bot_pb2.DecideRequest(seed_hash=r.seed_hash, decisions=r.decisions).SerializeToString()
            for r in requests
        ]

    new_plan = League.new_plan
    monkeypatch.setattr(
        League, "new_plan", lambda self: replace(new_plan(self), seed=Seed.from_text("deal"))
    )
    one, other = ScriptedBot(), ScriptedBot()
    endpoints = [serve(bot).endpoint for bot in (one, other)]
    arena_json("play", game.id, *endpoints, "--games", 2, "--seed", "deal")

    league = room.league(game=game.id)
    hosted = room.enter(room.user("ann"), "Hosted", league)
    dialling = entering.submit_bot(room.user("bob"), "Dialling", None, [league])
    dialler = dial(dialling.token)
    del hosted.script.requests[:], hosted.script.finished[:], dialler.calls[:]
    Match.objects.queue(league, [hosted.pk, dialling.pk])
    assert room.work() == [True]

    relayed = [call.decide for call in dialler.calls if call.HasField("decide")]
    [finish] = [call.finish for call in dialler.calls if call.HasField("finish")]
    assert len(one.requests) > 10
    assert without_ids_and_clock(hosted.script.requests) == without_ids_and_clock(one.requests)
    assert without_ids_and_clock(relayed) == without_ids_and_clock(other.requests)
    for local, in_league, same in [
        (one.requests[0], hosted.script.requests[0], ("time_allowed_ms", "bank_ms")),
        (one.finished[0], hosted.script.finished[0], ("seed", "entrant", "results")),
        (other.finished[0], finish, ("seed", "entrant", "results")),
    ]:
        assert [getattr(local, key) for key in same] == [getattr(in_league, key) for key in same]


@pytest.mark.slow
def test_a_bot_is_probed_only_when_its_gateway_hears_something_new(room, heron, dial):
    def is_due():
        return fresh(heron).probe_at <= timezone.now()

    dialler = dial(heron.token)
    for label in ("one", "two"):
        room.probe(heron)
        assert fresh(heron).probe_at > timezone.now() + DAY / 24
        dialler.label = label
        eventually(is_due, 60)
