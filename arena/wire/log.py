"""A match's log as a file: one `arena.v1.Log` in one Zstandard frame."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from pathlib import Path

import zstandard
from google.protobuf.message import DecodeError

from arena.errors import InputError
from arena.games import GAMES
from arena.games.errors import NotationError
from arena.games.game import Seating
from arena.match.clock import TimeControl
from arena.match.record import Chooser, Entrant, GameRecord, Header, Log, Shuffled, Step
from arena.match.seed import Seed
from arena.text import clean_line, quoted
from arena.v1 import log_pb2
from arena.wire.cards import decode_cards, encode_cards
from arena.wire.codec import Codec, codec_for
from arena.wire.results import decode_result, encode_result

FORMAT_VERSION = 1
SUFFIX = ".arenalog"
MAX_BYTES = 256 * 2**20
"""Once inflated."""

_NUMBERS = {who: log_pb2.Chooser.Value(f"CHOOSER_{who.name}") for who in Chooser}
_CHOOSERS = {number: who for who, number in _NUMBERS.items()}
_NOT_A_LOG = "this is not a match log: use a file from a match's page, or from arena play --log"
_DAMAGED = "this log is cut short or damaged: download it again"
_PRUNED = "the site has pruned this log's moves to save space: its results stand"


class LogError(InputError):
    """The bytes cannot be read as a log. Whether a readable log is true is for `verify`."""


def encode_log(log: Log) -> bytes:
    codec = codec_for(log.header.game)
    body = log_pb2.LogBody(games=[_encode_game(codec, game) for game in log.games])
    return pack(log_pb2.Log(header=_encode_header(log.header), body=body))


def decode_log(data: bytes) -> Log:
    message = unpack(data)
    with _as_damage():
        header = _decode_header(message.header)
        if not message.HasField("body"):
            raise LogError(_PRUNED)
        codec = codec_for(header.game)
        games = tuple(_decode_game(codec, header.seating, game) for game in message.body.games)
        _require(len(games) == len(header.results))
    return Log(header, games)


def decode_header(data: bytes) -> Header:
    """Quicker than `decode_log`, where the moves are not needed."""
    with _as_damage():
        return _decode_header(unpack(data).header)


def prune(data: bytes) -> bytes:
    """The same log with its header alone."""
    return pack(log_pb2.Log(header=unpack(data).header))


def pack(message: log_pb2.Log) -> bytes:
    compressor = zstandard.ZstdCompressor(level=6, write_checksum=True)
    return compressor.compress(message.SerializeToString())


def unpack(data: bytes) -> log_pb2.Log:
    if not data.startswith(zstandard.FRAME_HEADER):
        raise LogError(_NOT_A_LOG)
    try:
        # The frame states its size, and inflating stops there.
        size = zstandard.frame_content_size(data)
        if size > MAX_BYTES:
            raise LogError(f"this log inflates to over {MAX_BYTES >> 20} MiB: no match is so long")
        if size < 0:
            raise LogError(_NOT_A_LOG)
        inflated = zstandard.ZstdDecompressor().decompress(data, allow_extra_data=False)
        message = log_pb2.Log.FromString(inflated)
    except zstandard.ZstdError:
        raise LogError(_DAMAGED) from None
    except DecodeError:
        raise LogError(_NOT_A_LOG) from None
    if not message.header.format_version:
        raise LogError(_NOT_A_LOG)
    if message.header.format_version > FORMAT_VERSION:
        raise LogError("this log is in a newer format: upgrade Card Arena to read it")
    return message


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (KeyError, ValueError, NotationError):
        raise LogError(_DAMAGED) from None


def _require(well_formed: bool) -> None:
    if not well_formed:
        raise LogError(_DAMAGED)


def _microseconds(seconds: float) -> int:
    return round(seconds * 1e6)


def _encode_header(header: Header) -> log_pb2.LogHeader:
    control = header.time_control
    message = log_pb2.LogHeader(
        format_version=FORMAT_VERSION,
        match_id=header.match_id,
        game=header.game.id,
        rules_version=header.rules_version,
        seats=header.seating.seats,
        teams=header.seating.teams,
        entrants=[
            log_pb2.LogEntrant(
                name=entrant.name,
                label=entrant.label,
                version_id=entrant.version_id,
                decisions=entrant.decisions,
                time_charged_us=_microseconds(entrant.seconds),
            )
            for entrant in header.entrants
        ],
        seed=header.seed.secret,
        seed_hash=header.seed_hash,
        time_control=log_pb2.TimeControl(
            move_time_us=_microseconds(control.move_time),
            network_time_us=_microseconds(control.network_time),
            bank_us=_microseconds(control.bank),
            match_time_us=_microseconds(control.match_time),
        ),
        results=map(encode_result, header.results),
    )
    message.started_at.FromDatetime(header.started_at)
    return message


def _decode_header(message: log_pb2.LogHeader) -> Header:
    if message.game not in GAMES:
        raise LogError(
            f"this log is of an unknown game, {quoted(message.game)}: upgrade Card Arena"
        )
    control = message.time_control
    header = Header(
        match_id=clean_line(message.match_id, 100),
        game=GAMES[message.game],
        rules_version=message.rules_version,
        seating=Seating(message.seats, message.teams),
        entrants=tuple(map(_decode_entrant, message.entrants)),
        seed=Seed(message.seed),
        seed_hash=clean_line(message.seed_hash, 100),
        time_control=TimeControl(
            move_time=control.move_time_us / 1e6,
            network_time=control.network_time_us / 1e6,
            bank=control.bank_us / 1e6,
            match_time=control.match_time_us / 1e6,
        ),
        started_at=message.started_at.ToDatetime(UTC),
        results=tuple(map(decode_result, message.results)),
    )
    _check_shape(header)
    return header


def _decode_entrant(message: log_pb2.LogEntrant) -> Entrant:
    return Entrant(
        name=clean_line(message.name, 300),
        label=clean_line(message.label, 300),
        version_id=message.version_id,
        decisions=message.decisions,
        seconds=message.time_charged_us / 1e6,
    )


def _check_shape(header: Header) -> None:
    """Whoever reads a header may index it freely."""
    _require(header.seating in header.game.seatings and bool(header.results))
    sides = list(range(header.seating.sides))
    _require(len(header.entrants) == len(sides))
    for number, result in enumerate(header.results, start=1):
        _require(result.number == number and sorted(result.entrants) == sides)
        _require(len(result.scores) == len(result.places) == len(sides))
        _require(all(fault.side in sides for fault in result.faults))


def _encode_game(codec: Codec, record: GameRecord) -> log_pb2.LogGame:
    return log_pb2.LogGame(
        shuffles=[
            log_pb2.LogShuffle(round=s.round, reshuffle=s.reshuffle, cards=encode_cards(s.cards))
            for s in record.shuffles
        ],
        steps=[
            log_pb2.LogStep(
                seat=step.seat,
                move=codec.encode_move(step.move),
                chooser=_NUMBERS[step.chooser],
                time_charged_us=_microseconds(step.seconds),
            )
            for step in record.steps
        ],
    )


def _decode_game(codec: Codec, seating: Seating, message: log_pb2.LogGame) -> GameRecord:
    _require(all(step.seat < seating.seats for step in message.steps))
    return GameRecord(
        shuffles=tuple(
            Shuffled(s.round, s.reshuffle, decode_cards(s.cards)) for s in message.shuffles
        ),
        steps=tuple(
            Step(s.seat, codec.decode_move(s.move), _CHOOSERS[s.chooser], s.time_charged_us / 1e6)
            for s in message.steps
        ),
    )


def read_log(path: Path) -> tuple[Log, str]:
    """The log, and the file's SHA-256."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES)
        return decode_log(data), hashlib.sha256(data).hexdigest()
    except OSError as error:
        raise InputError(f"cannot read {path} ({error.strerror}): check the path") from None
    except LogError as error:
        raise InputError(f"{path}: {error}") from None
