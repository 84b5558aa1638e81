"""A gradebook's "download all submissions" ZIP, with the names that each system gives."""

import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from arena.errors import InputError
from tests.support.class_lists import exported, zipped
from webui.accounts.tokens import create_api_token
from webui.leagues.members import roster
from webui.leagues.models import Entry, HandIn
from webui.leagues.schedule.submissions import hand_in_submissions, preview_submissions

OLD, NEW = "old = 1", "new = 2"


@pytest.fixture
def teacher(room):
    return room.user("teacher", is_organiser=True)


@pytest.fixture
def league(exam):
    return exam.create()


@pytest.fixture
def send(league, teacher):
    def send(people, files, operation=hand_in_submissions):
        roster.import_roster(league, people)
        review = operation(league, io.BytesIO(zipped(files)), teacher)
        send.verdicts = {str(each.sender): each.verdict for each in review.submissions}
        send.remarks = "; ".join(remark for each in review.submissions for remark in each.remarks)
        return review

    return send


def handed_in():
    """The files of the last bot that each member has."""
    found = {}
    for hand_in in HandIn.objects.all():
        with zipfile.ZipFile(io.BytesIO(b"".join(hand_in.upload.source.pieces_in_order()))) as code:
            files = {name: code.read(name).decode() for name in code.namelist()}
        found |= {member.identifier: files for member in hand_in.entry.kept_by.all()}
    return found


def test_canvas_is_matched_by_its_ids_and_its_copy_numbers_are_dropped(send):
    code = "import helper\nopen('layer-1.json')"
    review = send(
        exported("canvas"),
        {
            "quillmara_LATE_4101_881_bot-1.py": code,
            "quillmara_LATE_4101_882_helper-2.py": OLD,
            "quillmara_LATE_4101_883_layer-1.json": "[]",
            "quillmara_LATE_4101_884_report_1_2_final.pdf": "",
            "rouxémile_4102_text.html": "Sorry",
            "rouxémile_5555_885_bot.py": NEW,
            "notes.txt": "",
        },
    )
    assert handed_in() == {"4101": {"bot.py": code, "helper.py": OLD, "layer-1.json": "[]"}}
    assert send.verdicts == {
        "rouxémile (5555)": "unmatched",
        "rouxémile (4102)": "no bot",
        "quillmara (4101)": "handed in",
    }
    assert 'marks it late; left out: "report_1_2_final.pdf"' in send.remarks
    assert ([m.name for m in review.missing], review.strays) == (["Roux, Émile"], ["notes.txt"])


def test_a_pair_gets_one_bot_from_canvass_group_assignment(send):
    inner = zipped({"heron/bot.py": NEW, "__MACOSX/heron/._bot.py": ""})
    send(exported("canvas-groups"), {"submissions/pair1_4102_881_heron-1.zip": inner})
    assert handed_in() == {"4101": {"bot.py": NEW}, "4102": {"bot.py": NEW}}
    assert Entry.objects.filter(reference=False).count() == 1


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_is_matched_by_name_with_or_without_folders(send, joint):
    send(
        exported("moodle"),
        {
            f"Mara Quill_801_assignsubmission_file{joint}heron.py": NEW,
            f"Mara Quill_801_assignsubmission_file{joint}weights.json": "[]",
            f"Mara Quill_801_assignsubmission_onlinetext{joint}onlinetext.html": "Hello",
            f"ROUX Emile_802_assignsubmission_file{joint}a.zip": zipped({"bot.py": OLD}),
        },
    )
    assert handed_in() == {
        "00071": {"bot.py": NEW, "weights.json": "[]"},
        "emile@example.org": {"bot.py": OLD},
    }


def test_namesakes_are_told_apart_only_by_moodles_worksheet(send):
    files = {
        "Al Roy_1_assignsubmission_file/bot.py": NEW,
        "Bo Lee_3_assignsubmission_file/bot.py": NEW,
        "Bo Lee_4_assignsubmission_file/bot.py": OLD,
    }
    send(b"name,email\nAl Roy,a@x.org\nAl Roy,b@x.org\nBo Lee,c@x.org", files)
    assert (set(send.verdicts.values()), handed_in()) == ({"ambiguous"}, {})
    worksheet = "Identifier,Full name,Email address\nParticipant 1,Al Roy,b@x.org\n"
    send(f"{worksheet}Participant 3,Bo Lee,c@x.org".encode(), files)
    assert handed_in() == {"b@x.org": {"bot.py": NEW}, "c@x.org": {"bot.py": NEW}}


@pytest.mark.parametrize(
    ("folders", "verdicts"),
    [
        ({"Pair 1_55": NEW}, ["handed in"]),
        ({"Pair 1-Mara Quill_1": NEW, "Pair 1-Émile Roux_2": NEW}, ["superseded", "handed in"]),
        ({"Mara Quill_1": NEW, "Émile Roux_2": OLD}, ["ambiguous", "ambiguous"]),
    ],
)
def test_a_group_in_moodle_gets_one_bot_or_none(send, folders, verdicts):
    files = {f"{name}_assignsubmission_file/bot.py": code for name, code in folders.items()}
    send(exported("canvas-groups"), files)
    assert list(send.verdicts.values()) == verdicts
    assert len(handed_in()) == (2 if "handed in" in verdicts else 0)


def test_blackboard_is_matched_by_username_and_its_last_attempt_counts(send):
    first, last = (f"HW_1_e_roux_attempt_2027-01-{day}-23-51-33" for day in ("09", "10"))
    receipt = "Name: Émile Roux (e_roux)\r\nAssignment: HW_1\r\n\r\nFiles:\r\n"
    renamed = f"\tOriginal filename: my data.json\r\n\tFilename: {last}_my20data.json\r\n"
    send(
        exported("blackboard"),
        {
            f"{last}.txt": receipt + renamed,
            f"{last}_bot.py": NEW,
            f"{last}_my20data.json": "[]",
            f"{first}.txt": receipt,
            f"{first}_bot.py": OLD,
            "HW_1_mquill_attempt_2027-01-09-10-00-00_bot.py": OLD,
            "HW_1_x_mquill_attempt_2027-01-11-10-00-00_bot.py": NEW,
        },
    )
    assert handed_in() == {
        "e_roux": {"bot.py": NEW, "my data.json": "[]"},
        "00071": {"bot.py": OLD},
    }
    assert send.verdicts["x_mquill"] == "unmatched"


@pytest.mark.parametrize("joint", [" - ", "/"])
def test_brightspace_gives_the_last_attempt_that_holds_a_bot(send, joint):
    review = send(
        exported("brightspace"),
        {
            f"5521-293 - Mara Quill - May 8, 2027 112 PM{joint}bot.py": NEW,
            f"5521-293 - Mara Quill - May 8, 2027 1259 PM{joint}bot.py": OLD,
            f"5521-293 - Mara Quill - Apr 30, 2027 1159 PM{joint}bot.py": OLD,
            f"5521-293 - Mara Quill - 9 May 2027 900 AM{joint}report - final.pdf": "",
            f"5522-293 - Émile Roux - 8 févr. 2027 1312{joint}bot.py": OLD,
            f"5522-293 - Émile Roux - 9 févr. 2027 1312{joint}bot.py": NEW,
            "index.html": "",
        },
    )
    assert (handed_in(), review.strays) == ({"00071": {"bot.py": NEW}}, [])
    assert send.verdicts["Émile Roux (5522)"] == "ambiguous"
    assert "an earlier attempt" in send.remarks


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"a.zip": "torn"}, "damaged"),
        ({"a.zip": zipped({"../bot.py": ""})}, "outside the bot's folder"),
        ({"a.zip": zipped({"b.zip": zipped({"bot.py": ""})})}, "no bot.py"),
        ({"a.zip": zipped({"bot.py": " " * 1_000_001})}, "over 1 MB"),
        ({"a.zip": "", "b.zip": ""}, "several ZIPs"),
        ({"a.py": "", "b.py": ""}, "no bot.py"),
    ],
)
def test_one_persons_bad_files_stop_nobody_else(send, settings, files, told):
    settings.UPLOAD_MB = 1
    bad = {f"quillmara_4101_1_{name}": content for name, content in files.items()}
    send(exported("canvas"), bad | {"rouxémile_4102_2_bot.py": NEW})
    assert (list(handed_in()), told in send.remarks) == (["4102"], True)


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: {"bot.py": ""}, "no file in this ZIP is named as"),
        (lambda: {"a_1_1_bot.py": " " * 10_000_001}, "over 10 MB"),
        (lambda: {f"a_{n}_1_bot.py": "" for n in range(1001)}, "over 1,000 people"),
        (
            lambda: {f"p{n}_{n}_1_a.zip": zipped({"bot.py": " " * 999_999}) for n in range(11)},
            "over 10 MB",
        ),
    ],
)
def test_a_zip_beyond_the_limits_is_refused_whole(send, settings, make, told):
    settings.UPLOAD_MB = 1
    with pytest.raises(InputError, match=told):
        send(("name\n" + "\n".join(f"P{n}" for n in range(11))).encode(), make())
    assert handed_in() == {}


def test_only_an_assignment_takes_a_zip(room, teacher):
    with pytest.raises(InputError, match="has no deadline"):
        preview_submissions(room.league(), io.BytesIO(zipped({})), teacher)


BOTH = {"quillmara_4101_1_bot.py": NEW, "rouxémile_4102_2_<b>.py": OLD}


def test_the_site_hands_in_only_what_was_shown_and_ticked(league, teacher, client):
    def post(files, **form):
        file = SimpleUploadedFile("submissions.zip", zipped(files))
        return client.post("/leagues/exam/submissions/", form | {"file": file}).text

    roster.import_roster(league, exported("canvas"))
    client.force_login(teacher)
    page = post(BOTH)
    assert ("2 bots are matched" in page, "&lt;b&gt;.py" in page, handed_in()) == (True, True, {})
    form = {"confirm": "yes", "ticket": re.findall('name="ticket" value="(.*?)"', page)[0]}
    assert "0 bots are handed in" in post(dict.fromkeys(BOTH, "other = 3"), **form)
    for _ in range(2):
        assert "1 bot is handed in" in post(BOTH, **form)
    assert (handed_in(), HandIn.objects.count()) == ({"4101": {"bot.py": NEW}}, 1)


def test_the_api_previews_and_hands_in_and_says_whom_it_had_to_refuse(league, teacher, client):
    def verdicts(query=""):
        file = SimpleUploadedFile("submissions.zip", zipped(BOTH))
        address = f"/api/v1/leagues/exam/submissions{query}"
        answer = client.post(address, {"file": file}, headers=headers).json()
        return [each["verdict"] for each in answer["submissions"]]

    roster.import_roster(league, exported("canvas"))
    headers = {"Authorization": f"Bearer {create_api_token(teacher, 'tests')}"}
    assert (verdicts("?preview=true"), handed_in()) == (["matched"] * 2, {})
    assert verdicts() == ["handed in"] * 2
    league.entries.filter(kept_by__identifier="4101").update(state=Entry.State.DISQUALIFIED)
    assert verdicts() == ["refused", "handed in"]
