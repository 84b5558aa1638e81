"""The code and parameters of a fault's reason, beside its English."""

import math
from collections.abc import Iterable

from arena.match.reasons import KINDS
from arena.match.record import FaultKind
from arena.messages import PHRASES, Message, Value
from arena.text import clean_line
from arena.v1.game_pb2 import Fault, ReasonClause, ReasonParam

MAX_REASON_BYTES = 1024
MAX_FAULT_BYTES = 600
"""Five such faults in each game of the longest match still fit in a log's header."""


def with_code(fault: Fault, reason: str) -> Fault:
    """A reason that has no code, or is too long to be stored twice, keeps its English alone."""
    if not isinstance(reason, Message):
        return fault
    coded = Fault(code=reason.code, params=_encode_params(reason))
    coded.MergeFrom(fault)
    return coded if coded.ByteSize() <= MAX_FAULT_BYTES else fault


def _encode_params(message: Message) -> list[ReasonParam]:
    return [_encode_param(name, value) for name, value in message.params.items()]


def _encode_param(name: str, value: Value) -> ReasonParam:
    match value:
        case Message():
            clause = ReasonClause(code=value.code, params=_encode_params(value))
            return ReasonParam(name=name, clause=clause)
        case str():
            return ReasonParam(name=name, text=value)
        case int():
            return ReasonParam(name=name, integer=value)
        case float():
            return ReasonParam(name=name, real=value)
    return ReasonParam(name=name, text=", ".join(map(str, value)))


def decode_reason(fault: Fault, kind: FaultKind) -> str:
    """A `Message`, or plain English if the code is missing or unknown, or its gaps do not fit."""
    english = clean_line(fault.reason, MAX_REASON_BYTES)
    if KINDS.get(fault.code) is not kind or fault.ByteSize() > MAX_FAULT_BYTES:
        return english
    try:
        return Message(english, fault.code, _decode_clause(fault.code, fault.params).params)
    except (KeyError, TypeError, ValueError):
        return english


def _decode_clause(code: str, params: Iterable[ReasonParam]) -> Message:
    named = {clean_line(param.name, MAX_REASON_BYTES): _decode_value(param) for param in params}
    message = PHRASES[code](**named)
    # A phrase may use a gap twice, so nesting could double the length at every level.
    if len(message) > MAX_REASON_BYTES:
        raise ValueError("no referee wrote this")
    return message


def _decode_value(param: ReasonParam) -> Value:
    match param.WhichOneof("value"):
        case "clause":
            return _decode_clause(param.clause.code, param.clause.params)
        case "text":
            return clean_line(param.text, MAX_REASON_BYTES)
        case "integer":
            return param.integer
        case "real" if math.isfinite(param.real):
            return param.real
    raise ValueError("this fills no gap")
