import hashlib
import sqlite3
import sys
from contextlib import closing

import pytest

from arena.errors import InputError
from arena.sdk.bot import load_bot
from tests.support.bots import TWO_LINE_BOT


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def load_source(source, encoding="utf-8"):
        (tmp_path / "heron.py").write_bytes(source.encode(encoding))
        try:
            return load_bot(tmp_path / "heron.py")
        finally:
            sys.modules.pop("heron_brain", None)

    return load_source


def test_a_bot_is_named_after_its_file_and_plays_every_game(load):
    bot = load(TWO_LINE_BOT)
    assert (bot.name, bot.games) == ("heron", ())


def test_a_file_may_say_otherwise(load):
    bot = load('NAME = "Grey Heron"\nLABEL = "v2"\nGAMES = ["Cassino"]\n' + TWO_LINE_BOT)
    assert (bot.name, bot.label, bot.games) == ("Grey Heron", "v2", ("cassino",))


def test_the_label_changes_with_the_source_and_with_the_neighbours_it_imports(load, tmp_path):
    labels = {load(TWO_LINE_BOT).label, load(TWO_LINE_BOT.replace("\n", "\r\n")).label}
    assert len(labels) == 1
    for brain in ["DEPTH = 1", "DEPTH = 20"]:
        (tmp_path / "heron_brain.py").write_text(brain)
        labels.add(load("import heron_brain\n" + TWO_LINE_BOT).label)
    assert len(labels) == 3


HERE = "from pathlib import Path\nhere = Path(__file__).parent\n"


def sqlite_file(path, number):
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {number}")


@pytest.mark.parametrize(
    ("name", "reading"),
    [
        ("weights.json", "(here / 'weights.json').read_text()"),
        ("net/weights.txt", "import numpy; numpy.loadtxt(here / 'net' / '..' / 'net/weights.txt')"),
        (
            "engine.so",
            "import ctypes\ntry: ctypes.CDLL(str(here / 'engine.so'))\nexcept OSError: pass",
        ),
        ("book.db", "import sqlite3; sqlite3.connect(here / 'book.db').close()"),
        ("tuning.py", "import runpy; runpy.run_path(str(here / 'tuning.py'))"),
    ],
)
def test_the_label_changes_with_a_file_that_loading_reads(load, tmp_path, name, reading):
    def label_with(number):
        (file := tmp_path / name).parent.mkdir(exist_ok=True)
        sqlite_file(file, number) if name.endswith(".db") else file.write_text(f"{number}\n")
        return load(f"{HERE}{reading}\n{TWO_LINE_BOT}").label

    first = label_with(1)
    assert first == load((tmp_path / "heron.py").read_text()).label != label_with(2)


@pytest.mark.parametrize(
    "loading",
    [
        "",
        "open(here / 'notes.txt', 'a').close(); (here / 'notes.txt').read_text()",
        "text = (here / 'notes.txt').read_text(); (here / 'notes.txt').write_text(text + '.')",
        "(here / 'new').write_text('2'); (here / 'new').replace(here / 'notes.txt')\n"
        "(here / 'notes.txt').read_text()",
        "(here / '.env').read_text()",
        "import os; open(os.__file__).close(); open(os.dup(0)).close()",
        "Path(__file__).read_text()",
        "try: open(here / 'absent')\nexcept OSError: pass",
    ],
)
def test_any_other_bot_has_the_label_that_the_first_release_gave_it(load, tmp_path, loading):
    for name in ("notes.txt", ".env", "heron_brain.py"):
        (tmp_path / name).write_text("DEPTH = 1")
    source = f"import heron_brain\n{HERE}{loading}\n{TWO_LINE_BOT}"
    then = hashlib.sha256(f"{source}DEPTH = 1".encode()).hexdigest()[:12]
    assert load(source).label == load(source).label == then


@pytest.mark.parametrize("module", ["__main__", "__bot__"])
def test_it_loads_what_it_pickled_as_a_script_or_as_a_bot(load, tmp_path, module):
    (tmp_path / "net.pickle").write_bytes(f"c{module}\nNet\n(tR.".encode())
    loading = "NAME = type(pickle.loads((here / 'net.pickle').read_bytes())).__name__"
    assert load(f"import pickle\n{HERE}class Net: ...\n{loading}\n{TWO_LINE_BOT}").name == "Net"


@pytest.mark.parametrize("reading", ["open('w.txt')", "import numpy; numpy.loadtxt('w.txt')"])
def test_a_file_that_is_looked_for_in_the_wrong_folder_is_given_its_cure(load, tmp_path, reading):
    with pytest.raises(InputError, match="FileNotFoundError") as absent:
        load(f"{reading}\n{TWO_LINE_BOT}")
    assert "beside" not in str(absent.value)
    (tmp_path / "w.txt").write_text("1")
    with pytest.raises(InputError, match=r'beside the bot: open Path\(__file__\).parent / "w.txt"'):
        load(f"{reading}\n{TWO_LINE_BOT}")


def test_a_file_saved_by_notepad_loads(load):
    assert load(TWO_LINE_BOT.replace("\n", "\r\n"), "utf-8-sig").name == "heron"


@pytest.mark.parametrize(("prefix", "encoding"), [("", "utf-16"), ('NAME = "Héron"\n', "cp1252")])
def test_another_encoding_is_named_as_the_cause(load, prefix, encoding):
    with pytest.raises(InputError, match="save it as UTF-8"):
        load(prefix + TWO_LINE_BOT, encoding)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("", "it needs a function"),
        ("def decide(): ...", "it needs a function"),
        ("\ndef decide(decision)\n", "heron.py, line 2, fails to load: SyntaxError: expected ':'"),
        ("\n\nimport no_such_thing", "line 3, fails to load: ModuleNotFoundError"),
        ('GAMES = ["casino"]\n' + TWO_LINE_BOT, 'did you mean "cassino"'),
        ("GAMES = []\n" + TWO_LINE_BOT, "must list games"),
    ],
)
def test_a_file_that_is_no_bot_is_told_why(load, source, told):
    with pytest.raises(InputError, match=told):
        load(source)


def test_a_bot_may_be_async_and_decide_batch_is_preferred(load):
    assert load("async " + TWO_LINE_BOT).is_async
    assert load(TWO_LINE_BOT + "def decide_batch(decisions): ...").batched
    with pytest.raises(InputError, match=r"def decide_batch\(decisions\)"):
        load(TWO_LINE_BOT + "def decide_batch(): ...")
