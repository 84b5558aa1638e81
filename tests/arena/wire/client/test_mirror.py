import asyncio
from dataclasses import replace

import pytest

from arena.bots import greedy
from arena.match.verify import verify
from arena.wire.client.mirror import joined, play_in_lanes, scores, stretches
from tests.support.bots import ScriptedBot, plan_for


@pytest.mark.parametrize(("seats", "teams"), [(2, False), (3, False), (4, True)])
def test_each_deal_is_played_from_every_side_so_that_a_twin_scores_a_half(serve, seats, teams):
    plan, twin = plan_for(seats=seats, teams=teams), serve(ScriptedBot())
    sides = plan.seating.sides
    plan = replace(plan, games=3 * sides, same_deals=True)
    lane = [twin.as_bot("new", on_trust=True), *[twin.as_bot("old", on_trust=True)] * (sides - 1)]

    async def play():
        return [log async for log in play_in_lanes(stretches(plan, 2), [lane], greedy.stand_in)]

    logs = asyncio.run(play())
    assert len({log.header.match_id for log in logs}) == 2
    verify(log := joined(logs, 3 * sides))
    assert len({game.shuffles for game in log.games}) == 3
    seated = [log.header.names_by_seat(game).index("new") for game in log.header.results[-sides:]]
    assert sorted(seated) == list(range(sides))
    assert scores(log.header) == pytest.approx([0.5] * 3)
