import pytest

from arena.wire.logfile.frame import deflate
from webui.leagues.matches import pruning
from webui.leagues.models import Incident, MatchLog


@pytest.mark.parametrize("damaged", [b"", b"no log", deflate(b"no log"), deflate(b"cut")[:-2]])
def test_an_unreadable_log_is_reported_once_and_holds_up_no_other(room, monkeypatch, damaged):
    league = room.league({"A": "random", "B": "random"}, matches_per_version=5)
    room.play(league)
    newest, bad, *older = MatchLog.objects.order_by("-pk").values_list("pk", flat=True)
    MatchLog.objects.filter(pk=bad).update(data=damaged)
    monkeypatch.setattr(pruning, "AT_ONCE", 1)

    more_left = [pruning.prune_logs(league, keep=1) for _ in range(len(older) + 2)]

    assert more_left == [True] * len(older) + [False, False]
    assert {log.pk for log in MatchLog.objects.filter(pruned=False)} == {newest, bad}
    assert bytes(MatchLog.objects.get(pk=bad).data) == damaged
    assert list(Incident.objects.values_list("kind", "match")) == [("log-unreadable", bad)]
