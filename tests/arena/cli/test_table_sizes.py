import pytest

from arena.errors import InputError
from arena.sdk.bot import load_bot
from arena.sdk.service import BotService
from arena.wire.client.describe import describe
from tests.releases.shelf import command, command_json
from tests.support.bots import TWO_LINE_BOT, ScriptedBot


@pytest.fixture
def load(tmp_path):
    def with_line(line):
        (file := tmp_path / "heron.py").write_text(f"{line}\n{TWO_LINE_BOT}")
        return load_bot(file)

    return with_line


@pytest.mark.parametrize(
    ("line", "sizes"),
    [
        ("", ()),
        ("TABLE_SIZES = 2", (2,)),
        ("TABLE_SIZES = [4, 2, 4]", (2, 4)),
        ("TABLE_SIZES = range(3, 7)", (3, 4, 5, 6)),
    ],
)
def test_a_file_states_its_table_sizes(load, serve, line, sizes):
    assert describe(serve(BotService(load(line))).route).table_sizes == sizes


@pytest.mark.parametrize("sizes", ["[]", "'2'", "[1]", "[2, 7]", "[2.0]", "[[2]]", "True"])
def test_anything_else_gets_an_example(load, sizes):
    with pytest.raises(InputError, match=r"from 2 to 6, as in TABLE_SIZES = \[2\]"):
        load(f"TABLE_SIZES = {sizes}")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("play cassino BOT BOT BOT", "does not play with 3 seats"),
        ("play cassino BOT BOT --teams", "does not play with 4 seats"),
        ("compare cassino BOT BOT --players 3", "does not play with 3 seats"),
        ("bot check BOT --game cassino-swazi", "lists no table size of cassino-swazi"),
    ],
)
def test_a_bot_is_sent_nothing_at_another_size(serve, words, told):
    endpoint = serve(bot := ScriptedBot(table_sizes=[5])).endpoint
    with pytest.raises(InputError, match=told):
        command(*words.replace("BOT", endpoint).split())
    assert bot.requests == []


def test_it_plays_at_a_size_that_it_lists(serve):
    endpoint = serve(ScriptedBot(table_sizes=[2])).endpoint
    assert command_json("play", "cassino", endpoint, endpoint, "--games", 2)["games"] == 2
