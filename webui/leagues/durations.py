"""Lengths of time as league files write them: 200ms, 5m."""

import re
from datetime import timedelta

from arena.text import quoted, suggestion

_UNITS = {
    timedelta(days=1): ("d", "day", "days"),
    timedelta(hours=1): ("h", "hour", "hours"),
    timedelta(minutes=1): ("m", "min", "minute", "minutes"),
    timedelta(seconds=1): ("s", "sec", "second", "seconds"),
    timedelta(milliseconds=1): ("ms", "millisecond", "milliseconds"),
}
_BY_NAME = {name: unit for unit, names in _UNITS.items() for name in names}
# A comma before exactly three digits may mark thousands, so it is not taken for a decimal one.
_DURATION = re.compile(r"(?P<number>[0-9]{1,8}(?:\.[0-9]+|,[0-9]{1,2})?)\s*(?P<unit>[^\W\d]*)")


def parse_duration(value: object) -> timedelta:
    if isinstance(value, timedelta):
        return value
    found = _DURATION.fullmatch(str(value).strip().lower())
    if not found:
        raise ValueError(f'{quoted(str(value))} is not a duration: write it like "200ms" or "5m"')
    number, unit = found["number"], found["unit"]
    if not unit:
        raise ValueError(f'{number} has no unit: write "{number}ms", "{number}s" or "{number}m"')
    if unit not in _BY_NAME:
        raise ValueError(f"{quoted(unit)} is not a unit of time: {suggestion(unit, _BY_NAME)}")
    return float(number.replace(",", ".")) * _BY_NAME[unit]


def spell_duration(duration: timedelta) -> str:
    """In the largest unit that divides it."""
    for unit, (name, *_) in _UNITS.items():
        if duration and not duration % unit:
            return f"{duration // unit}{name}"
    return f"{duration.total_seconds():.6f}".rstrip("0").rstrip(".") + "s"


def roughly(seconds: float) -> str:
    for unit, (*_, plural) in _UNITS.items():
        if seconds >= 2 * unit.total_seconds() or plural == "seconds":
            break
    return f"{max(2, round(seconds / unit.total_seconds())):,} {plural}"
