"""Results as messages, for the log and for the bots."""

from arena.match.record import Fault, FaultKind, GameResult
from arena.v1 import game_pb2
from arena.wire.codec.reasons import decode_reason, with_code

_NUMBERS = {kind: game_pb2.FaultKind.Value(f"FAULT_KIND_{kind.name}") for kind in FaultKind}
_KINDS = {number: kind for kind, number in _NUMBERS.items()}


def encode_result(result: GameResult, *, coded: bool = False) -> game_pb2.GameResult:
    """Bots are sent no codes: all of a match's results must fit in one request."""
    return game_pb2.GameResult(
        game_number=result.number,
        entrants=result.entrants,
        scores=result.scores,
        places=result.places,
        faults=[_encode_fault(fault, coded) for fault in result.faults],
    )


def _encode_fault(fault: Fault, coded: bool) -> game_pb2.Fault:
    side, step, kind, reason = fault
    message = game_pb2.Fault(side=side, step=step, kind=_NUMBERS[kind], reason=reason)
    return with_code(message, reason) if coded else message


def decode_result(message: game_pb2.GameResult) -> GameResult:
    """Raises `KeyError` on an unknown kind of fault."""
    return GameResult(
        number=message.game_number,
        entrants=tuple(message.entrants),
        scores=tuple(message.scores),
        places=tuple(message.places),
        faults=tuple(
            Fault(f.side, f.step, _KINDS[f.kind], decode_reason(f, _KINDS[f.kind]))
            for f in message.faults
        ),
    )
