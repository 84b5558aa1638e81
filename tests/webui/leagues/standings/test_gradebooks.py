import pytest

from arena.errors import InputError
from tests.support.class_lists import exported
from webui.leagues.members import roster
from webui.leagues.schedule import rulings
from webui.leagues.standings.gradebooks import Gradebook, GradebookFile, gradebook_file
from webui.leagues.standings.grades import Grade, grades_of
from workers.commands import league_desk


def lines(file):
    return b"".join(file.sheet()).decode("utf-8-sig").split("\r\n")[:-1]


def marked(league, gradebook, *marks):
    grades = [Grade(m, "", mark=mark) for m, mark in zip(league.roster, marks, strict=True)]
    return GradebookFile(league, Gradebook(gradebook), grades)


FILES = {
    "canvas": [
        "Student,ID,SIS User ID,SIS Login ID,Section,Cup",
        "    Points Possible,,,,,100",
        '"Quill, Mara",4101,00071,mquill,CS 101,87.5',
        '"Roux, Émile",4102,00072,eroux,CS 101,',
    ],
    "moodle": [
        "Email address,Full name,Cup",
        "mara@example.org,Mara Quill,87.5",
        "emile@example.org,Émile Roux,-",
    ],
    "blackboard": [
        '"Last Name","First Name","Username","Cup [Total Pts: 100 Score] |31378"',
        '"Quill","Mara","mquill","87.5"',
        '"Roux","Émile","e_roux",""',
    ],
    "brightspace": [
        "OrgDefinedId,Username,Cup Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator",
        "#00071,#mquill,87.5,#",
        "#00072,#eroux,,#",
    ],
}


@pytest.mark.parametrize("gradebook", FILES)
def test_marks_go_back_with_the_keys_that_came(room, gradebook):
    roster.import_roster(league := room.league(), exported(gradebook))
    file = marked(league, gradebook, 87.5, None)
    assert lines(file) == FILES[gradebook]
    assert file.warnings == ["1 mark is not final, and is left empty"]


@pytest.mark.parametrize("gradebook", FILES)
def test_a_plain_lists_ids_are_not_passed_off_as_a_gradebooks(room, gradebook):
    roster.import_roster(league := room.league(), b"Name,ID,Section\nAl,4101,A")
    with pytest.raises(InputError, match=r"knows people by .* add that file to the roster"):
        gradebook_file(league, Gradebook(gradebook))


def test_whoever_lacks_a_key_of_their_own_is_left_out_and_named(room):
    people = "name,id,email\nAl,1,a@example.org\nBo,2,\nCy,3,c@example.org\nDi,4,C@example.org"
    roster.import_roster(league := room.league(), people.encode())
    file = marked(league, "moodle", 0, 100, 50, 60)
    assert lines(file)[1:] == ["a@example.org,Al,0"]
    assert file.warnings[0].endswith('no key of their own in Moodle: "Bo", "Cy", "Di"')


def test_a_key_is_never_escaped_and_no_formula_is_written(room):
    people = "Last Name,Username\n=Al,-al\nBo,+33.bo@x\nCy,=cmd|x!A1\nDi,@SUM(A1)"
    roster.import_roster(league := room.league(name="=Final"), people.encode())
    assert lines(marked(league, "blackboard", 100, 20, 3, 4)) == [
        '"Last Name","First Name","Username","\'=Final [Total Pts: 100 Score]"',
        '"\'=Al","","-al","100"',
        '"Bo","","+33.bo@x","20"',
    ]


def test_canvas_is_not_given_a_heading_that_it_would_ignore(room):
    roster.import_roster(league := room.league(name="Final Score"), exported("canvas-groups"))
    assert lines(marked(league, "canvas", 1, 2))[0].endswith(",Section,Final-Score")


def test_the_site_the_api_and_the_command_give_a_played_leagues_marks(
    room, client, tmp_path, capsys
):
    league = room.league({"Reference": "random"}, format="gauntlet", start="manual")
    roster.import_roster(league, exported("canvas"))
    roster.join(mara := room.user("mara"), roster.link_token(league.roster[0]))
    room.enter(mara, "Heron", league)
    client.force_login(room.user("teacher", is_organiser=True))
    address = "/api/v1/leagues/cup/grades.csv?gradebook="
    page = client.get("/leagues/cup/organise/").text
    assert (f"{address}canvas" in page, f"{address}moodle" in page) == (True, False)
    assert "2 marks are not final" in page
    assert client.get(f"{address}canvas")["Arena-Not-Final"] == "2"
    assert client.get(f"{address}moodle").status_code == 422
    league_desk.export(league, tmp_path, "canvas")
    assert "2 marks are not final" in capsys.readouterr().err

    rulings.proceed(league, None)
    room.play(league)
    assert tmp_path / "grades-canvas.csv" in league_desk.export(league, tmp_path, "canvas")
    written = (tmp_path / "grades-canvas.csv").read_bytes()
    assert client.get(f"{address}canvas").getvalue() == written
    marks = [float(line.rpartition(b",")[2]) for line in written.splitlines()[1:]]
    assert marks == [100, grades_of(league)[0].mark, 0]
