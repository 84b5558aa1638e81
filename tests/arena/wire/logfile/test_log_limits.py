"""Small files that ask for much memory, and the longest matches, which must still be read."""

import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
import zstandard

from arena.match.plan import MAX_GAMES
from arena.match.record import Fault, FaultKind, GameRecord
from arena.v1 import log_pb2
from arena.wire.codec.reasons import MAX_FAULT_BYTES
from arena.wire.logfile import frame
from arena.wire.logfile import log as logs
from arena.wire.logfile.log import LogError, decode_header, decode_log, encode_log, pack, prune
from tests.support.logs import field, unpack
from tests.webui.replay.logs import played, preferring

MIB = 2**20
READ_IN_96_MIB = """
import pathlib, resource, sys
from arena.errors import InputError
from arena.match.verify import VerificationError, verify
from arena.wire.logfile.log import read_log

pages = int(pathlib.Path("/proc/self/statm").read_text().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 96 * 2**20,) * 2)
for path in sys.argv[1:]:
    try:
        verify(read_log(pathlib.Path(path))[0])
        print("verified")
    except (InputError, VerificationError) as error:
        print(error)
"""


def zeros(mebibytes, size):
    packer = zstandard.ZstdCompressor(level=1).compressobj(size)
    return b"".join([*(packer.compress(bytes(MIB)) for _ in range(mebibytes)), packer.flush()])


def bombs(log):
    """Each file, and what is said of it."""
    data = encode_log(log)
    header, game = (
        m.SerializeToString() for m in (unpack(data).header, unpack(data).body.games[0])
    )
    step = field(2, unpack(data).body.games[0].steps[0].SerializeToString())
    honest, many = zeros(128, 128 * MIB), 12 * MIB

    def file(header=header, games=(game,) * 2):
        body = b"".join(field(1, each) for each in games)
        return zstandard.compress(field(1, header) + field(2, body), 1)

    def stating(size):
        return honest.replace((128 * MIB).to_bytes(4, "little"), size.to_bytes(4, "little"), 1)

    longer = unpack(data).header
    for number in range(3, 121):
        longer.results.add().CopyFrom(longer.results[1 - number % 2])
        longer.results[-1].game_number = number
    return {
        "a size that is stated": (honest, "inflates"),
        "a size that is left out": (zeros(128, -1), "not a match log"),
        "a size that is too small": (stating(MIB), "damaged"),
        "a size that is too large": (stating(2**32 - 1), "inflates"),
        "a second frame": (data + honest, "damaged"),
        "a frame after an empty one": (zstandard.compress(b"") + honest, "not a match log"),
        "empty headers": (zstandard.compress(field(1, b"") * many), "inflates"),
        "empty entrants": (file(header + field(7, b"") * many), "inflates"),
        "empty results": (file(header + field(12, b"") * many), "inflates"),
        "empty forfeits": (file(header + field(12, field(5, b"") * many)), "inflates"),
        "empty games": (
            zstandard.compress(field(1, header) + field(2, field(1, b"") * many)),
            "inflates",
        ),
        "empty steps": (file(games=[field(2, b"") * many, game]), "inflates"),
        "empty steps in a short game": (file(games=[field(2, b"") * 2**17, game]), "inflates"),
        "empty groups": (
            file(
                games=[
                    field(
                        2,
                        field(2, field(2, b"\x08\x01\x10\x04" + field(3, b"") * 2**17))
                        + b"\x18\x01",
                    ),
                    game,
                ]
            ),
            "damaged",
        ),
        "a million good steps": (
            file(longer.SerializeToString(), [game + step * 9900] * 120),
            "game 1: step 49",
        ),
        "an honest log": (data, "verified"),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="the memory limit is Linux's")
def test_a_small_file_cannot_ask_for_much_memory(tmp_path):
    cases = bombs(played("cassino", games=2))
    for number, (data, _) in enumerate(cases.values()):
        assert len(data) < 20_000
        (tmp_path / str(number)).write_bytes(data)
    command = [sys.executable, "-c", READ_IN_96_MIB]
    command += [tmp_path / str(number) for number in range(len(cases))]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stderr == ""
    for (name, (_, verdict)), line in zip(cases.items(), done.stdout.splitlines(), strict=True):
        assert verdict in line, name


def test_a_game_is_decoded_only_when_it_is_used():
    log = played("cassino", games=2)
    message = unpack(encode_log(log))
    message.body.games[1].steps[0].chooser = log_pb2.CHOOSER_UNSPECIFIED
    games = decode_log(pack(message)).games
    assert (len(games), games[0], games[:1]) == (2, log.games[0], log.games[:1])
    with pytest.raises(LogError, match="damaged"):
        games[-1]


def test_the_most_repetitive_play_is_within_the_limits():
    """Every round runs to its last turn, with the same two moves and the same time for each."""

    def shuttle(view, moves, chance):
        wishes = "take discard", "take stock", f"discard {view.taken}"
        return preferring(*wishes)(view, moves, chance)

    log = played("crapaud", 6, strategy=shuttle, games=6)
    rounds = sum(len(game.shuffles) for game in log.games)
    assert sum(len(game.steps) for game in log.games) == 240 * rounds
    data = encode_log(log)
    size = len(zstandard.decompress(data))
    assert size / len(data) < frame.MAX_RATIO
    assert logs.MAX_STEPS >= 40 * 240
    assert 40 * size / rounds < logs.MAX_GAME_BYTES
    # Each round costs a life, and after seventeen of the eighteen only one player is left.
    assert (MAX_GAMES + 5) * 17 * size / rounds < frame.MAX_BYTES


@pytest.mark.slow
def test_the_largest_header_is_read_with_its_moves_and_without():
    log = played("crapaud", 6, forfeits={1: 0, 2: 1, 3: 2, 4: 3, 5: 4})
    faults = tuple(
        Fault(side, 1, FaultKind.ILLEGAL_MOVE, "x" * MAX_FAULT_BYTES) for side in range(5)
    )
    (first,) = log.header.results
    results = tuple(replace(first, number=n, faults=faults) for n in range(1, MAX_GAMES + 3))
    header = replace(log.header, results=results)
    # No two games of a match are dealt alike, and it is the deals that earn a log its room.
    chance, (deal, *later) = Random(1), log.games[0].shuffles
    deals = (deal._replace(cards=tuple(chance.sample(deal.cards, 52))) for _ in results)
    games = tuple(GameRecord((own, *later), steps=()) for own in deals)
    data = encode_log(replace(log, header=header, games=games))
    assert len(decode_log(data).games) == 10_002
    assert decode_header(prune(data)) == header


def test_a_log_that_could_not_be_read_is_not_written(monkeypatch):
    monkeypatch.setattr(frame, "MAX_BYTES", 1000)
    with pytest.raises(LogError, match="too long for a log: play fewer games"):
        encode_log(played("cassino", games=2))
