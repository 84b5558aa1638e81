import asyncio

import pytest

from arena.bots import greedy
from arena.wire.client.mirror import play_mirrored
from tests.support.bots import ScriptedBot, plan_for


@pytest.mark.parametrize(("seats", "teams"), [(2, False), (3, False), (4, True)])
def test_each_deal_is_played_from_every_side_so_that_a_twin_scores_a_half(serve, seats, teams):
    plan, twin = plan_for(seats=seats, teams=teams), serve(ScriptedBot())
    lane = [twin.as_bot("new"), *[twin.as_bot("old")] * (plan.seating.sides - 1)]
    mirrored = asyncio.run(play_mirrored(plan, lane, greedy.stand_in))
    logs = [match.log for match in mirrored.matches]
    assert len({log.games[0].shuffles for log in logs}) == 1
    assert len({log.header.match_id for log in logs}) == len(lane)
    sides = [log.header.names_by_seat(log.header.results[0]).index("new") for log in logs]
    assert sorted(sides) == list(range(len(lane)))
    assert mirrored.scores == pytest.approx([0.5] * len(plan.game_numbers))
