from webui.leagues.models import League
from workers.scheduler import Scheduler


def test_a_league_is_never_finished_ahead_of_its_standings(room, client):
    league = room.league({"Greedy": "greedy", "Random": "random"}, format="round-robin")
    room.tick(league)
    room.work()
    for _ in range(2):
        Scheduler(League.objects.all()).tend_leagues()
    assert League.objects.get().state == "counting"
    assert client.get("/api/v1/leagues/cup").json()["state"] == "running"
    room.tick(league)
    assert league.state == "finished"
    assert [row.games for row in league.standings.all()] == [2, 2]
