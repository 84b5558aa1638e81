"""A bot is the same version however it was packed, and no archive can do harm."""

import io
import random
import stat
import struct
import tracemalloc
import unicodedata
import zipfile
from contextlib import suppress

import pytest

from arena.errors import InputError
from arena.folders.files import folder_version
from arena.folders.packing import MAX_FILES, pack_file, pack_joined, pack_path

BOT = {"bot.py": b"def decide(d): return 0", "données/poids é.json": b"[1]"}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def pack(data, megabytes=50):
    return pack_file("Bot.ZIP", io.BytesIO(data), megabytes)


def contents(packed):
    with zipfile.ZipFile(io.BytesIO(packed.data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def renamed(rename):
    return {rename(name): content for name, content in BOT.items()}


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def without_the_utf_8_flag(encoding):
    """As macOS writes UTF-8, and Windows its own code page."""
    name = "données/poids é.json".encode(encoding)
    stand_in = b"x" * len(name)
    data = zipped({"bot.py": BOT["bot.py"], stand_in.decode(): b"[1]"})
    return data.replace(stand_in, name)


CLUTTER = {
    "__MACOSX/heron/._bot.py": b"",
    "heron/.DS_Store": b"",
    "heron/.git/HEAD": b"",
    "heron/__pycache__/bot.pyc": b"",
    "heron/env/pyvenv.cfg": b"",
    "heron/env/lib/big.so": bytes(2 * 10**6),
    link("heron/.venv/bin/python"): b"/usr/bin/python",
    "heron/empty/": b"",
}


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(zipped(BOT, zipfile.ZIP_STORED), id="stored"),
        pytest.param(zipped(renamed("heron/{}".format) | CLUTTER), id="wrapped, with clutter"),
        pytest.param(zipped(renamed("homework/heron/{}".format)), id="wrapped twice"),
        pytest.param(zipped(renamed("./{}".format)), id="from a dot"),
        pytest.param(zipped(renamed(lambda n: "heron\\" + n.replace("/", "\\"))), id="backslashes"),
        pytest.param(zipped(renamed(lambda n: unicodedata.normalize("NFD", n))), id="NFD"),
        pytest.param(without_the_utf_8_flag("utf-8"), id="macOS"),
        pytest.param(without_the_utf_8_flag("cp850"), id="Windows"),
    ],
)
def test_a_zip_as_people_make_it_is_the_same_version_as_the_folder(data, tmp_path):
    for name, content in BOT.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    packed = pack(data, megabytes=1)
    assert contents(packed) == BOT
    assert packed == pack_path(tmp_path, 1) == pack(packed.data)
    assert packed.sha256 == folder_version(tmp_path, is_built=False)
    listing = [(f"heron/{name}", len(content)) for name, content in BOT.items()]
    assert packed == pack_joined(listing, io.BytesIO(b"".join(BOT.values())), 1)


def test_a_lone_python_file_is_the_bot_whatever_its_name():
    alone = pack_file("Heron (2).PY", io.BytesIO(b"pass"), 1)
    assert contents(alone) == {"bot.py": b"pass"}
    assert pack(zipped({"work/heron.py": b"pass"})) == alone


def test_what_a_build_made_at_home_is_left_out():
    files = {"bot.toml": b'runtime = "cpp"\nname = "Heron"', "bot.cc": b""}
    packed = pack(zipped(files | {"build/bot": b"ELF"}))
    assert (contents(packed), packed.runtime, packed.name) == (files, "cpp", "Heron")


def encrypted():
    data = bytearray(zipped({"bot.py": b"pass"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "damaged"),
        (zipped(BOT)[:-30], "damaged"),
        (zipped({}), "no bot.py"),
        (zipped({"a/bot.py": b"", "b/bot.py": b""}), "no bot.py"),
        (zipped({"bot.toml": b"runtim = 1"}), "bot.toml: .* did you mean"),
        *((zipped(BOT | {n: b""}), "outside") for n in ("../x", "a\\..\\..\\x", "/x", "C:\\x")),
        (zipped(BOT | {link("weights"): b"/etc/passwd"}), '"weights" is a link'),
        (zipped(BOT | {"./bot.py": b""}), "twice"),
        (zipped(BOT | {"bot.py/x": b""}), "twice"),
        *((zipped(BOT | {name: b""}), "too long or too odd") for name in ("a\nb", "é" * 101)),
        (zipped(BOT | {f"{n}": b"" for n in range(MAX_FILES)}), "over 2000 files"),
        (zipped(BOT | {"net.bin": bytes(10**6)}), 'over 1 MB, and the largest is "net.bin"'),
        (zipped(BOT, zipfile.ZIP_BZIP2), "Deflate"),
        (encrypted(), "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        pack(data, megabytes=1)
    assert refusal.value.message.code
    assert "\n" not in str(refusal.value)


def test_another_kind_of_file_is_told_what_to_send():
    with pytest.raises(InputError, match="give the bot's folder"):
        pack_file("bot.tar.gz", io.BytesIO(), 1)


def lying_about_its_size():
    data = bytearray(zipped({"bot.py": bytes(60 * 10**6)}))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 100)
    return bytes(data)


def with_half_a_million_names():
    data = zipped({"a": b""})
    start, end = data.index(b"PK\x01\x02"), data.index(b"PK\x05\x06")
    index, tail = data[start:end] * 500_000, bytearray(data[end:])
    struct.pack_into("<I", tail, 12, len(index))
    return data[:start] + index + tail


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"bot.py": bytes(60 * 10**6)}), "over 50 MB"),
        (lying_about_its_size, "damaged"),
        (with_half_a_million_names, "too many files"),
    ],
)
def test_a_zip_that_would_fill_the_memory_is_refused_in_little_of_it(make, cause):
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            pack(data)
        assert tracemalloc.get_traced_memory()[1] < 2 * 10**6
    finally:
        tracemalloc.stop()


def test_no_changed_byte_raises_anything_but_a_refusal():
    whole, chance, accepted = zipped(BOT), random.Random(1), []
    for place in range(len(whole)):
        for byte in (0, 255, chance.randrange(256)):
            with suppress(InputError):
                accepted.append(contents(pack(whole[:place] + bytes([byte]) + whole[place + 1 :])))
    assert {content for each in accepted for content in each.values()} == set(BOT.values())
