"""An organiser's own bots, uploaded by a league's file or its form."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from arena.errors import InputError
from tests.support.uploads import BOT
from webui.leagues.config.applying import apply_spec
from webui.leagues.config.league_file import LeagueFile
from webui.leagues.config.spec import LeagueSpec, read_spec
from webui.leagues.models import Upload

LEAGUE = """name = "Cup"
game = "cassino"
format = "round-robin"
[[bots]]
name = "Greedy"
house = "greedy"
[[bots]]
name = "Mine"
path = 'solutions\\Mine'
"""


@pytest.fixture
def file(tmp_path, db):
    (tmp_path / "solutions/Mine").mkdir(parents=True)
    (tmp_path / "solutions/Mine/bot.py").write_text(BOT)
    (tmp_path / "cup.toml").write_text(LEAGUE)
    return tmp_path / "cup.toml"


def test_a_file_uploads_its_paths_once_and_again_when_the_code_changes(room, file):
    applied = LeagueFile.open(file).apply()
    assert "arena up --uploads" in applied.warnings[0]
    assert LeagueFile.open(file).apply().changes == []
    assert apply_spec(LeagueSpec.of(applied.league)).changes == []
    (file.parent / "solutions/Mine/bot.py").write_text(BOT + "# better")
    assert LeagueFile.open(file).apply().changes == ["changed Mine"]
    assert Upload.objects.count() == 2

    room.tick(applied.league)
    (file.parent / "solutions/Mine/bot.py").write_text(BOT + "# after the draw")
    with pytest.raises(InputError, match=r'line 7: changing the code of "Mine" would invalidate'):
        LeagueFile.open(file).apply()


def test_a_path_that_is_not_there_is_named_with_its_line(file):
    file.write_text(LEAGUE.replace("solutions", "nowhere"))
    with pytest.raises(InputError, match=r"line 9: cannot read .*nowhere/Mine .*check the path"):
        LeagueFile.open(file)


def test_the_site_never_opens_a_path_of_its_own_machine(file):
    bots = [{"name": "Mine", "path": str(file.parent / "solutions/Mine")}]
    with pytest.raises(InputError, match="no file came with the path"):
        apply_spec(read_spec({"name": "Cup", "game": "cassino", "bots": bots}))


def test_the_form_takes_a_file_and_keeps_it_through_later_edits(room, desk, client):
    client.force_login(room.user("teacher", is_organiser=True))
    form = {"name": "Cup", "game": "cassino", "format": "gauntlet", "access": "open"}
    form |= {"start": "manual", "bots": "Mine = My Bot.py (Reference)"}
    code = SimpleUploadedFile("My Bot.py", BOT.encode())
    assert client.post("/new-league/", form | {"code": code}).status_code == 302
    assert "Mine = My Bot.py (reference)" in client.get("/leagues/cup/settings/").text
    assert client.post("/leagues/cup/settings/", form | {"description": "Hi"}).status_code == 302
    upload = desk.refuse(Upload.objects.get(), output="NameError")
    assert "NameError" in client.get(upload.get_absolute_url()).text
