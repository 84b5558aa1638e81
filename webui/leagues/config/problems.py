"""What can be wrong with a league's settings, in words."""

from collections.abc import Mapping
from typing import Any

from arena.messages import Message, Phrase

OF_KEY = Phrase("setting-refused", "%(key)s: %(problem)s")
UNKNOWN_KEY = Phrase("unknown-setting", "there is no key %(key)s: %(cure)s")
MISPLACED_KEY = Phrase(
    "misplaced-setting", "%(key)s belongs to the league: move it above the first [[bots]]"
)

# One value.
UNKNOWN_WORD = Phrase("setting-unknown-word", "there is no %(kind)s %(value)s: %(cure)s")
HOUSE_BOT = Phrase("house-bot-kind", "house bot")
OUT_OF_RANGE = Phrase("duration-out-of-range", "it must be from %(shortest)s to %(longest)s")
NOT_A_NUMBER = Phrase("setting-not-a-number", "it should be a number")
NOT_A_SHARE = Phrase("setting-not-a-share", "it is a score from 0 to 1: write 45%% as 0.45")
NOT_A_MOMENT = Phrase("not-a-moment", "%(value)s is not a date and time: %(example)s")
NO_TIME_ZONE = Phrase("moment-without-zone", "%(value)s has no time zone: %(example)s")
UNLIKELY_YEAR = Phrase("unlikely-year", "the year %(year)s cannot be meant: %(example)s")
MOMENT_EXAMPLE = Phrase(
    "moment-example", "write it like 2027-03-01T18:00:00+01:00, or end it with Z for UTC"
)

# Several together.
NO_SLUG = Phrase(
    "name-gives-no-slug", 'the name gives no web address: add one, as slug = "autumn-cup"'
)
CLOSES_FIRST = Phrase(
    "closes-before-opening", "the league closes before it opens: make closes later"
)
MEANINGLESS = Phrase("setting-not-for-format", "%(key)s means nothing in a %(format)s: remove it")
EXCUSES_NEED_LADDER = Phrase(
    "lost-connections-need-ladder",
    "only a ladder voids matches for lost connections: remove lost_connections_per_day",
)
QUALIFIERS_NEED_LADDER = Phrase(
    "qualifiers-need-ladder", "qualifiers come from a ladder: name it in seed_from"
)
HOUSE_OR_ENDPOINT = Phrase(
    "house-or-endpoint", "%(bot)s needs house, endpoint or path: give exactly one"
)
LISTED_TWICE = Phrase("bot-listed-twice", "two bots are called %(bot)s: rename one")
REFERENCE_NEEDS_GAUNTLET = Phrase(
    "reference-needs-gauntlet", "only a gauntlet has reference bots: remove reference"
)
TOO_FEW_REFERENCES = Phrase(
    "too-few-references",
    "this gauntlet needs reference bots: give reference = true to at least %(needed)s",
)
SAME_DEALS_NEED_UPLOADS = Phrase(
    "same-deals-need-uploads",
    'a bot on its author\'s machine could remember a deal: add entries = "uploaded"',
)
ENDPOINT_REMEMBERS = Phrase(
    "same-deals-refuse-endpoint",
    "%(bot)s has an endpoint, so it could remember a deal: give its code as path instead",
)
SECRET_NEEDS_SEAL = Phrase(
    "secret-needs-seal",
    'only a gauntlet with deals = "same" or hold_marks has secret bots: remove secret',
)
WORTH_NEEDS_REFERENCE = Phrase(
    "worth-needs-reference", "only a reference is worth points: give %(bot)s reference = true"
)
NEEDS_NEEDS_WORTH = Phrase(
    "needs-needs-worth", "reaching that score against %(bot)s would earn nothing: give it a worth"
)
WORTH_MISSING = Phrase(
    "worth-missing", "other references have a worth: give %(bot)s one too, or worth = 0"
)

_NOT_TABLES = Phrase("bots-not-tables", "give each bot a table of its own, headed [[bots]]")
_UNUSABLE = Phrase("setting-unusable", "this value cannot be used: write another")
_BY_TYPE = {
    "missing": Phrase("setting-missing", "this is required: add it"),
    "greater_than_equal": Phrase(
        "setting-too-small", "it should be greater than or equal to %(limit)s"
    ),
    "less_than_equal": Phrase("setting-too-large", "it should be less than or equal to %(limit)s"),
    "string_pattern_mismatch": Phrase(
        "not-a-slug", "use up to 60 lower-case letters, digits and hyphens"
    ),
    "string_type": Phrase("setting-not-text", "put the value in quotes"),
    "string_too_long": Phrase(
        "setting-too-long", "String should have at most %(limit)s characters"
    ),
    "too_long": Phrase(
        "too-many-bots-listed",
        "List should have at most %(limit)s items after validation, not %(length)s",
    ),
    "int_type": Phrase("setting-not-an-integer", "it should be a valid integer"),
    "int_parsing": Phrase(
        "setting-text-for-integer",
        "it should be a valid integer, unable to parse string as an integer",
    ),
    "int_from_float": Phrase(
        "setting-fraction-for-integer",
        "it should be a valid integer, got a number with a fractional part",
    ),
    "float_type": NOT_A_NUMBER,
    "float_parsing": NOT_A_NUMBER,
    "finite_number": Phrase("setting-not-finite", "it should be a finite number"),
    "bool_type": Phrase("setting-not-a-boolean", "it should be a valid boolean"),
    "bool_parsing": Phrase(
        "setting-unreadable-boolean", "it should be a valid boolean, unable to interpret input"
    ),
    "list_type": _NOT_TABLES,
    "model_type": _NOT_TABLES,
}
_GAPS = {"ge": "limit", "le": "limit", "max_length": "limit", "actual_length": "length"}


def problem_in(error: Mapping[str, Any]) -> Message:
    """One of pydantic's errors. Its own sentences have no code, and no translation."""
    context = error.get("ctx", {})
    if isinstance(raised := context.get("error"), ValueError):
        return next((arg for arg in raised.args if isinstance(arg, Message)), _UNUSABLE())
    params = {gap: context[key] for key, gap in _GAPS.items() if key in context}
    return _BY_TYPE.get(error["type"], _UNUSABLE)(**params)
