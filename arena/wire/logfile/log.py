"""A match's log as a file: one `arena.v1.Log` in one Zstandard frame."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC
from functools import lru_cache, partial
from pathlib import Path
from typing import cast, overload

from google.protobuf.message import DecodeError

from arena.errors import InputError
from arena.games import GAMES
from arena.games.errors import NotationError
from arena.games.family import SEATINGS
from arena.games.game import MAX_STEPS, Seating
from arena.games.missing import MissingGame
from arena.match.clock import TimeControl
from arena.match.plan import MAX_GAMES
from arena.match.record import Chooser, Entrant, GameRecord, GameResult, Header, Log, Shuffled, Step
from arena.match.seed import Seed
from arena.messages import Phrase
from arena.text import clean_line
from arena.v1 import game_pb2, log_pb2
from arena.wire.codec.cards import decode_cards, encode_cards
from arena.wire.codec.families import MAX_MOVE_BYTES, Codec, codec_for
from arena.wire.codec.results import decode_result, encode_result
from arena.wire.logfile.frame import (
    DAMAGED,
    NOT_A_LOG,
    TOO_LARGE,
    deflate,
    fields,
    inflate,
    read_frame,
)
from arena.wire.logfile.frame import LogError as LogError

FORMAT_VERSION = 2
"""The newest that can be read."""
FRESH_DEALS_FORMAT, SAME_DEALS_FORMAT = 1, 2
SUFFIX = ".arenalog"
MAX_GAME_BYTES = 2**19
MAX_PART_BYTES = 2**14
"""One result, or all of the header but its results."""

_SPARE_FIELDS = 100
_MOST_FIELDS = MAX_GAMES + _SPARE_FIELDS
_NUMBERS = {who: log_pb2.Chooser.Value(f"CHOOSER_{who.name}") for who in Chooser}
_CHOOSERS = {number: who for who, number in _NUMBERS.items()}

_PRUNED = Phrase(
    "log-pruned", "the site has pruned this log's moves to save space: its results stand"
)
_NEWER = Phrase("log-too-new", "this log is in a newer format: upgrade Card Arena to read it")


def encode_log(log: Log) -> bytes:
    codec = codec_for(log.header.game)
    message = log_pb2.Log(header=_encode_header(log.header))
    for record in log.games:
        _encode_game(codec, record, message.body.games.add())
    return pack(message)


def decode_log(data: bytes) -> Log:
    """Each game is decoded when it is used, so `log.games` too may raise `LogError`."""
    header_bytes, body = _header_and_body(data)
    header = _decode_header(header_bytes)
    if body is None:
        raise LogError(_PRUNED())
    if isinstance(header.game, MissingGame):
        raise LogError(header.game.cure)
    _require(header.seating in header.game.seatings)
    games = _contents(body, log_pb2.LogBody.GAMES_FIELD_NUMBER, _MOST_FIELDS)
    _require(len(games) == len(header.results))
    _require(max(map(len, games)) <= MAX_GAME_BYTES, TOO_LARGE)
    return Log(header, cast("tuple[GameRecord, ...]", _Games(header, games)))


def decode_header(data: bytes) -> Header:
    """It also reads a log that has been pruned, or whose game is not installed."""
    return _decode_header(_header_and_body(data)[0])


def prune(data: bytes) -> bytes:
    """The same log with its header alone."""
    header_bytes, _ = _header_and_body(data)
    _decode_header(header_bytes)
    return pack(log_pb2.Log(header=log_pb2.LogHeader.FromString(bytes(header_bytes))))


def rename_entrants(data: bytes, names: Mapping[int, tuple[str, str]]) -> bytes:
    """With this name and label for each version's id. It is `data` itself if nothing changes.

    The moves are copied unread, so it also serves for a pruned log, or one of an unknown game.
    """
    header_bytes, body = _header_and_body(data)
    with _as_damage():
        header = log_pb2.LogHeader.FromString(bytes(header_bytes))
    stale = [
        entrant
        for entrant in header.entrants
        if names.get(entrant.version_id) not in (None, (entrant.name, entrant.label))
    ]
    if not stale:
        return data
    for entrant in stale:
        entrant.name, entrant.label = names[entrant.version_id]
    parts = fields(inflate(data), _SPARE_FIELDS) if body is not None else ()
    rest = (part.whole for part in parts if part.number == log_pb2.Log.BODY_FIELD_NUMBER)
    return deflate(b"".join([log_pb2.Log(header=header).SerializeToString(), *rest]))


def pack(message: log_pb2.Log) -> bytes:
    return deflate(message.SerializeToString())


class _Games(Sequence[GameRecord]):
    """A page shows one game of thousands, and a decoded game is ten times the size of its bytes."""

    def __init__(self, header: Header, games: list[memoryview]) -> None:
        self._numbers = range(len(games))
        decode = partial(_decode_game, codec_for(header.game), header.seating)
        self._game = lru_cache(1)(lambda index: decode(games[index]))

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> GameRecord: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[GameRecord, ...]: ...

    def __getitem__(self, index: int | slice) -> GameRecord | tuple[GameRecord, ...]:
        if isinstance(index, slice):
            return tuple(map(self._game, self._numbers[index]))
        return self._game(self._numbers[index])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)


def _header_and_body(data: bytes) -> tuple[memoryview, memoryview | None]:
    message = inflate(data)
    headers = _contents(message, log_pb2.Log.HEADER_FIELD_NUMBER, _SPARE_FIELDS)
    bodies = _contents(message, log_pb2.Log.BODY_FIELD_NUMBER, _SPARE_FIELDS)
    _require(len(headers) == 1 and len(bodies) <= 1, NOT_A_LOG)
    return headers[0], next(iter(bodies), None)


def _contents(message: memoryview, number: int, most: int) -> list[memoryview]:
    return [field.content for field in fields(message, most) if field.number == number]


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (DecodeError, KeyError, ValueError, NotationError):
        raise LogError(DAMAGED()) from None


def _require(well_formed: bool, complaint: Phrase = DAMAGED) -> None:
    if not well_formed:
        raise LogError(complaint())


def _microseconds(seconds: float) -> int:
    return round(seconds * 1e6)


def _encode_header(header: Header) -> log_pb2.LogHeader:
    control = header.time_control
    message = log_pb2.LogHeader(
        format_version=SAME_DEALS_FORMAT if header.same_deals else FRESH_DEALS_FORMAT,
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
            carry_over=control.carry_over,
        ),
        results=[encode_result(result, coded=True) for result in header.results],
    )
    message.started_at.FromDatetime(header.started_at)
    if (entry := GAMES.plugins.get(header.game.id)) and entry.dist:
        message.plugin = f"{entry.dist.name} {entry.dist.version}"
    return message


@_as_damage()
def _decode_header(data: memoryview) -> Header:
    results, others = [], []
    for field in fields(data, _MOST_FIELDS):
        if field.number == log_pb2.LogHeader.RESULTS_FIELD_NUMBER:
            results.append(field.content)
        else:
            others.append(field.whole)
    _require(max([sum(map(len, others)), *map(len, results)]) <= MAX_PART_BYTES, TOO_LARGE)
    message = log_pb2.LogHeader.FromString(b"".join(others))
    _require(message.format_version > 0, NOT_A_LOG)
    if message.format_version > FORMAT_VERSION:
        raise LogError(_NEWER())
    missing = MissingGame(clean_line(message.game, 100), clean_line(message.plugin, 100))
    seating = Seating(message.seats, message.teams)
    _require(seating in SEATINGS and bool(results))
    _require(len(message.entrants) == seating.sides)
    control = message.time_control
    return Header(
        match_id=clean_line(message.match_id, 100),
        game=GAMES.get(message.game, missing),
        rules_version=message.rules_version,
        seating=seating,
        entrants=tuple(map(_decode_entrant, message.entrants)),
        seed=Seed(message.seed),
        seed_hash=clean_line(message.seed_hash, 100),
        time_control=TimeControl(
            move_time=control.move_time_us / 1e6,
            network_time=control.network_time_us / 1e6,
            bank=control.bank_us / 1e6,
            match_time=control.match_time_us / 1e6,
            carry_over=control.carry_over,
        ),
        started_at=message.started_at.ToDatetime(UTC),
        results=tuple(
            _decode_result(number, seating.sides, result)
            for number, result in enumerate(results, start=1)
        ),
        same_deals=message.format_version == SAME_DEALS_FORMAT,
    )


def _decode_entrant(message: log_pb2.LogEntrant) -> Entrant:
    return Entrant(
        name=clean_line(message.name, 300),
        label=clean_line(message.label, 300),
        version_id=message.version_id,
        decisions=message.decisions,
        seconds=message.time_charged_us / 1e6,
    )


def _decode_result(number: int, sides: int, data: memoryview) -> GameResult:
    """Whoever reads a header may index it freely."""
    result = decode_result(game_pb2.GameResult.FromString(bytes(data)))
    _require(result.number == number and sorted(result.entrants) == list(range(sides)))
    _require(len(result.scores) == len(result.places) == sides >= len(result.faults))
    _require(1 in result.places and all(1 <= place <= sides for place in result.places))
    _require(all(fault.side < sides for fault in result.faults))
    return result


def _encode_game(codec: Codec, record: GameRecord, message: log_pb2.LogGame) -> None:
    for round_number, reshuffle, cards in record.shuffles:
        message.shuffles.add(round=round_number, reshuffle=reshuffle, cards=encode_cards(cards))
    for seat, move, chooser, seconds in record.steps:
        step = message.steps.add()
        step.seat = seat
        step.move.MergeFromString(codec.pack_move(move))
        step.chooser = _NUMBERS[chooser]
        step.time_charged_us = _microseconds(seconds)


@_as_damage()
def _decode_game(codec: Codec, seating: Seating, data: memoryview) -> GameRecord:
    message = log_pb2.LogGame.FromString(bytes(data))
    _require(max(len(message.steps), len(message.shuffles)) <= MAX_STEPS, TOO_LARGE)
    steps = []
    for step in message.steps:
        seat, move = step.seat, step.move
        _require(seat < seating.seats and move.ByteSize() <= MAX_MOVE_BYTES)
        seconds = step.time_charged_us / 1e6
        steps.append(Step(seat, codec.decode_move(move), _CHOOSERS[step.chooser], seconds))
    shuffles = (Shuffled(s.round, s.reshuffle, decode_cards(s.cards)) for s in message.shuffles)
    return GameRecord(tuple(shuffles), tuple(steps))


def read_log(path: Path) -> tuple[Log, str]:
    """The log, and the file's SHA-256."""
    try:
        with path.open("rb") as file:
            data = read_frame(file)
        return decode_log(data), hashlib.sha256(data).hexdigest()
    except OSError as error:
        raise InputError(f"cannot read {path} ({error.strerror}): check the path") from None
    except LogError as error:
        raise InputError(f"{path}: {error}") from None
