import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from webui.leagues.config.estimate import estimate
from webui.leagues.config.spec import LeagueSpec, SpecError

PAIR = {"Greedy": "greedy", "Random": "random"}


def test_applying_twice_writes_nothing(room, dead_bot):
    settings = {
        "bots": PAIR | {"Heron": dead_bot},
        "closes": "2999-01-01T01:00+01:00",
        "bank": "1.5s",
    }
    assert room.apply(**settings).created
    with CaptureQueriesContext(connection) as queries:
        again = room.apply(**settings)
    assert (again.created, again.changes) == (False, [])
    assert not [q for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def test_the_stored_settings_read_back_as_they_were_given(room):
    league = room.league(PAIR, format="swiss", rounds=3, grace="90s")
    spec = LeagueSpec.of(league).model_dump(mode="json")
    assert (spec["rounds"], spec["grace"], spec["bots"][1]["house"]) == (3, "90s", "random")


def test_anything_may_change_before_a_match_is_drawn(room):
    room.tick(room.league(PAIR, format="swiss", start="manual"))
    league = room.league({"Greedy": "greedy", "Other": "random"}, game="crapaud", format="knockout")
    assert room.play(league) == ["Greedy", "Other"]


@pytest.mark.parametrize(
    ("form", "edit"),
    [
        ("ladder", {"game": "crapaud"}),
        ("ladder", {"format": "swiss"}),
        ("ladder", {"players": 3}),
        ("ladder", {"bots": PAIR | {"Random": "greedy"}}),
        ("swiss", {"games_per_match": 4}),
        ("swiss", {"move_time": "1s"}),
        ("swiss", {"rounds": 9}),
        ("swiss", {"bots": PAIR | {"Late": "greedy"}}),
        ("swiss", {"bots": {"Greedy": "greedy"}}),
    ],
)
def test_an_edit_that_would_invalidate_results_is_refused_whole_with_the_cure(room, form, edit):
    league = room.league(PAIR, format=form)
    room.play(league)
    before = LeagueSpec.of(league)
    with pytest.raises(SpecError, match=r"give a new slug|give this one a new name"):
        room.apply(**{"bots": PAIR, "format": form, "description": "Changed"} | edit)
    league.refresh_from_db()
    assert LeagueSpec.of(league) == before


def test_a_ladder_takes_new_bots_retires_dropped_ones_and_records_the_edit(room):
    room.play(room.league(PAIR))
    league = room.league({"Greedy": "greedy", "Late": "random"}, move_time="1s")
    room.play(league)
    assert {row.bot.name: row.status for row in league.standings.all()} == {
        "Greedy": "ranked",
        "Late": "ranked",
        "Random": "retired",
    }
    assert league.rulings.get().action == "Changed move_time, added Late, retired Random"
    assert room.apply(PAIR | {"Late": "random"}, move_time="1s").changes == ["changed Random"]


def test_a_file_cannot_take_over_an_authors_bot(room):
    room.enter(room.user("author"), "Heron", room.league())
    with pytest.raises(SpecError, match="has entered: rename this one"):
        room.apply({"heron": "greedy"})


def test_a_final_names_a_ladder_that_exists(room):
    room.league(name="Practice")
    with pytest.raises(SpecError, match='did you mean "practice"'):
        room.league(format="knockout", seed_from="practise")


def test_the_estimate_counts_the_matches_and_grows_with_the_clock(room):
    bots = {f"Bot {number}": "random" for number in range(6)}
    league = room.league(bots, format="round-robin", games_per_match=32)
    # Five rounds of 768 decisions each at 0.2 s, with 48 calls at 0.3 s and the bank: 15 minutes.
    assert estimate(league).startswith("15 matches in 5 rounds")
    assert "up to 15 minutes" in estimate(league)
    league = room.league(
        bots, format="round-robin", games_per_match=32, move_time="2s", match_time="1h"
    )
    assert "up to 2 hours" in estimate(league)
