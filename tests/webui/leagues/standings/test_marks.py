import csv
import io
import zipfile

import pytest

from arena.match.tally import squares_by_deal
from tests.support.courses import CRASHING, OTHER
from tests.support.uploads import BOT
from webui.leagues.config.applying import apply_spec
from webui.leagues.config.spec import LeagueSpec, SpecError, read_spec
from webui.leagues.models import Entry, League
from webui.leagues.schedule import rulings
from webui.leagues.standings import exports, frozen_code
from webui.leagues.standings.audit import discrepancies
from webui.leagues.standings.marking import against
from webui.leagues.standings.results import Result

GAUNTLET = {"name": "Exam", "game": "cassino", "format": "gauntlet"}
REFERENCE = {"name": "Greedy", "house": "greedy", "reference": True}


def scored(points, scheduled=2, squares=None, deals="fresh", **weights):
    """Against bot 2, in matches of 100 games."""
    results = [
        Result(number, number, 100, (1, 2), (1, 2), ((0, won), (100 - won, 0)), (False, False))
        for number, won in enumerate(points)
    ]
    league = League(players=2, teams=False, deals=deals)
    return against(league, Entry(bot_id=2, **weights), scheduled, results, squares or {})


@pytest.mark.parametrize(
    ("points", "needs", "earned", "is_close"),
    [
        ([40, 50], 0.45, 30, True),
        ([40, 49.5], 0.45, 0, True),
        ([70, 80], 0.45, 30, False),
        ([80], 0.45, 0, False),
        ([], 0.45, 0, False),
        ([40, 50], None, 13.5, False),
    ],
)
def test_a_reference_is_worth_its_points_from_the_score_that_it_needs(
    points, needs, earned, is_close
):
    score = scored(points, worth=30, needs=needs)
    assert (score.earned, score.is_close) == (earned, is_close)


def test_both_passes_of_a_deal_are_one_piece_of_evidence():
    def width(**how):
        score = scored([50], scheduled=1, **how)
        return round(score.high - score.low, 2)

    assert width() == 0.19
    assert width(deals="same", squares={0: [0, 25]}) == 0.27, "each deal was won or lost twice"
    assert width(deals="same", squares={0: [0, 12.5]}) == 0.07, "each deal was split"


def test_marks_follow_the_weights_and_a_change_of_them_is_on_the_record(course):
    league = course.create(
        "Ada", "Ben", bots={"Reference": "random", "Reference 2": "random"}, games_per_match=4
    )
    course.hand_in("Ben", CRASHING)
    course.hand_in("Ada")
    course.wait(2)
    course.play()
    plain, match = course.grades()["Ada"], league.matches.last()
    first, second = (each.score for each in plain.against)
    assert plain.mark == 50 * (first + second) > 0
    assert match.participations.first().squares == squares_by_deal(course.exam.log(match).header, 0)

    spec = LeagueSpec.of(league)
    spec.bots[0].worth, spec.bots[0].needs, spec.bots[1].worth = 30, first, 10
    apply_spec(spec)
    course.play()
    assert course.marks() == {"Ada": 30 + 10 * second, "Ben": 30 * (first == 0)}
    assert "worth of Reference from – to 30" in league.rulings.last().action
    sheet = b"".join(exports.grades_sheet(league)).decode("utf-8-sig")
    ada, _ = csv.DictReader(io.StringIO(sheet))
    figures = [float(ada[f"{key} against Reference"]) for key in ("low", "score", "high")]
    assert figures == sorted(figures)
    assert (figures[1], ada["sha256"]) == (first, course.frozen("Ada").sha256)

    rulings.disqualify(league.entries.get(bot__name="Reference"), None, "It was broken")
    course.play()
    assert (course.marks()["Ada"], discrepancies(league)) == (10 * second, [])


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        ({"bots": [REFERENCE | {"worth": 1, "needs": 45}]}, "write 45% as 0.45"),
        ({"bots": [REFERENCE | {"needs": 0.5}]}, "give it a worth"),
        ({"bots": [REFERENCE | {"worth": "nan"}]}, "finite number"),
        ({"bots": [REFERENCE | {"worth": "much"}]}, "should be a number"),
        ({"bots": [REFERENCE | {"worth": 1}, REFERENCE | {"name": "B"}]}, "or worth = 0"),
        ({"bots": [REFERENCE, {"name": "B", "house": "random", "worth": 1}]}, "reference = true"),
        ({"format": "ladder", "hold_marks": True}, "means nothing in a ladder"),
        ({"instructions": "x" * 20_001}, "at most 20000"),
    ],
)
def test_a_marking_that_cannot_be_meant_is_refused(settings, cure):
    with pytest.raises(SpecError, match=cure):
        read_spec(GAUNTLET | settings)


def test_the_code_has_a_folder_for_each_person_or_group_and_equal_entries_are_listed(course):
    league = course.create("Élise ../Roy:one", "ben:one", "Cy", "李", "Di")
    course.hand_in("Élise ../Roy")
    course.hand_in("Cy")
    unspelt = course.hand_in("李", OTHER).version.bot_id
    course.wait(2)
    course.hand_in("Cy", CRASHING, leagues=[])
    frozen_code.write_code(league, file := io.BytesIO())
    archive = zipfile.ZipFile(file)
    assert {name: archive.read(name).decode() for name in archive.namelist()} == {
        "elise-roy+ben/bot.py": BOT,
        "cy/bot.py": BOT,
        f"bot-{unspelt}/bot.py": OTHER,
    }
    (equal,) = frozen_code.equal_code(league)
    assert [each.names for each in equal] == [["Élise ../Roy", "ben"], ["Cy"]]
