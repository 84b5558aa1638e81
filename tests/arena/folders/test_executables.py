import pytest

from arena.errors import InputError
from arena.folders.executables import is_program
from tests.support.bots import TWO_LINE_BOT
from tests.support.folders import lines_program, write_folder
from tests.support.marks import unix_only

PYTHON = "#!/usr/bin/env python3\n"


@unix_only
@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("heron", b"\x7fELF\0", True),
        ("heron", "#!/bin/sh\nwhile read l; do echo 0; done", True),
        ("heron", f"{PYTHON}# decide\n{lines_program()}", True),
        ("heron.PY", PYTHON + lines_program(), False),
        ("heron", PYTHON + TWO_LINE_BOT, False),
        ("heron.txt", b"\xef\xbb\xbf" + TWO_LINE_BOT.encode(), False),
        ("heron", f"{PYTHON}from brain import think as decide_batch", False),
        ("heron", f"{PYTHON}from brain import *", False),
    ],
)
def test_an_executable_is_a_program_unless_it_is_a_python_bot(tmp_path, name, content, expected):
    (write_folder(tmp_path, {name: content}) / name).chmod(0o755)
    assert is_program(tmp_path / name) == expected


@unix_only
@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"heron": "#!/bin/sh\necho $1"}, "run chmod"),
        ({"heron.ZIP": b"PK\3\4\0"}, "unpack it"),
        ({"bot.cc": "int main() {}"}, "put it in a folder with a bot.toml"),
        ({"bot.cc": "int main() {}", "bot.toml": ""}, "give its folder"),
    ],
)
def test_a_file_that_is_neither_is_told_what_to_do(tmp_path, files, told):
    with pytest.raises(InputError, match=told):
        is_program(write_folder(tmp_path, files) / next(iter(files)))
