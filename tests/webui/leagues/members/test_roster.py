import csv
import io
import zipfile

import pytest

from arena.errors import InputError
from arena.match.verify import verify
from arena.wire.logfile.log import decode_log
from tests.support.programs import arena_json
from webui.leagues.bots import owning
from webui.leagues.members import leaving, roster
from webui.leagues.members.access import leagues_taking_entries, visible_leagues
from webui.leagues.schedule import rulings
from webui.leagues.standings import exports

CLEAN = "name,id\nÉlève Un,001\nÉlève Deux,002\n"


def table(sheet):
    return list(csv.DictReader(io.StringIO(b"".join(sheet).decode("utf-8-sig"))))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        "Class list;\r\n;\r\nName;Student ID\r\nÉlève Un;001\r\n;\r\nÉlève Deux;002\r\n".encode(
            "cp1252"
        ),
        CLEAN.replace(",", "\t")
        .upper()
        .replace("ÉLÈVE UN", "Élève Un")
        .replace("ÉLÈVE DEUX", "Élève Deux")
        .encode("utf-16"),
        "Prénom;Nom;Numéro;Groupe\nÉlève;Un;001;A\nÉlève;Deux;002;B".encode("utf-8-sig"),
        "Name,Surname,ID\nÉlève,Un,001\nÉlève,Deux,002".encode(),
        "Last name,First name,ID\nUn,Élève,001\nDeux,Élève,002".encode(),
        "Full name,Surname,ID\nÉlève Un,Un,001\nÉlève Deux,Deux,002".encode(),
    ],
)
def test_a_roster_as_a_spreadsheet_saves_it_gives_the_clean_files_result(room, saved):
    league = room.league()
    assert roster.import_roster(league, saved).added == 2
    assert [(m.name, m.identifier) for m in league.members.all()] == [
        *(("Élève Un", "001"), ("Élève Deux", "002"))
    ]
    assert roster.import_roster(league, CLEAN.encode()).added == 0


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("name\n", "no people"),
        ("nmae,id\nA,1", "name"),
        ("name,id\nA,1\n,2", "line 3 has no name"),
        ("name\nSame\nOther\nsame", "lines 2 and 4 look like the same person"),
        ("name,pseudonym\nA,Fox\nB,FOX", "line 3: the pseudonym"),
        ("name\n" + "x" * 300, "line 2: .* is too long"),
        ("name\n" + "\n".join(map(str, range(5001))), "holds 5,000 people"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_roster_adds_nobody_and_says_why(room, text, told):
    league = room.league()
    with pytest.raises(InputError, match=told):
        roster.import_roster(league, text.encode())
    assert not league.members.exists()


def test_a_list_that_gains_or_loses_its_ids_adds_nobody_twice(room):
    league, names = room.league(), "name\nÉlève Un\nÉlève Deux".encode()
    lists = [names, CLEAN.encode(), names, (CLEAN + "Élève Un,003").encode()]
    assert [roster.import_roster(league, each).added for each in lists] == [2, 0, 0, 1]
    assert [member.identifier for member in league.members.all()] == ["001", "002", "003"]


def test_another_class_with_the_same_ids_is_refused_and_not_taken_for_this_one(room):
    league = room.league()
    roster.import_roster(league, "name,id\nÉloïse,1\nÉlève Deux,2".encode())
    assert roster.import_roster(league, b'name,id\nELOISE,1\n"Deux, E.",2').added == 0
    with pytest.raises(InputError, match='line 3: "Other" has the id of "Élève Deux"'):
        roster.import_roster(league, b"name,id,email\nEloise,1,new@example.org\nOther,2,")
    assert [member.email for member in league.members.all()] == ["", ""]


def test_a_correction_cannot_make_one_person_of_two(room):
    league = room.league()
    roster.import_roster(league, CLEAN.encode())
    with pytest.raises(InputError, match='would be "Élève Deux" again'):
        roster.correct_member(league.members.first(), "Élève Un", "2", "", "Fox")


def test_everybody_gets_a_different_pseudonym(room):
    league = room.league()
    roster.import_roster(league, ("name\n" + "\n".join(map(str, range(400)))).encode())
    assert len({member.pseudonym for member in league.members.all()}) == 400


def test_a_link_works_once_and_a_reissued_one_replaces_it(room):
    league, user = room.league(access="private"), room.user("student")
    roster.import_roster(league, CLEAN.encode())
    member, other = league.members.all()
    token = roster.link_token(member)
    assert roster.invited_member(f"{other.pk}-{token.partition('-')[2]}") is None
    assert roster.join(user, token) == member
    with pytest.raises(InputError, match="has been used"):
        roster.join(room.user("thief"), token)
    with pytest.raises(InputError, match="somebody else's"):
        roster.join(user, roster.link_token(other))
    leaving.reissue_link(member)
    assert roster.invited_member(token) is None
    assert roster.invited_member(roster.link_token(member)) == member


def test_the_grade_sheet_has_a_row_for_each_member_absentees_too(room):
    league = room.league({"Reference": "random"}, format="gauntlet", grace="0s")
    roster.import_roster(league, b"name\n=Author\nPartner\nAway\nIdle\nNever")
    users = [room.user(f"user{number}") for number in range(4)]
    for user, member in zip(users, league.members.all(), strict=False):
        roster.join(user, roster.link_token(member))
    shared = room.enter(users[0], "=1+1", league)
    owning.accept_co_ownership(users[1], owning.invite_co_owner(shared))
    away = room.enter(users[2], "Away", league)
    rulings.proceed(league, None)
    away.served.stop()
    room.play(league)
    # Owners who come or go after the start change no grade.
    owning.accept_co_ownership(users[3], owning.invite_co_owner(shared))
    owning.give_up_ownership(shared, users[1])
    rows = table(exports.grades_sheet(league))
    assert [(row["name"], row["bot"], row["games"], row["status"]) for row in rows] == [
        ("'=Author", "'=1+1", "2", "ranked"),
        ("Partner", "'=1+1", "2", "ranked"),
        ("Away", "Away", "0", "never played"),
        ("Idle", "", "", "no bot"),
        ("Never", "", "", "never joined"),
    ]
    assert rows[2]["rating"] == ""


def test_arena_rate_on_the_exported_results_gives_the_sites_ratings(room, tmp_path):
    league = room.league(
        {"=Greedy": "greedy", "Heron v2": "random", '🐸, "x"': "random"}, players=3
    )
    bot = room.enter(room.user("author"), "Heron", league)
    room.play(league)
    owning.declare_version(bot)
    room.play(league)
    rulings.void(league.matches.earliest("pk"), None, "To see it left out")
    room.tick(league)
    (tmp_path / "results.csv").write_bytes(b"".join(exports.results_sheet(league)))
    rated = arena_json("rate", tmp_path / "results.csv")["standings"]
    figures = [pytest.approx((r["rating"], r["low"], r["games"]), abs=0.06) for r in rated]
    assert all((row.rating, row.low, row.games) in figures for row in league.standings.all())
    assert {"=Greedy", '🐸, "x"'} < {row["bot"] for row in rated}
    assert len(table(exports.standings_sheet(league))) == league.standings.count()


def test_the_logs_come_in_bulk_with_the_void_ones_apart(room):
    league = room.league({"Greedy": "greedy", "Random": "random"})
    room.play(league)
    first, second = league.matches.order_by("pk")
    rulings.void(first, None, "A test")
    exports.write_logs(league, file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        assert archive.namelist() == [
            f"void/match-{first.pk}.arenalog",
            f"match-{second.pk}.arenalog",
        ]
        verify(decode_log(archive.read(archive.namelist()[1])))


@pytest.mark.parametrize(
    "saved",
    [
        "name,id\nÉlève Un,1\nÉlève Deux,2",
        "name,id\nÉlève Un,1.0\nÉlève Deux,2.0",
        "name,id\nE\u0301le\u0300ve Un,1\n\x1b[32mÉlève Deux\x1b[0m,2",
        "```csv\nname,id\nÉlève Un,1\nÉlève Deux,2\n```\n",
    ],
    ids=["no zeros", "decimals", "from a terminal", "from a chat"],
)
def test_a_list_that_another_program_has_respelt_names_the_same_people(room, saved):
    league = room.league()
    roster.import_roster(league, saved.encode())
    people = [(member.name, member.identifier) for member in league.members.order_by("pk")]
    assert people == [("Élève Un", "1"), ("Élève Deux", "2")]
    assert roster.import_roster(league, CLEAN.encode()).added == 0


def test_the_links_carry_each_email_for_a_mail_merge_whatever_the_id(room):
    league = room.league()
    lists = [
        "Nom;Adresse de courriel;Adresse\nÉlève Un;un@example.org;1 rue Haute",
        "Nom;Matricule;Courriel\nÉlève Un;001;un@example.org\nÉlève Deux;002;old@example.org",
        "name,id,email\nÉlève Deux,002,deux@example.org",
    ]
    assert [roster.import_roster(league, text.encode("cp1252")).added for text in lists] == [
        1,
        1,
        0,
    ]
    assert [(row["id"], row["email"]) for row in table(exports.links_sheet(league, str))] == [
        ("un@example.org", "un@example.org"),
        ("002", "deux@example.org"),
    ]


def test_a_class_joins_once_for_its_ladder_its_assignment_and_its_final(room, client):
    practice = room.league({"Greedy": "greedy"}, name="Practice", access="private")
    roster.import_roster(practice, b"name,pseudonym\nAuthor,Red Kite\nOnlooker,Wren")
    author, onlooker, outsider = map(room.user, ("author", "onlooker", "outsider"))
    shared = {"access": "private", "start": "manual", "roster_from": "practice"}
    marked = room.league({"Reference": "random"}, name="Marked", format="gauntlet", **shared)
    final = room.league(format="knockout", seed_from="practice", **shared)
    for user, member in zip((author, onlooker), practice.roster, strict=True):
        roster.join(user, roster.link_token(member))
    roster.import_roster(marked, b"name\nLatecomer")

    assert list(visible_leagues(onlooker)) == [practice, marked, final]
    assert list(leagues_taking_entries(onlooker)) == [practice, marked]
    assert not visible_leagues(outsider)
    assert not leagues_taking_entries(outsider)
    room.enter(author, "Heron", practice, marked)
    room.play(practice)
    for league in (marked, final):
        rulings.proceed(league, None)
        room.play(league)
        assert [(row["name"], row["status"]) for row in table(exports.grades_sheet(league))] == [
            *(("Author", "ranked"), ("Onlooker", "no bot"), ("Latecomer", "never joined"))
        ]
    client.force_login(onlooker)
    assert "Red Kite" in client.get("/leagues/cup/").text


def test_a_shared_roster_is_always_the_league_that_holds_it(room):
    first = room.league(name="First")
    room.league(name="Second", roster_from="first")
    assert room.league(name="Third", roster_from="second").roster_from == first
    assert room.apply(name="Third", roster_from="second").changes == []
    with pytest.raises(InputError, match='did you mean "first"'):
        room.league(roster_from="frist")
    roster.import_roster(room.league(name="Own"), CLEAN.encode())
    for holder in ("First", "Own"):
        with pytest.raises(InputError, match="has a roster of its own"):
            room.league(name=holder, roster_from="third")
