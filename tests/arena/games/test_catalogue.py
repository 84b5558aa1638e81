import pytest

from arena.errors import InputError
from arena.games import GAMES, find_game, find_seating
from tests.support.plugins import SWAP
from tests.support.programs import arena


def test_a_plugin_follows_our_games(plugins):
    ours = list(GAMES)
    plugins.write()
    assert (ours[:2], list(GAMES), list(GAMES.plugins)) == (
        ["crapaud", "cassino"],
        [*ours, "swap"],
        ["swap"],
    )


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import nowhere", "No module named 'nowhere' (arena_aaa.py, line 1"),
        ("def (:", "SyntaxError"),
        ("import sys; sys.exit(3)", "SystemExit: 3"),
        ("", "has no attribute 'FAMILY'"),
        ("FAMILY = 3", "arena_aaa:FAMILY, which is no GameFamily"),
        (SWAP.replace('id = "swap"', 'id = "cassino"'), "another game has the id cassino"),
        (SWAP.replace('id = "swap"', 'id = "My game"'), "small letters"),
        (SWAP.replace("Seating(2), ", "Seating(9), "), "Seating(2) to Seating(6)"),
        (SWAP.replace("Seating(2), ", ""), "the seatings of swap must be a list"),
        (SWAP.replace('counter("")', "counter([])"), 'each="seat"'),
        (SWAP.replace("won = pile", "scores = pile"), "Game.scores is a name of Rules"),
        (SWAP.replace('each="side"', 'each="team"'), 'write "seat" or "side"'),
    ],
)
def test_one_that_fails_to_load_is_named_and_stops_no_other(plugins, source, cause):
    plugins.write(source, "aaa")
    plugins.write()
    (failure,) = GAMES.failures
    assert failure.startswith("the plug-in arena-aaa did not load")
    assert cause in failure
    assert (len(GAMES), GAMES["cassino"].family) == (10, "cassino")
    with pytest.raises(InputError, match="arena-aaa did not load"):
        find_game("aaa")


def test_the_list_of_games_names_it_and_is_whole(plugins):
    plugins.write("1 / 0")
    done = arena("games")
    assert (done.returncode, "krypkasino" in done.stdout) == (0, True)
    assert "arena-swap did not load, so mend it or remove it. ZeroDivisionError" in done.stderr


@pytest.mark.parametrize(
    ("seats", "cure"), [(3, "swap is for 2, 4 players, not 3"), (4, "only as two teams")]
)
def test_a_table_that_a_game_lacks_is_refused_with_those_that_it_has(plugins, seats, cure):
    plugins.write()
    with pytest.raises(InputError, match=cure):
        find_seating(GAMES["swap"], seats)
