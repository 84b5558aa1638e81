"""Celery's slots, started as macOS starts them."""

import pytest

from tests.support.arenas import league_file
from tests.support.programs import LIKE_A_MAC, is_running

pytestmark = [pytest.mark.slow, pytest.mark.thorough]


def test_spawned_slots_play_a_league_and_stop_with_the_arena(start_arena, redis_url):
    bots = {"Greedy": "greedy", "Random": "random", "Third": "random"}
    league = league_file(bots, format="round-robin", games_per_match=8)
    running = start_arena(league=league, ARENA_BROKER_URL=redis_url, **LIKE_A_MAC)
    running.wait_for("cup", "finished")
    assert running.leaders("cup")[0] == "Greedy"
    children = running.descendants()
    assert sum("billiard.spawn" in command for command in children.values()) == 2
    assert running.stop() == 0
    assert "Traceback" not in running.errors()
    assert not any(map(is_running, children))
