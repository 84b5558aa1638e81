import hashlib

import pytest

from arena.errors import InputError
from arena.folders import files
from arena.folders.files import bot_files, folder_version
from tests.support.folders import write_folder

BOT = {"bot.cc": "a", "net/weights.bin": "b", "net/build/c": "c"}
CLUTTER = [
    *(".git/HEAD", ".venv/x", "env/pyvenv.cfg", "env/lib/x.py", "net/__pycache__/x.pyc"),
    *("node_modules/x/index.js", "build/bot", "target/release/bot", "bot.o", "bot.cc~", ".env"),
    *("Thumbs.db", "__MACOSX/x", "match.arenalog", "faults/fault-1.decision", "debug.log"),
]


def test_the_version_is_the_hash_of_the_bots_own_files_wherever_they_are(tmp_path):
    write_folder(tmp_path, BOT | dict.fromkeys(CLUTTER, "x"))
    listing = "".join(f"{hashlib.sha256(BOT[n].encode()).hexdigest()} {n}\0" for n in sorted(BOT))
    assert folder_version(tmp_path, is_built=True) == hashlib.sha256(listing.encode()).hexdigest()


def test_a_new_content_or_a_new_name_is_a_new_version_but_a_macs_accents_are_not(tmp_path):
    folders = [{"é": "1"}, {"e\u0301": "1"}, {"é": "2"}, {"e": "1"}, {"é": "1", "empty": ""}]
    plain, on_a_mac, *others = (
        folder_version(write_folder(tmp_path / str(number), each), is_built=False)
        for number, each in enumerate(folders)
    )
    assert plain == on_a_mac
    assert len({plain, *others}) == 4


def test_with_no_build_command_nothing_is_a_build_product(tmp_path):
    assert list(bot_files(write_folder(tmp_path, {"build/bot": ""}), is_built=False)) == [
        "build/bot"
    ]


def test_a_folder_of_too_many_files_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILES", 2)
    with pytest.raises(InputError, match="holds over 2 files"):
        bot_files(write_folder(tmp_path, BOT), is_built=True)
