"""Rosters as gradebooks, forms and spreadsheets save them, and what adding one says."""

import io
import re
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from arena.errors import InputError
from tests.support.class_lists import exported
from webui.accounts.tokens import create_api_token
from webui.leagues.members import leaving, roster
from workers.commands import league_desk

MARA, EMILE = "mara@example.org", "emile@example.org"


@pytest.fixture
def league(room):
    return room.league()


def add(league, text):
    return roster.import_roster(league, text.encode() if isinstance(text, str) else text)


def people(league, *fields):
    return list(league.roster.values_list(*fields or ("name", "identifier", "email")))


def said(report):
    return {line.line: "; ".join(line.remarks) for line in report.lines if line.remarks}


@pytest.mark.parametrize(
    ("system", "members", "passed_over"),
    [
        ("canvas", [("Quill, Mara", "4101", ""), ("Roux, Émile", "4102", "")], [2, 3, 6]),
        ("canvas-groups", [("Mara Quill", "4101", ""), ("Émile Roux", "4102", "")], []),
        ("moodle", [("Mara Quill", "00071", MARA), ("Émile Roux", EMILE, EMILE)], []),
        ("moodle-worksheet", [("Mara Quill", MARA, MARA), ("Émile Roux", EMILE, EMILE)], []),
        ("blackboard", [("Mara Quill", "00071", ""), ("Émile Roux", "e_roux", "")], [4]),
        ("brightspace", [("Mara Quill", "00071", MARA), ("Émile Roux", "00072", EMILE)], []),
        ("github", [("Mara Quill", MARA, MARA), (EMILE,) * 3, ("ub@example.org",) * 3], []),
        ("forms", [("Émile Roux", "00072", EMILE), ("Mara Quill", "00071", MARA)], [2]),
    ],
)
def test_each_systems_export_gives_its_people_and_none_of_their_marks(
    league, system, members, passed_over
):
    report = add(league, exported(system))
    assert people(league) == members
    assert list(said(report)) == passed_over
    assert len(report.lines) == exported(system).count(b"\n") - 1
    assert "7.25" not in str(people(league, "columns"))
    assert add(league, exported(system)).unchanged == len(members)


def test_blackboards_xls_is_text(league):
    add(league, exported("blackboard").decode().replace('","', '"\t"').encode("utf-16"))
    assert people(league, "identifier") == [("00071",), ("e_roux",)]


def test_the_barest_exports_are_read_too(league):
    add(league, "OrgDefinedId,Last Name,First Name\n#00071,Quill,Mara")
    add(league, 'Student,ID,SIS User ID,SIS Login ID,Section\nPoints Possible,,,,\n"Lee, Bo",7,,,A')
    add(
        league,
        'Étudiant;ID;SIS Login ID\nPoints possibles;;\n"Roy, Al";8;\nÉtudiant test;9;' + "a" * 40,
    )
    assert people(league, "identifier") == [("00071",), ("7",), ("8",)]


def test_a_row_that_names_nobody_and_a_column_that_is_not_kept_are_reported(league):
    report = add(league, "name,gruop,note\nAl,1,\n,,ask Bo")
    assert said(report) == {3: "it has no name, id or email"}
    assert report.notes == ['these columns are not kept: "gruop", "note"']


def test_github_gives_a_name_once_its_owner_has_one(league):
    add(league, exported("github"))
    report = add(league, exported("github").replace(b'"583232",""', b'"583232","E. Roux"'))
    assert said(report) == {3: f'the name "{EMILE}" becomes "E. Roux"'}


def test_canvass_groups_join_its_gradebook_and_both_join_a_plain_list(league):
    add(league, "name,id\nMara Quill,71\nEmile Roux,72")
    assert add(league, exported("canvas")).changed == 2
    assert said(add(league, exported("canvas-groups")))[2].startswith('joins the group "Pair 1"')
    add(league, "Name,ID\nMara Quill,71")
    assert people(league, "identifier", "group") == [("71", "Pair 1"), ("72", "Pair 1")]
    kept = {"Student": "Quill, Mara", "ID": "4101", "SIS User ID": "00071", "Section": "CS 101"}
    assert league.roster[0].columns.items() >= kept.items()


@pytest.mark.parametrize("other", ["Tom Lee", "Mary Smith", "T. Lee", "M. L."])
def test_somebody_else_with_a_members_id_is_refused(league, other):
    add(league, "name,id,email\nMary Lee,3,mary@example.org")
    with pytest.raises(InputError, match='has the id of "Mary Lee"'):
        add(league, f"name,id,email\n{other},3,tom@example.org")
    assert people(league) == [("Mary Lee", "3", "mary@example.org")]


def test_somebody_else_with_a_removed_members_id_does_not_get_their_row(room, league):
    add(league, "name,id\nMary Lee,3")
    roster.join(room.user("mary"), roster.link_token(mary := league.roster.get()))
    leaving.remove_member(mary)
    add(league, "name,id\nTom Lee,3")
    assert league.roster.get().pk != mary.pk


@pytest.mark.parametrize("row", ['"LEE, Mary Ann",3,', "M. Lee,3,", "Mary Smith,3,m@example.org"])
def test_a_member_is_known_under_another_spelling_or_by_a_second_key(league, row):
    add(league, "name,id,email\nMary Lee,3,m@example.org")
    report = add(league, f"name,id,email\n{row}")
    assert (report.unchanged, people(league, "name")) == (1, [("Mary Lee",)])
    assert "correct it on the member's page" in said(report)[2]


def test_a_name_that_staff_corrected_survives_the_gradebooks_next_export(league):
    add(league, text := "name,id\nRobert Lee,3")
    roster.correct_member(league.roster.get(), "Bobbie Lee", "3", "", "Fox", "Pair 1")
    assert said(add(league, text)) == {}
    assert people(league, "name", "group") == [("Bobbie Lee", "Pair 1")]


def test_with_no_ids_an_email_a_pseudonym_and_a_group_are_corrected(league):
    add(league, "name,email\nAl,typo@example.org\nBo,bo@example.org")
    new = "name,email,pseudonym,group\nAl,al@example.org,Fox,A\nBo,bo@example.org,Owl,a"
    report = add(league, new)
    assert people(league, "identifier", "email", "pseudonym", "group") == [
        ("al@example.org", "al@example.org", "Fox", "A"),
        ("bo@example.org", "bo@example.org", "Owl", "A"),
    ]
    assert "if this is somebody else" in said(report)[2]
    assert said(add(league, "name,group\nAl,")) == {2: 'leaves the group "A"'}
    with pytest.raises(InputError, match='line 2: the pseudonym "owl" is taken'):
        add(league, "name,pseudonym\nAl,owl")
    assert add(league, "name,pseudonym\nAl,Owl\nBo,Fox").changed == 2


def test_namesakes_are_never_guessed_between(league):
    add(league, "name,email\nAl,a@example.org")
    assert add(league, "name,email\nAl,b@example.org\nAl,c@example.org").passed_over == 2
    report = add(league, "name,email\nAl,b@example.org\nAl,a@example.org")
    assert said(report) == {2: "somebody else on the roster has this name"}
    assert add(league, "name,group\nAl,A").passed_over == 1
    assert people(league, "email", "group") == [("a@example.org", ""), ("b@example.org", "")]


@pytest.mark.parametrize(("heading", "group"), [("Groups", ""), ("Groupe", ""), ("Group", "TD 1")])
def test_a_whole_section_shares_no_mark_unless_the_column_is_headed_group(league, heading, group):
    report = add(league, f"name,{heading}\n" + "".join(f"P{n},TD 1\n" for n in range(7)))
    assert set(people(league, "group")) == {(group,)}
    assert "one bot and one mark" in report.notes[0]


def test_a_file_that_is_not_unicode_is_said_to_be_so_and_saving_it_again_mends_the_names(league):
    text = "name,id\nŁukasz,1\nMichał Nowak,2"
    report, _ = roster.preview_roster(league, text.encode("cp1250"))
    assert ([line.name for line in report.lines], people(league)) == (
        ["£ukasz", "Micha³ Nowak"],
        [],
    )
    assert "not Unicode" in add(league, text.encode("cp1250")).notes[0]
    assert add(league, text).notes == []
    assert people(league, "name") == [("Łukasz",), ("Michał Nowak",)]


def workbook(*rows, prepare=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    prepare(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_sheet(xml):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(["name"]))) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            new.writestr(name, xml if name.endswith("sheet1.xml") else old.read(name))
    return file.getvalue()


def test_a_workbook_is_read_as_it_is_shown(league):
    def prepare(book):
        book.active["B4"].number_format = "00000"
        book.create_sheet("Notes")

    rows = ["Class 4"], [], ["Name", "ID", "Group"], ["Żak,\nAda", 71, 1.0], ['Bo "B"', 2.0e10]
    report = add(league, workbook(*rows, prepare=prepare))
    assert people(league, "name", "identifier", "group") == [
        *(("Żak, Ada", "00071", "1"), ('Bo "B"', "20000000000", ""))
    ]
    assert [line.line for line in report.lines] == [4, 5]
    assert report.notes == ['of the workbook\'s sheets, only "Sheet" was read']


SHEET = '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
END = "</sheetData></worksheet>"


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: with_sheet(" " * 17_000_000), "far more than a roster"),
        (lambda: with_sheet(f"{SHEET}<row>{'<c/>' * 1_000_000}</row>{END}"), "far more"),
        (lambda: with_sheet(SHEET + '<row><c r="XFD1"/></row>' * 400 + END), "far more"),
        (lambda: with_sheet(f'<!DOCTYPE x [<!ENTITY a "b">]>{SHEET}{END}'), "no .xlsx workbook"),
        (lambda: with_sheet("<worksheet"), "no .xlsx workbook"),
        (lambda: workbook(["name"], ["Al"])[:-30], "damaged or cut short"),
        (workbook, "the file is empty"),
    ],
    ids=["bytes", "cells", "far cells", "entities", "broken", "cut", "empty"],
)
def test_a_workbook_that_is_a_bomb_or_is_damaged_is_refused(league, make, told):
    with pytest.raises(InputError, match=told):
        add(league, make())


def test_the_site_stores_nothing_until_the_preview_is_confirmed(room, league, client):
    client.force_login(room.user("teacher", is_organiser=True))
    data = exported("canvas").replace(b"Quill", b"<b>Quill")
    page = client.post("/leagues/cup/roster/", {"file": SimpleUploadedFile("a.csv", data)}).text
    assert ("&lt;b&gt;Quill" in page, "test student" in page, people(league)) == (True, True, [])
    form = {"people": re.search('name="people" value="(.*?)"', page)[1]}
    room.league(name="Other")
    assert "no file was sent" in client.post("/leagues/other/roster/", form, follow=True).text
    for told in ("Added 2 members.", "Added 0 members."):
        assert told in client.post("/leagues/cup/roster/", form, follow=True).text
    assert league.roster[1].columns["SIS Login ID"] == "eroux"


def test_the_api_previews_with_the_answer_that_it_would_give(room, league, client):
    token = create_api_token(room.user("teacher", is_organiser=True), "tests")

    def post(query):
        file = SimpleUploadedFile("a.csv", exported("canvas"))
        headers = {"Authorization": f"Bearer {token}"}
        return client.post(f"/api/v1/leagues/cup/roster{query}", {"file": file}, headers=headers)

    preview = post("?preview=true").json()
    assert (preview["added"], preview["passed_over"], people(league)) == (2, 3, [])
    assert preview["lines"][-1]["remarks"] == ["it is the gradebook's test student"]
    assert (post("").json(), league.roster.count()) == (preview, 2)


def test_the_command_tells_the_same_beside_its_links(league, tmp_path, capfd):
    (tmp_path / "class.csv").write_bytes(exported("blackboard"))
    league_desk.add_roster(league, tmp_path / "class.csv")
    links, told = capfd.readouterr()
    assert links.count("/join/") == len(links.splitlines()) - 1 == 2
    assert told.startswith("Line 2, added: Mara Quill (00071)\n")
    assert "Line 4, passed over: Ann Teacher_PreviewUser: it is the gradebook's test" in told
    assert told.endswith("Added 2 members to Cup. 0 changed, 0 unchanged, 1 passed over.\n")
