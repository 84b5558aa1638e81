import pytest

from tests.support.programs import arena, arena_json, refusal


@pytest.fixture
def results(tmp_path):
    """A file with a match of one game for each (winner, loser)."""

    def write(games, tail=""):
        rows = (f"{n},1,0,{won},1\n{n},1,1,{lost},2\n" for n, (won, lost) in enumerate(games))
        path = tmp_path / "results.csv"
        path.write_text(f"match,game,side,bot,place\n{''.join(rows)}{tail}")
        return path

    return write


def test_without_the_prior_odds_of_ten_to_one_are_400_points(results):
    first, second = arena_json("rate", results(["ba"] * 10 + ["ab"]), "--no-prior")["standings"]
    assert (first["bot"], first["games"], second["bot"]) == ("b", 11, "a")
    assert (first["rating"], second["rating"]) == pytest.approx((1700, 1300))
    assert first["low"] < first["rating"] < first["high"]


def test_a_lucky_newcomer_ranks_below_a_proven_bot_and_strangers_rank_apart(results):
    document = arena_json("rate", results(["xy"] * 20 + ["ab"] * 80 + ["ba"] * 20 + ["cb"]))
    rows = {row["bot"]: row for row in document["standings"]}
    assert document["groups"] == 2
    assert rows["c"]["rating"] > rows["a"]["rating"]
    assert rows["a"]["rank"] < rows["c"]["rank"]
    assert [row["group"] for row in rows.values()] == [1, 1, 1, 2, 2]
    assert (rows["x"]["rank"], rows["y"]["rank"]) == (1, 2)


def test_the_table_says_which_groups_never_met_and_what_is_doubtful(results):
    done = arena("rate", results([("[red]a", "b"), "cB"], tail="9,1,0,e,1\n"))
    assert "[red]a" in done.stdout
    assert "These 2 groups never met" in done.stdout
    assert "Left out 1 game with only one side, the first on line 6." in done.stderr
    assert '"b" and "B" are rated apart' in done.stderr


def test_a_bad_row_gets_one_line_with_its_file_and_number(results):
    path = results(["ab"], tail="1,1,0,a,first\n")
    assert f'{path}: line 4: "first" is not a place' in refusal(arena("rate", path))


def test_a_missing_file_gets_one_line(tmp_path):
    assert "check the path" in refusal(arena("rate", tmp_path / "nothing.csv"))
