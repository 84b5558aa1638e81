"""Lengths of time as league files write them: 200ms, 5m."""

import re
from datetime import timedelta

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import ngettext

from arena.messages import Phrase
from arena.text import quoted, suggestion

_SECOND = timedelta(seconds=1)
_UNITS = {
    timedelta(days=1): ("d", "day", "days"),
    timedelta(hours=1): ("h", "hour", "hours"),
    timedelta(minutes=1): ("m", "min", "minute", "minutes"),
    timedelta(seconds=1): ("s", "sec", "second", "seconds"),
    timedelta(milliseconds=1): ("ms", "millisecond", "milliseconds"),
}
_BY_NAME = {name: unit for unit, names in _UNITS.items() for name in names}
# A comma before exactly three digits may mark thousands, so it is not taken for a decimal one.
_DURATION = re.compile(r"(?P<number>[0-9]{1,8}(?:\.[0-9]{1,20}|,[0-9]{1,2})?)\s*(?P<unit>[^\W\d]*)")

_NOT_A_DURATION = Phrase(
    "not-a-duration", '%(value)s is not a duration: write it like "200ms" or "5m"'
)
_NO_UNIT = Phrase(
    "duration-without-unit",
    '%(number)s has no unit: write "%(number)sms", "%(number)ss" or "%(number)sm"',
)
_UNKNOWN_UNIT = Phrase("unknown-unit-of-time", "%(unit)s is not a unit of time: %(cure)s")


def parse_duration(value: object) -> timedelta:
    if isinstance(value, timedelta):
        return value
    found = _DURATION.fullmatch(str(value).strip().lower())
    if not found:
        raise ValueError(_NOT_A_DURATION(value=quoted(str(value))))
    number, unit = found["number"], found["unit"]
    if not unit:
        raise ValueError(_NO_UNIT(number=number))
    if unit not in _BY_NAME:
        raise ValueError(_UNKNOWN_UNIT(unit=quoted(unit), cure=suggestion(unit, _BY_NAME)))
    return float(number.replace(",", ".")) * _BY_NAME[unit]


def spell_duration(duration: timedelta) -> str:
    """In the largest unit that divides it."""
    for unit, (name, *_others) in _UNITS.items():
        if duration and not duration % unit:
            return f"{duration // unit}{name}"
    return f"{duration.total_seconds():.6f}".rstrip("0").rstrip(".") + "s"


def in_words(duration: timedelta) -> str:
    """As `spell_duration`, for a reader: 10 minutes."""
    unit = next((unit for unit in _UNITS if duration and not duration % unit), _SECOND)
    count = duration / unit
    return _counted(round(count), unit) if count.is_integer() else spell_duration(duration)


def roughly(seconds: float) -> str:
    duration = max(timedelta(seconds=seconds), 2 * _SECOND)
    unit = next(unit for unit in _UNITS if duration >= 2 * unit)
    return _counted(round(duration / unit), unit)


def _counted(count: int, unit: timedelta) -> str:
    phrases = {
        "d": ngettext("%(count)s day", "%(count)s days", count),
        "h": ngettext("%(count)s hour", "%(count)s hours", count),
        "m": ngettext("%(count)s minute", "%(count)s minutes", count),
        "s": ngettext("%(count)s second", "%(count)s seconds", count),
        "ms": "%(count)s ms",
    }
    return phrases[_UNITS[unit][0]] % {"count": intcomma(count)}
