import io
import json
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.erasure import files_in
from webui.leagues.members import leaving
from webui.leagues.personal_data.exporting import write_export
from webui.leagues.schedule import releasing
from webui.leagues.schedule.extensions import extend
from webui.leagues.schedule.undoing import undo


def export(term, who):
    file = io.BytesIO()
    write_export(term.person(who), file)
    return files_in(file.getvalue())


def test_it_holds_their_details_code_and_output_and_nobody_elses(term, client):
    term.pair("zqwerty", "cy")
    bot = term.upload("zqwerty", "One")
    term.upload("bo", "Two")
    term.play()
    client.force_login(term.users["zqwerty"])
    files = files_in(client.get("/account/data.zip").getvalue())
    person = json.loads(files["person.json"])
    assert person["account"]["email"] == "zoe.q@uni.example"
    assert person["rosters"][0]["name"] == "Zoë Quillfeather"
    assert "secret of zqwerty" in files[f"bots/{bot.pk}/code/version-1.zip/bot.py"]
    match = term.ladder.matches.filter(participations__bot=bot).first()
    assert files[f"bots/{bot.pk}/notes/match-{match.pk}-output.txt"] == "printed"
    everything, user = "".join(files.values()), term.users["zqwerty"]
    others = ("Larsen", "Okafor", "cy@", '"cy"', "secret of bo", user.password, bot.secret)
    assert [word for word in others if word in everything] == []


@pytest.mark.parametrize("who", ["zqwerty", "Ignatius Wolfhard"])
def test_even_an_organisers_copy_holds_no_sealed_match_held_mark_or_private_line(make_term, who):
    term = make_term(hold_marks=True, hide_marks=True)
    bots = {"zqwerty": term.upload("zqwerty", "One", term.assignment)}
    bot = bots.get(who) or term.hand_in_for_ignatius()
    member, soon = term.person(who).members[0], timezone.now() + timedelta(days=1)
    extend(term.assignment, member, soon, term.teacher, "for staff alone")
    undo(term.assignment.rulings.latest("pk"), term.teacher, "for staff alone")
    term.exam.play()

    def shown():
        files = export(term, who)
        assert "for staff alone" not in "".join(files.values())
        assert f"bots/{bot.pk}/code/version-1.zip/bot.py" in files
        marks = json.loads(files["person.json"])["rosters"][0]["marks"]
        return (
            next(each["mark"] for each in marks if each["league"] == "exam") is not None,
            json.loads(files[f"bots/{bot.pk}/bot.json"])["leagues"][0]["standing"] is not None,
            bool(json.loads(files[f"bots/{bot.pk}/matches.json"])),
            any("/notes/" in name for name in files),
        )

    assert shown() == (False, False, False, False)
    releasing.release(term.assignment, term.teacher)
    assert shown() == (True, True, True, True)


def test_somebody_who_was_removed_gets_their_row_and_code_and_nothing_of_the_league(term):
    bot = term.upload("zqwerty", "One", term.ladder)
    term.room.play(term.ladder)
    leaving.remove_member(term.members["zqwerty"])
    files = export(term, "70012345")
    [row] = json.loads(files["person.json"])["rosters"]
    assert (row["removed"], row["marks"]) == (True, [])
    assert json.loads(files[f"bots/{bot.pk}/matches.json"]) == []
    assert f"bots/{bot.pk}/code/version-1.zip/bot.py" in files


def test_whoever_used_anothers_link_gets_nothing_of_that_row(term):
    leaving.reissue_link(term.members["zqwerty"])
    assert "Quillfeather" not in "".join(export(term, "zqwerty").values())
