"""One person's data as a ZIP. Whoever asks, it holds only what the site would show that person."""

import json
import zipfile
from collections.abc import Iterator
from functools import cached_property
from typing import IO, Any

from django.contrib.auth.models import AnonymousUser
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.utils import timezone

from webui.accounts.models import User, Visitor
from webui.leagues.members import access
from webui.leagues.models import Bot, Entry, League, Match, Member, Notebook, Upload
from webui.leagues.personal_data.accounts import failed_sign_ins
from webui.leagues.personal_data.people import Person
from webui.leagues.standings.grades import grades_of

Json = dict[str, Any]

_FIGURES = ("status", "rank", "rating", "low", "high", "matches", "games", "score", "points")
_SEAT = ("wins", "draws", "losses", "forfeits", "fault", "absent", "decisions", "seconds")


def write_export(person: Person, file: IO[bytes]) -> None:
    export = _Export(person)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("person.json", _as_json(export.person()))
        for bot in export.bots:
            folder = f"bots/{bot.pk}"
            archive.writestr(f"{folder}/bot.json", _as_json(export.bot(bot)))
            archive.writestr(f"{folder}/matches.json", _as_json(list(export.matches(bot))))
            if export.may_read_code(bot):
                _write_code(archive, folder, bot)
                _write_notebooks(archive, folder, export.notebooks(bot))


def _write_code(archive: zipfile.ZipFile, folder: str, bot: Bot) -> None:
    uploads = Upload.objects.filter(version__bot=bot).select_related("version", "source")
    for upload in uploads.order_by("pk"):
        stem = f"{folder}/code/version-{upload.version.number}"
        if upload.source:
            with archive.open(f"{stem}.zip", "w") as code:
                code.writelines(upload.source.pieces_in_order())
        if upload.output:
            archive.writestr(f"{stem}-output.txt", upload.output)


def _write_notebooks(archive: zipfile.ZipFile, folder: str, books: QuerySet[Notebook]) -> None:
    for book in books.select_related("participation").order_by("pk").iterator(20):
        stem = f"{folder}/notes/match-{book.participation.match_id}"
        if book.notes:
            archive.writestr(f"{stem}.json", _as_json(book.all_notes()))
        if book.output:
            archive.writestr(f"{stem}-output.txt", book.output)


def _as_json(document: object) -> str:
    return json.dumps(document, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False) + "\n"


def _pick(row: object, *names: str) -> Json:
    return {name: getattr(row, name) for name in names}


class _Export:
    """Somebody with no account is shown what they would see on joining."""

    def __init__(self, person: Person) -> None:
        # A row that was parted from their account may not have been theirs.
        self._person = Person(person.user, person.members)
        self._visitor: Visitor = person.user or AnonymousUser()
        self.bots = list(self._person.bots())

    @cached_property
    def _leagues(self) -> set[League]:
        if self._person.user:
            return set(access.visible_leagues(self._visitor))
        return set(access.leagues_awaiting(self._person.members))

    @cached_property
    def _matches(self) -> QuerySet[Match]:
        if self._person.user:
            return access.readable_matches(self._visitor)
        return access.unsealed_matches().filter(league__in=self._leagues)

    def may_read_code(self, bot: Bot) -> bool:
        if self._person.user:
            return access.may_read_code(self._visitor, bot)
        is_marked = any(entry.bot_id == bot.pk for entry in self._person.marked)
        return is_marked or not self._person.shares(bot)

    def person(self) -> Json:
        return {
            "exported_at": timezone.now(),
            "account": self._person.user and self._account(self._person.user),
            "rosters": list(map(self._member, self._person.members)),
            "bots": [{"name": bot.name, "folder": f"bots/{bot.pk}"} for bot in self.bots],
        }

    def _account(self, user: User) -> Json:
        names = ("username", "first_name", "last_name", "email", "date_joined", "last_login")
        made = [
            {"league": league.slug, **_pick(line, "made_at", "kind")}
            for league in League.objects.filter(rulings__made_by=user).distinct()
            if league in self._leagues
            for line in access.readable_record(user, league).filter(made_by=user).order_by("pk")
        ]
        return _pick(user, *names, "is_organiser") | {
            "staff_of": list(user.staff_of.values_list("league__slug", flat=True)),
            "sign_in_identities": list(user.identities.values("issuer", "subject", "created_at")),
            "api_tokens": list(user.api_tokens.values("name", "created_at")),
            # Not their addresses: anybody may have typed this name.
            "failed_sign_ins": list(failed_sign_ins(user).values("attempt_time")),
            "lines_written_in_records": made,
        }

    def _member(self, member: Member) -> Json:
        leagues = League.objects.on_the_roster_of(member.league_id)
        seen = [league for league in leagues if league in self._leagues]
        extensions = member.extensions.filter(league__in=seen).select_related("league")
        return {
            "roster_of": member.league.slug,
            **_pick(member, "name", "identifier", "email", "pseudonym", "group", "columns"),
            "removed": member.removed,
            "marks": [mark for league in seen for mark in self._marks(league, member)],
            "extensions": [{"league": e.league.slug, "until": e.until} for e in extensions],
            "record": [line for league in seen for line in self._lines(league, member=member)],
        }

    def _marks(self, league: League, member: Member) -> Iterator[Json]:
        if not access.sees_own_mark(self._visitor, league):
            yield {"league": league.slug, "status": "held back", "mark": None}
            return
        for grade in grades_of(league):
            if grade.member == member:
                yield {"league": league.slug, "status": grade.status, "mark": grade.mark}

    def _lines(self, league: League, **subject: object) -> list[Json]:
        lines = access.readable_record(self._visitor, league).filter(**subject).order_by("pk")
        return [_pick(line, "made_at", "action", "reason", "undone") for line in lines]

    def bot(self, bot: Bot) -> Json:
        entries = bot.entries.filter(league__in=self._leagues).select_related("league")
        is_theirs = self.may_read_code(bot)
        versions = bot.versions.order_by("number").values(
            "number", "label", "created_at", "upload__sha256", "upload__state"
        )
        return {
            **_pick(bot, "id", "name", "retired"),
            "shared": self._person.shares(bot),
            "endpoint": bot.endpoint if is_theirs else None,
            "versions": [
                {key.removeprefix("upload__"): value for key, value in version.items()}
                for version in (versions if is_theirs else ())
            ],
            "leagues": list(map(self._entry, entries)),
        }

    def _entry(self, entry: Entry) -> Json:
        league = entry.league
        if self._person.user:
            rows = access.visible_standings(self._visitor).filter(league=league)
        else:
            sees = access.sees_own_mark(self._visitor, league) and entry in self._person.marked
            rows = league.standings.all() if sees else league.standings.none()
        standing = rows.filter(bot=entry.bot_id).values(*_FIGURES).first()
        if standing and league.hide_marks:
            standing["rank"] = None  # It would tell them of the others' marks.
        hand_ins = entry.hand_ins.select_related("upload__version").defer("upload__output")
        return {
            "league": league.slug,
            "state": entry.state,
            "standing": standing,
            "handed_in": [
                {"version": each.upload.version.number, **_pick(each, "at", "by_staff")}
                for each in (hand_ins if self.may_read_code(entry.bot) else ())
            ],
            "record": self._lines(league, entry=entry),
        }

    def matches(self, bot: Bot) -> Iterator[Json]:
        seats = bot.participations.filter(match__in=self._matches)
        for seat in seats.select_related("match__league").iterator(500):
            match = seat.match
            yield {
                "match": match.pk,
                "league": match.league.slug,
                **_pick(match, "state", "finished_at", "rated", "void"),
                **_pick(seat, *_SEAT),
            }

    def notebooks(self, bot: Bot) -> QuerySet[Notebook]:
        return Notebook.objects.filter(
            participation__bot=bot, participation__match__in=self._matches
        )
