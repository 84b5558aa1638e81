import re

import pytest

NAME = "card_arena-0.1.0-py3-none-any.whl"


def install_line(client, path):
    return re.search(r'id="install-command">(.*?)<', client.get(path).text)[1]


@pytest.mark.parametrize("path", ["/write-a-bot/", "/submit/", "/protocol/"])
def test_the_install_line_fetches_the_sites_own_wheel(room, client, settings, tmp_path, path):
    client.force_login(room.user("author"))
    settings.SITE_URL, settings.WHEEL_DIR = "https://arena.example.org", tmp_path
    assert install_line(client, path) == "pip install path/to/the/clone"
    (tmp_path / NAME).write_bytes(b"a wheel")
    line = install_line(client, path)
    assert line == f"pip install https://arena.example.org/kit/{NAME}"
    assert client.get(line.split()[-1]).getvalue() == b"a wheel"


def test_nothing_else_in_its_folder_is_served(db, client, settings, tmp_path):
    assert client.get(f"/kit/{NAME}").status_code == 404
    settings.WHEEL_DIR = tmp_path
    for name in (NAME, "notes.txt"):
        (tmp_path / name).touch()
    assert client.get("/kit/notes.txt").status_code == 404
