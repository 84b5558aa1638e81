import pytest

from arena.errors import InputError
from arena.folders.manifest import Manifest, parse_manifest, read_manifest
from tests.support.folders import write_folder

JAVA = 'runtime = "java"\nbuild = "javac Bot.java"\nrun = "java Bot"\nname = "Héron"\n'


@pytest.mark.parametrize(
    ("text", "names", "expected"),
    [
        (None, ["Bot.py"], Manifest("python", "grpc", python_file="Bot.py")),
        (
            'runtime = "python"\nbuild = "make"',
            ["bot.py"],
            Manifest("python", "grpc", "make", python_file="bot.py"),
        ),
        (
            'runtime = "python"\nprotocol = "lines"',
            ["bot.py"],
            Manifest("python", "lines", run=("python", "bot.py")),
        ),
        ('Runtime = "JS"', ["bot.js"], Manifest("javascript", "lines", run=("node", "bot.js"))),
        (
            'runtime = "C++"\ngames = "Cassino"',
            ["a b.cpp"],
            Manifest(
                "cpp",
                "lines",
                "g++ -std=c++17 -O2 -o build/bot *.cpp",
                ("build/bot",),
                games=("cassino",),
            ),
        ),
        (
            'runtime = "cpp"\nbuild = ""\nprotocol = "gRPC"\nrun = \'out\\bot "a b" #1 $HOME\'',
            ["bot.cc"],
            Manifest("cpp", "grpc", run=("out\\bot", "a b", "#1", "$HOME")),
        ),
    ],
)
def test_what_is_left_out_has_its_runtimes_default(text, names, expected):
    assert parse_manifest(text and text.encode(), names) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_reads_like_a_clean_one(tmp_path, encoding):
    write_folder(tmp_path, {"Bot.TOML": JAVA.replace("\n", "\r\n").encode(encoding)})
    expected = Manifest("java", "lines", "javac Bot.java", ("java", "Bot"), name="Héron")
    assert read_manifest(tmp_path) == expected


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "it names no runtime"),
        ('runtime = "pyton"', 'did you mean "python"'),
        ('runtime = "rust"', 'add run = "..."'),
        ('runtime = "javascript"', "the folder has no bot.js"),
        ('runtime = "cpp"', "the folder has no .cc or .cpp file"),
        (JAVA + 'protocol = "line"', 'did you mean "lines"'),
        (JAVA + 'biuld = "make"', 'did you mean "build"'),
        (JAVA + 'RUN = "a"', "give each key once"),
        (JAVA + 'run = "a"', "give each key once"),
        (JAVA + 'games = ["casino"]', 'did you mean "cassino"'),
        (JAVA + "games = []", "must list games"),
        (JAVA + "table_sizes = [9]", "table_sizes must list numbers of seats"),
        ("[bot]\n" + JAVA, "it takes no tables"),
        ("\nruntime = cpp", 'line 2, "runtime = cpp", is not valid TOML'),
        ("runtime = “cpp”", "straight quotes"),
        ('runtime = "c"\nrun = ["a"]', "run must be one text"),
        ('runtime = "c"\nrun = "build\\bot"', "write paths with /"),
        ('runtime = "c"\nrun = ".\\main"', "write paths with /"),
        ('runtime = "c"\nrun = "make && ./bot"', '"&&" has no meaning'),
        ('runtime = "c"\nrun = "bot \'a"', "never closed"),
        ("a = " + "[" * 4000, "too deep"),
        ("#" * 4097, "over 4 KiB"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_mistake_gets_its_cure(tmp_path, text, told):
    with pytest.raises(InputError) as refused:
        read_manifest(write_folder(tmp_path, {"bot.toml": text}))
    assert str(refused.value).startswith(f"{tmp_path / 'bot.toml'}: ")
    assert told in str(refused.value)


@pytest.mark.parametrize(
    ("name", "told"), [("main.py", "neither bot.py nor bot.toml"), ("bot.toml.txt", "rename it")]
)
def test_a_folder_that_is_no_bot_is_told_why(name, told):
    with pytest.raises(InputError, match=told):
        parse_manifest(None, [name])
