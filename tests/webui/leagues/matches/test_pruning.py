import hashlib

from arena.wire.logfile.log import decode_log
from webui.leagues.matches import pruning
from webui.leagues.models import League, MatchLog, Notebook
from webui.leagues.standings.audit import discrepancies, faulty_logs
from workers.scheduler import Scheduler

PAIR = {"Greedy": "greedy", "Random": "random"}


def pruned(league):
    logs = MatchLog.objects.filter(match__league=league).order_by("pk")
    return list(logs.values_list("pruned", flat=True))


def ratings(room, league):
    room.tick(league)
    return list(league.standings.values_list("bot", "rating", "low", "high", "games"))


def test_pruning_keeps_the_ratings_the_digest_and_the_newest_replays(room):
    league = room.league(PAIR, matches_per_version=3)
    room.play(league)
    before, whole = ratings(room, league), bytes(MatchLog.objects.earliest("pk").data)
    for match in league.matches.all():
        Notebook.objects.create(participation=match.participations.first(), notes=[])

    assert not pruning.prune_logs(league, keep=1)

    oldest, _, newest = MatchLog.objects.order_by("pk")
    assert pruned(league) == [True, True, False]
    assert len(oldest.data) < len(whole)
    assert oldest.sha256 == hashlib.sha256(whole).hexdigest()
    assert len(decode_log(bytes(newest.data)).games) == 2
    assert Notebook.objects.get().participation.match_id == newest.pk
    assert ratings(room, league) == before
    assert [*faulty_logs(league, lambda _: None), *discrepancies(league)] == []


def test_the_scheduler_prunes_ladders_in_turns_and_only_when_told_to(room, settings, monkeypatch):
    monkeypatch.setattr(pruning, "AT_ONCE", 1)
    ladder = room.league(PAIR, name="Ladder", matches_per_version=3)
    cup = room.league(PAIR, format="round-robin", rounds=2)
    room.play(ladder)
    room.play(cup)
    Scheduler(League.objects.all()).tick()
    assert pruned(ladder) == [False] * 3

    settings.KEEP_REPLAYS = 1
    scheduler = Scheduler(League.objects.all())
    scheduler.tick()
    assert pruned(ladder) == [False, True, False]
    scheduler.tick()
    assert (pruned(ladder), pruned(cup)) == ([True, True, False], [False] * 2)
