"""Results as messages, for the log and for the bots."""

from arena.match.record import Fault, FaultKind, GameResult
from arena.text import clean_line
from arena.v1 import game_pb2

_NUMBERS = {kind: game_pb2.FaultKind.Value(f"FAULT_KIND_{kind.name}") for kind in FaultKind}
_KINDS = {number: kind for kind, number in _NUMBERS.items()}


def encode_result(result: GameResult) -> game_pb2.GameResult:
    return game_pb2.GameResult(
        game_number=result.number,
        entrants=result.entrants,
        scores=result.scores,
        places=result.places,
        faults=[
            game_pb2.Fault(side=f.side, step=f.step, kind=_NUMBERS[f.kind], reason=f.reason)
            for f in result.faults
        ],
    )


def decode_result(message: game_pb2.GameResult) -> GameResult:
    """Raises `KeyError` on an unknown kind of fault."""
    return GameResult(
        number=message.game_number,
        entrants=tuple(message.entrants),
        scores=tuple(message.scores),
        places=tuple(message.places),
        faults=tuple(
            Fault(f.side, f.step, _KINDS[f.kind], clean_line(f.reason, 1024))
            for f in message.faults
        ),
    )
