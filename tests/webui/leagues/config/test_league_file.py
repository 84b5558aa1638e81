from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import InputError
from webui.leagues.config.league_file import LeagueFile
from webui.leagues.config.spec import LeagueSpec
from webui.leagues.durations import parse_duration, spell_duration

CLEAN = """\
name = "Coupe d'été"
game = "cassino"
format = "round-robin"
move_time = "1.5s"

[[bots]]
name = "Greedy"
house = "greedy"

[[bots]]
name = "Héron"
endpoint = "heron:50051"
"""
EXAMPLES = sorted((Path(__file__).parents[4] / "examples").glob("*.toml"))


def read(text):
    return LeagueFile("cup.toml", text if isinstance(text, bytes) else text.encode()).spec


def test_what_is_left_out_takes_the_documented_default():
    spec = read(CLEAN)
    assert (spec.slug, spec.players, spec.games_per_match) == ("coupe-dete", 2, 32)
    assert (spec.move_time, spec.grace) == (timedelta(seconds=1.5), timedelta(minutes=5))


@pytest.mark.parametrize(
    ("keys", "players", "games"),
    [('format = "knockout"', 2, 256), ("teams = true", 4, 32), ("players = 5", 5, 35)],
)
def test_some_defaults_depend_on_other_keys(keys, players, games):
    spec = read(f'name = "Cup"\ngame = "cassino"\n{keys}')
    assert (spec.players, spec.games_per_match) == (players, games)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("game = ", "Game = ")
        .replace("[[bots]]", "[[Bots]]")
        .replace("house", "HOUSE"),
        CLEAN.replace("cassino", "Cassino").replace("round-robin", "Round Robin"),
        CLEAN.replace("1.5s", "1,5 seconds").replace("heron:50051", "GRPC://Heron:50051/"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_files_result(saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ("move_time", "movetime", 'line 4: there is no key "movetime": did you mean "move_time"?'),
        ("game =", "gaem =", 'line 2: there is no key "gaem": did you mean "game"?'),
        ("cassino", "casino", 'line 2: game: there is no game "casino": did you mean "cassino"?'),
        ("round-robin", "roundrobin", 'line 3: format: there is no format "roundrobin": did you'),
        (
            "1.5s",
            "2 secnds",
            'line 4: move_time: "secnds" is not a unit of time: did you mean "sec',
        ),
        ('"1.5s"', "200", 'line 4: move_time: 200 has no unit: write "200ms"'),
        ("1.5s", "1,500ms", 'line 4: move_time: "1,500ms" is not a duration'),
        ("1.5s", "2h", "line 4: move_time: it must be from 1ms to 10m"),
        ('"1.5s"', "200ms", 'line 4: "move_time = 200ms" is not valid TOML: put text and'),
        ('"cassino"', "“cassino”", "line 2: .* use straight quotes"),
        ('name = "Coupe', 'Our league\nname = "Coupe', "line 1: .* start a remark with #"),
        ('"greedy"', '"gredy"', 'line 8: house: .* did you mean "greedy"?'),
        ("endpoint", "endpiont", 'line 12: there is no key "endpiont": did you mean "endpoint"?'),
        ("heron:50051", "heron", "line 12: endpoint: .* add it, as in heron:50051"),
        ("Héron", "GREEDY", 'line 11: two bots are called "GREEDY"'),
        ('house = "greedy"', "", "line 6: .* needs house, endpoint or path"),
        ('50051"', '50051"\ngrace = "1m"', "line 13: grace belongs to the league: move it above"),
        ("[[bots]]", "[[bot]]", 'line 6: there is no key "bot": did you mean "bots"?'),
        ('format = "round-robin"', "players = 7", "line 3: cassino is for 2 to 6 players, not 7"),
        ('format = "round-robin"', "rounds = 3", "line 3: rounds means nothing in a ladder"),
        ("round-robin", "gauntlet", "line 3: this gauntlet needs reference bots"),
        ('format = "round-robin"', "opens = 2027-03-01T18:00:00", "line 3: opens: .* no time zone"),
        ('move_time = "1.5s"', "games_per_match = true", "line 4: .* should be a number"),
        ("game =", "game\xa0=", "line 2: .* no-break spaces"),
        ('game = "cassino"', "", "cup.toml: game: this is required"),
        ("Coupe d'été", "杯", "line 1: the name gives no web address"),
        ("name =", "x = " + "[" * 9999 + "\nname =", "too deep"),
        ("name =", "#" * 300_000 + "\nname =", "over 256 KiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_told_with_its_line_and_its_cure(right, wrong, told):
    with pytest.raises(InputError, match=told):
        read(CLEAN.replace(right, wrong, 1))


def test_times_are_kept_in_utc():
    spec = read("opens = 2027-03-01T18:00:00+01:00\n" + CLEAN)
    assert spec.opens == datetime(2027, 3, 1, 17, tzinfo=UTC)


@given(st.integers(0, 10**9).map(lambda number: timedelta(microseconds=number)))
def test_durations_round_trip(duration):
    assert parse_duration(spell_duration(duration)) == duration


VALUES = [
    "0",
    "-1",
    "1e99",
    "nan",
    "true",
    '""',
    '"\\u0000"',
    "[]",
    "[1]",
    "{}",
    "12:00:00",
    "2027-01-01",
]


@pytest.mark.parametrize("key", LeagueSpec.model_fields)
def test_no_value_of_any_key_gets_a_traceback(key):
    refused = len(VALUES)
    for value in VALUES:
        settings = {"name": '"Cup"', "game": '"cassino"', key: value}
        with suppress(InputError):
            read("\n".join(f"{key} = {text}" for key, text in settings.items()))
            refused -= 1
    assert refused >= 8


def test_there_is_an_example_of_each_format_and_one_for_slow_bots():
    specs = [LeagueFile.open(path).spec for path in EXAMPLES]
    assert {spec.format for spec in specs} == {
        "ladder",
        "round-robin",
        "swiss",
        "knockout",
        "gauntlet",
    }
    assert timedelta(seconds=60) in {spec.move_time for spec in specs}


OUTSIZED = {
    "a number too long to print": (
        "players = 0x" + "f" * 5000,
        "line 3: players: it should be less",
    ),
    "a key of many parts": ("a." * 10_000 + "a = 1", "too deep or too long"),
    "a deep value under a deep key": (
        "[format" + ".a" * 490 + "]\n" + "a." * 490 + "a = " + "[" * 99 + "]" * 99,
        "too deep or too long",
    ),
    "a long blank line": (" " * 200_000 + "\nplayers = 9", "line 4: cassino is for"),
    "endless decimals": ('bank = "1.' + "0" * 5000 + '"', "is not a duration"),
    "a line break in a date": ('opens = "2027-03-01\\n18:00"', "2027-03-01 18:00 has no time zone"),
}


@pytest.mark.parametrize(("text", "told"), OUTSIZED.values(), ids=OUTSIZED)
def test_an_outsized_value_gets_one_short_line(text, told):
    with pytest.raises(InputError, match=told) as refusal:
        LeagueFile("cup.toml", f'name = "Cup"\ngame = "cassino"\n{text}'.encode())
    assert len(str(refusal.value)) < 300
