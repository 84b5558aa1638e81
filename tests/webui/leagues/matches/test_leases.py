import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import grpc
import pytest
from django.db import Error, connection
from django.utils import timezone

from arena.wire.logfile.log import decode_header
from tests.support.bots import ScriptedBot, first_moves, plan_for, referee
from webui.leagues import locks
from webui.leagues.health import note_alive
from webui.leagues.matches import leases, recording
from webui.leagues.matches import queue as turns
from webui.leagues.matches.leases import LeaseLostError, claim, requeue_lapsed, startable
from webui.leagues.matches.recording import record
from webui.leagues.models import Bot, League, Match, MatchLog, Service
from webui.leagues.schedule import tournaments
from webui.leagues.standings.audit import discrepancies
from webui.leagues.standings.refitting import refit
from workers import tasks

PAIR = {"Greedy": "greedy", "Random": "random"}


def queue(league, *names):
    bots = {entry.bot.name: entry.bot_id for entry in league.entries.all()}
    return Match.objects.queue(league, [bots[name] for name in names or bots]).pk


def lapse():
    Match.objects.update(lease_until=timezone.now() - timedelta(seconds=5))
    requeue_lapsed()


def in_threads(work, arguments):
    def run(argument):
        try:
            return work(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(run, arguments))


def test_a_match_is_claimed_once_and_a_live_lease_is_left_alone(room):
    match_id = queue(room.league(PAIR))
    lease = claim(match_id)
    requeue_lapsed()
    assert claim(match_id) is None
    assert lease.renew()


def test_a_worker_whose_lease_has_lapsed_can_store_nothing(room, serve):
    match_id = queue(room.league(PAIR))
    stale = claim(match_id)
    lapse()
    fresh = claim(match_id)
    played = referee(plan_for(), serve("random"), serve("random"))
    assert not stale.renew()
    with pytest.raises(LeaseLostError):
        record(stale, played)
    assert not MatchLog.objects.exists()
    record(fresh, played)
    with pytest.raises(LeaseLostError):
        record(fresh, played)


def test_after_three_attempts_a_match_waits_for_the_organiser(room):
    match_id = queue(room.league(PAIR))
    states = []
    for _ in range(3):
        claim(match_id).begin_attempt()
        lapse()
        states.append(Match.objects.get().state)
    assert states == ["queued", "queued", "held"]


def test_a_worker_that_is_told_to_stop_uses_up_no_attempt(room):
    lease = claim(queue(room.league(PAIR)))
    lease.begin_attempt()
    lease.hand_back()
    assert list(Match.objects.values_list("state", "attempts")) == [("queued", 0)]


def test_an_endpoint_is_never_given_more_matches_than_it_accepts(room, dead_bot):
    league = room.league({"Heron": dead_bot, "Alias": dead_bot, **PAIR})
    first, second = queue(league, "Heron", "Greedy"), queue(league, "Alias", "Random")
    third = queue(league, "Greedy", "Random")
    assert startable(League.objects.all()) == [first, third]
    assert claim(first)
    assert claim(second) is None


def test_a_busy_league_cannot_starve_another_of_its_bots(room, serve):
    bots = {"Heron": serve("random"), "Otter": serve("random"), "Greedy": "greedy"}
    busy, other = room.league(bots, name="Busy"), room.league(bots, name="Other")
    claim(queue(busy, "Heron", "Greedy"))
    queue(other, "Heron", "Otter")
    queue(busy, "Otter", "Greedy")
    assert startable(League.objects.all()) == []


def test_a_long_queue_in_one_league_hides_no_match_of_another(room, dead_bot, monkeypatch):
    monkeypatch.setattr(turns, "LOOK_AHEAD", 2)
    long = room.league({"Heron": dead_bot, "Greedy": "greedy"}, name="Long")
    first, *_ = [queue(long) for _ in range(3)]
    other = queue(room.league(PAIR))
    assert startable(League.objects.all()) == [first, other]


def test_slow_bots_get_half_the_slots_while_quick_ones_wait(room, monkeypatch):
    league = room.league(PAIR | {"Slow": "random", "Slower": "random"})
    monkeypatch.setattr(recording, "SLOW_AFTER", 0)
    tasks.referee(queue(league, "Slow", "Slower"))
    slow = [queue(league, "Slow", "Greedy") for _ in range(3)]
    quick = [queue(league, "Greedy", "Random") for _ in range(2)]
    order = [slow[0], slow[1], quick[0], slow[1], slow[2], quick[1], slow[2]]
    # They may have one slot of two, two of three, and two of four; and any once nobody waits.
    assert [bool(claim(each)) for each in order] == [True, False, True, True, False, True, True]


def test_a_message_is_sent_again_only_once_it_must_have_been_lost(room):
    note_alive(Service.Kind.WORKER, slots=1)
    match_id, leagues = queue(room.league(PAIR)), League.objects.all()
    assert [leases.take_matches_to_send(leagues) for _ in range(2)] == [[match_id], []]
    Match.objects.update(sent_at=timezone.now() - timedelta(minutes=1))
    assert leases.take_matches_to_send(leagues) == [match_id]


def test_only_a_few_messages_wait_for_each_slot(room, monkeypatch):
    monkeypatch.setattr(leases, "MESSAGES_PER_SLOT", 2)
    league, leagues = room.league(PAIR), League.objects.all()
    ids = [queue(league) for _ in range(3)]
    assert leases.take_matches_to_send(leagues) == []
    note_alive(Service.Kind.WORKER, slots=1)
    assert [leases.take_matches_to_send(leagues) for _ in range(2)] == [ids[:2], []]


def test_slow_matches_do_not_keep_later_rounds_from_being_drawn(room, monkeypatch):
    monkeypatch.setattr(tournaments, "BACKLOG", 2)
    league = room.league(PAIR | {"Slow": "random"}, format="round-robin", rounds=5)
    Bot.objects.filter(name="Slow").update(slow=True)
    for _ in range(9):
        room.tick(league)
    assert league.matches.exclude(turns.IS_SLOW).count() == 2
    assert league.matches.count() < 15


def test_postgresql_ends_the_turn_of_a_process_that_has_frozen(transactional_db, monkeypatch):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has no server to do so: set ARENA_TEST_DATABASE_URL")
    monkeypatch.setattr(locks, "LEAST_PATIENCE", 1)
    monkeypatch.setattr(locks.settings, "LEASE_SECONDS", 1)

    def take_a_turn(_):
        with locks.changing_leagues():
            return True

    def freeze_until_another_has_had_its_turn():
        with locks.changing_leagues():
            assert in_threads(take_a_turn, [0]) == [True]
            Match.objects.count()

    with pytest.raises(Error):
        freeze_until_another_has_had_its_turn()
    connection.close()


def test_a_house_bots_failure_is_replayed_with_a_new_id_and_seed_and_charges_nobody(
    room, serve, settings
):
    failing = ScriptedBot(lambda request, context: context.abort(grpc.StatusCode.INTERNAL, ""))
    healthy_house, settings.HOUSE_ADDRESS = settings.HOUSE_ADDRESS, serve(failing).endpoint
    heron = ScriptedBot()
    match_id = queue(room.league({"Heron": serve(heron), "Greedy": "greedy"}))
    tasks.referee(match_id)
    assert list(Match.objects.values_list("state", "attempts")) == [("queued", 1)]
    settings.HOUSE_ADDRESS = healthy_house
    Match.objects.update(not_before=None)
    tasks.referee(match_id)
    header = decode_header(bytes(MatchLog.objects.get().data))
    assert not any(result.faults for result in header.results)
    assert heron.requests[0].match_id != header.match_id
    assert heron.requests[0].seed_hash != header.seed_hash


def test_while_the_house_is_down_matches_wait_and_nobody_is_paused(room, settings, dead_bot):
    settings.HOUSE_ADDRESS = dead_bot.endpoint
    league = room.league(PAIR)
    tasks.referee(queue(league))
    assert list(Match.objects.values_list("state", "attempts")) == [("queued", 0)]
    assert not league.entries.exclude(bot__paused_at=None)


def test_tasks_delivered_twice_and_finishing_together_count_once(transactional_db, room):
    league = room.league(PAIR | {"Third": "random"})
    ids = [queue(league, *pair) for pair in [("Greedy", "Random"), ("Random", "Third")] * 3]
    claimed = in_threads(tasks.referee, sorted(ids * 3))
    assert (sum(claimed), MatchLog.objects.count()) == (6, 6)
    refit(league)
    assert discrepancies(league) == []
    assert sorted(row.games for row in league.standings.all()) == [6, 6, 12]


def test_two_schedulers_draw_a_round_once(transactional_db, room):
    room.league({f"Bot {number}": "random" for number in range(4)}, format="swiss")
    in_threads(lambda _: room.tick(League.objects.get()), range(4))
    assert Match.objects.count() == 2


def test_a_task_stops_when_its_lease_is_lost(transactional_db, room, serve, settings):
    settings.LEASE_SECONDS = 1
    asked, dropped = threading.Event(), threading.Event()

    def stalls(request, context):
        context.add_callback(dropped.set)
        asked.set()
        dropped.wait(60)
        return first_moves(request)

    league = room.league({"Slow": serve(ScriptedBot(stalls)), "Greedy": "greedy"}, bank="1h")
    worker = threading.Thread(target=in_threads, args=[tasks.referee, [queue(league)]])
    worker.start()
    assert asked.wait(30)
    Match.objects.update(state="queued", token=None)
    assert dropped.wait(30)
    worker.join()
    assert (Match.objects.get().state, MatchLog.objects.count()) == ("queued", 0)


def test_no_rated_match_starts_once_its_league_has_closed_and_a_challenge_does(room):
    league = room.league(PAIR)
    rated, challenge = queue(league), queue(league)
    Match.objects.filter(pk=challenge).update(rated=False)
    League.objects.update(closes=timezone.now() - timedelta(seconds=5))
    assert startable(League.objects.all()) == [challenge]
    assert claim(rated) is None
