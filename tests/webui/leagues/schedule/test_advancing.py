from random import Random

from webui.leagues.schedule.advancing import advance
from webui.leagues.standings.table import refresh_standings


def test_a_league_is_never_finished_ahead_of_its_standings(room):
    league = room.league({"Greedy": "greedy", "Random": "random"}, format="round-robin")
    room.tick(league)
    before_the_result = refresh_standings(league)
    room.work()
    advance(league, before_the_result, Random(1))
    assert league.state == "finished"
    assert [row.games for row in league.standings.all()] == [2, 2]
