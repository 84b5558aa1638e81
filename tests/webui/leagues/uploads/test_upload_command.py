"""`arena bot upload` as a process, with a real site. The test plays the worker's part."""

import subprocess

import pytest

from tests.support.programs import ARENA, eventually
from tests.support.uploads import BOT
from webui.accounts.tokens import create_api_token
from webui.leagues.models import Upload

pytestmark = pytest.mark.django_db(transaction=True)


def test_it_passes_on_a_warning_and_says_when_another_files_name_makes_another_bot(
    room, desk, live_server, client, tmp_path, monkeypatch
):
    room.league()
    monkeypatch.setenv("ARENA_API_TOKEN", create_api_token(ann := room.user("ann"), "test"))

    def upload(file_name, *options, warning=""):
        (file := tmp_path / file_name).write_text(f"{BOT}# {file_name}\n")
        desk.report()
        command = [*ARENA, "bot", "upload", file, "--site", live_server.url, *options]
        both = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, text=True, **both) as process:
            desk.accept(eventually(Upload.objects.filter(state="queued").first), warning=warning)
            said = process.stdout.read()
        assert process.returncode == 0, said
        return said

    first = upload("heron.py", warning="it limps")
    assert first.endswith("  cup: entered\nWarning: it limps.\n")
    assert "new bot" not in first
    assert "heron-final is a new bot. To update" in upload("heron-final.py")
    named = upload("again.py", "--name", "heron")
    assert "Version 2 of heron is ready" in named
    assert "new bot" not in named

    client.force_login(ann)
    listed = client.get("/upload/").text.partition("Your bots:")[2]
    assert all(f'href="{bot.get_absolute_url()}"' in listed for bot in ann.bots.all())
