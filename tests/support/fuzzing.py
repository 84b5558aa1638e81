"""Hypothesis strategies that spoil good input a little, which gets further than noise does."""

import os
from contextlib import contextmanager

from google.protobuf.descriptor import FieldDescriptor
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from arena.errors import InputError

EFFORT = int(os.environ.get("FUZZ", "1"))
"""`FUZZ=100` tries a hundred times as many examples, and new ones in each run."""

AWKWARD_TEXT = (
    *" \t\r\n\0\x1b\x7f\x85\xa0\u2028\u202e\u200b\ufeff\"'\\,;:=[]{}%#+-*/.0",
    *(
        "é",
        "İ",
        "ß",
        "ﷺ",
        "²",
        "٣",
        "🐸",
        "%s",
        "{0}",
        "-1",
        "1e9",
        "9" * 30,
        "9" * 5000,
        "x" * 300,
    ),
)
_NUMBERS = st.integers(0, 8) | st.integers(0, 60) | st.sampled_from([999, 2**31 - 1])
_WIDEST = {
    FieldDescriptor.CPPTYPE_UINT32: 2**32 - 1,
    FieldDescriptor.CPPTYPE_UINT64: 2**64 - 1,
    FieldDescriptor.CPPTYPE_INT64: 2**63 - 1,
}


def examples(number):
    return settings(
        max_examples=number * EFFORT,
        derandomize=EFFORT == 1,
        suppress_health_check=list(HealthCheck),
    )


def is_one_clean_line(text):
    return text.splitlines() == [text] and is_storable(text) and "\x1b" not in text


def is_storable(text):
    """PostgreSQL refuses a NUL, and UTF-8 has no lone surrogates."""
    return not any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in text)


@contextmanager
def or_refused():
    """The block may end in an `InputError` of one short line, and in no other way."""
    try:
        yield
    except InputError as error:
        assert is_one_clean_line(str(error))  # noqa: PT017
        assert len(str(error)) < 600  # noqa: PT017


def spoilt(samples, pieces):
    """One of `samples`, text or bytes, with up to three stretches replaced by one of `pieces`."""
    edit = st.tuples(st.integers(0, 2**16), st.sampled_from([0, 0, 1, 1, 2, 3, 8, 40]), pieces)

    def apply(sample, edits):
        for place, length, piece in edits:
            place %= len(sample) + 1
            sample = sample[:place] + piece + sample[place + length :]
        return sample

    return st.builds(apply, st.sampled_from(samples), st.lists(edit, max_size=3))


def spoilt_text(samples, *words):
    pieces = st.sampled_from(["", *words]) | st.sampled_from(AWKWARD_TEXT) | st.text(max_size=2)
    return spoilt(samples, pieces)


def spoilt_bytes(samples):
    return spoilt(samples, st.binary(max_size=3))


def spoilt_file(samples, *words):
    """As some program might save the text, or damage it."""
    encodings = st.sampled_from(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"])
    saved = st.builds(str.encode, spoilt_text(samples, *words), encodings, st.just("replace"))
    return st.one_of(saved, saved, spoilt_bytes([sample.encode() for sample in samples]))


def spoil(message, draw):
    """Change one field of a protobuf message, at any depth."""
    present = [field for field, _ in message.ListFields()]
    nested = [field for field in present if field.message_type]
    likely = [*nested * 8, *present * 2, *message.DESCRIPTOR.fields]
    field = message.DESCRIPTOR.fields_by_name[draw(st.sampled_from([f.name for f in likely]))]
    held = getattr(message, field.name)
    if field.is_repeated:
        _spoil_list(held, field, draw)
    elif not field.message_type:
        setattr(message, field.name, draw(_values(field)))
    elif draw(st.integers(0, 15)) == 15:
        message.ClearField(field.name)
    elif field.message_type.fields:
        spoil(held, draw)


def _spoil_list(items, field, draw):
    action = draw(st.sampled_from(["change"] * 6 + ["drop", "repeat", "add"])) if items else "add"
    place = draw(st.integers(0, len(items) - 1)) if items else 0
    if action == "drop":
        del items[place]
    elif action == "repeat":
        items.append(items[place])
    elif field.message_type:
        spoil(items.add() if action == "add" else items[place], draw)
    elif action == "add":
        items.append(draw(_values(field)))
    else:
        items[place] = draw(_values(field))


def _values(field):
    if field.type == field.TYPE_BYTES:
        return st.binary(max_size=40)
    if field.type == field.TYPE_STRING:
        return st.sampled_from(AWKWARD_TEXT) | st.text(max_size=5)
    if field.type == field.TYPE_BOOL:
        return st.booleans()
    return _NUMBERS | st.just(_WIDEST.get(field.cpp_type, -1))
