import sys

import pytest

from arena.errors import InputError
from arena.games import GAMES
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
    assert (bot.name, bot.games) == ("heron", tuple(GAMES))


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
