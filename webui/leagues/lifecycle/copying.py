"""Copying a course for next year: the settings and listed bots of its leagues, and no people."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone
from django.utils.text import slugify

from arena.errors import InputError
from arena.folders.packing import Packed
from arena.messages import Message, Phrase
from arena.text import quoted
from webui.accounts.models import User
from webui.leagues.config.applying import apply_spec
from webui.leagues.config.spec import LeagueSpec, read_spec
from webui.leagues.locks import changing_leagues
from webui.leagues.models import League
from webui.leagues.names import tidy_name
from webui.leagues.uploads.versions import uploads_of

MAX_SUFFIX_LENGTH = 20
_LONGEST_NAME, _LONGEST_SLUG = 80, 60
_YEAR = re.compile(r"(?<![0-9])20[0-9]{2}(?:[-–/](?:20)?[0-9]{2})?(?![0-9])")

_BAD_SUFFIX = Phrase(
    "copy-bad-suffix", "the suffix goes into web addresses: give it a letter or a digit, as in 2027"
)
_SLUG_TAKEN = Phrase("copy-slug-taken", "a league has the slug %(slug)s: choose another suffix")
_PAST = Phrase(
    "copy-in-the-past", "the copy would open or close at once: choose a later first day, or none"
)
_FAR_OFF = Phrase("copy-far-off", "the first day is centuries away: check its year")
_NO_CODE = Phrase(
    "copy-lacks-code", "the code of %(name)s is gone: upload it again in the settings of %(league)s"
)
_UNSEEDED = Phrase(
    "copy-unseeded",
    "%(league)s was seeded from %(ladder)s, which is not of this course: name a ladder in its "
    "settings",
)


@dataclass(frozen=True)
class Copy:
    leagues: list[League]
    """First the one that is to hold the roster."""
    warnings: list[Message]


def course_of(league: League) -> list[League]:
    """First the league that holds the roster, and last those that are seeded."""
    leagues = League.objects.on_the_roster_of(league.course_id)
    return sorted(leagues, key=lambda each: (bool(each.roster_from_id), bool(each.seed_from_id)))


def copy_course(league: League, suffix: str, first_day: date | None, by: User | None) -> Copy:
    """All or nothing. The earliest date moves to `first_day`, and the others move with it.

    With no `first_day` the dates are left empty. A copy that has no opening time starts by hand.
    """
    suffix = tidy_name(suffix, MAX_SUFFIX_LENGTH)
    if not slugify(suffix):
        raise InputError(_BAD_SUFFIX())
    with changing_leagues():
        originals = course_of(league)
        specs = [LeagueSpec.of(each) for each in originals]
        slugs = _new_slugs(originals, suffix)
        shift = _shift(specs, first_day)
        copies = {}
        for original, spec in zip(originals, specs, strict=True):
            copied = _copied(spec, suffix, slugs, shift)
            copies[original.pk] = apply_spec(copied, by, _code_of(original, spec)).league
        warnings = []
        for original in originals:
            copy = copies[original.pk]
            copy.awaits_roster = original.has_a_roster and not original.roster_from_id
            # Only now, since the roster's holder may be seeded from a league that shares it.
            if original.seed_from_id in copies:
                copy.seed_from, copy.qualifiers = copies[original.seed_from_id], original.qualifiers
            elif original.seed_from:
                warnings.append(_UNSEEDED(league=copy.name, ladder=original.seed_from.name))
            copy.save(update_fields=["awaits_roster", "seed_from", "qualifiers"])
        return Copy(list(copies.values()), warnings)


def _copied(
    spec: LeagueSpec, suffix: str, slugs: Mapping[str, str], shift: timedelta | None
) -> LeagueSpec:
    dates = {key: _moved(moment, shift) for key, moment in _dates(spec).items()}
    changes = {
        "name": _suffixed(spec.name, suffix, " ", _LONGEST_NAME),
        "slug": slugs[spec.slug],
        "roster_from": spec.roster_from and slugs[spec.roster_from],
        "seed_from": None,
        "qualifiers": None,
        "start": spec.start if dates.get("opens") else League.Start.MANUAL.value,
    }
    return read_spec(spec.model_dump(mode="json") | dates | changes)


def _suffixed(text: str, suffix: str, separator: str, longest: int) -> str:
    """A year in the suffix takes the place of a year in the text."""
    if _YEAR.search(suffix) and (years := list(_YEAR.finditer(text))):
        start, end = years[-1].span()
        return f"{text[:start][: longest - len(suffix)]}{suffix}{text[end:]}"[:longest]
    return f"{text[: longest - len(suffix) - 1]}{separator}{suffix}"


def _new_slugs(leagues: Sequence[League], suffix: str) -> dict[str, str]:
    taken, slugs = set(League.objects.values_list("slug", flat=True)), {}
    ending = slugify(re.sub("[/–]", "-", suffix))
    for league in leagues:
        slug = _suffixed(league.slug, ending, "-", _LONGEST_SLUG)
        if slug in taken:
            raise InputError(_SLUG_TAKEN(slug=slug))
        taken.add(slug)
        slugs[league.slug] = slug
    return slugs


def _dates(spec: LeagueSpec) -> dict[str, datetime]:
    """In the arena's own zone, where a deadline at noon stays at noon in any season."""
    zone = ZoneInfo(settings.LOCAL_TIME_ZONE)
    return {key: value.astimezone(zone) for key, value in spec if isinstance(value, datetime)}


def _shift(specs: Sequence[LeagueSpec], first_day: date | None) -> timedelta | None:
    earliest = min((moment for spec in specs for moment in _dates(spec).values()), default=None)
    if first_day is None or earliest is None:
        return None
    if first_day.year > 2900:
        raise InputError(_FAR_OFF())
    shift = first_day - earliest.date()
    if first_day.year < 2000 or earliest + shift <= timezone.now():
        raise InputError(_PAST())
    return shift


def _moved(moment: datetime, shift: timedelta | None) -> datetime | None:
    return None if shift is None else moment + shift


def _code_of(league: League, spec: LeagueSpec) -> dict[str, Packed]:
    code = {}
    for listed in spec.bots:
        if listed.path:
            uploads = uploads_of(league.listed_bots.get(name=listed.name))
            upload = uploads.exclude(chosen_at=None).order_by("chosen_at").last()
            if upload is None or upload.source is None:
                raise InputError(_NO_CODE(name=quoted(listed.name), league=league.name))
            data = b"".join(upload.source.pieces_in_order())
            code[listed.path] = Packed(upload.sha256, data, upload.runtime, listed.name)
    return code
