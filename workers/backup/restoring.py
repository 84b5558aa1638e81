"""Replacing the database with a backup, in one transaction."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, OperationalError, connection, transaction
from django.db.models import Model
from django.db.models.functions import Now

from arena.errors import InputError
from arena.text import clean_line
from webui.leagues.matches.leases import Lease
from webui.leagues.models import Bot, League, Match, Service, Upload
from workers.backup import schema
from workers.backup.archive import Archive
from workers.environment import first_line

BATCH_BYTES = 2**20
PATIENCE = 2.0
"""Seconds for which a process that has just been stopped may still seem to be connected."""
_FILLED_BY_MIGRATING = {"django_migrations", "django_content_type", "auth_permission"}
_IN_USE = (
    "the arena is running, or something else has its database open: stop it, with any workers "
    "on other hosts, and restore again"
)


def restore(archive: Archive, *, replace: bool) -> Counter[str]:
    """Returns how many rows of each model the backup held."""
    with _alone():
        tables = schema.our_tables()
        if not replace and any(map(_has_rows, set(tables) - _FILLED_BY_MIGRATING)):
            raise InputError(
                "there is an arena here already: add --replace to erase it, or choose another "
                "--data"
            )
        _drop(tables)
        schema.migrate(to=archive.header.migrations)
        counts = _load(archive)
        schema.migrate()
        _forget_processes()
    return counts


@contextmanager
def _alone() -> Iterator[None]:
    """A process that lived through a restore would keep the old key, and write by the old ids."""
    try:
        (_lock_sqlite if connection.vendor == "sqlite" else _check_postgresql)()
        # SQLite changes tables only with its checks off, and cannot switch in a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
    finally:
        connection.close()


def _lock_sqlite() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout={1000 * PATIENCE:.0f}")
        # Only a connection that has read in the normal mode can then be refused this one.
        cursor.execute("PRAGMA user_version")
        cursor.execute("PRAGMA locking_mode=EXCLUSIVE")
        try:
            cursor.execute("BEGIN EXCLUSIVE")
        except OperationalError as error:
            if "locked" not in str(error):
                raise
            raise InputError(_IN_USE) from None
        cursor.execute("COMMIT")


def _check_postgresql() -> None:
    others = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
        "AND usename = current_user AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    deadline = time.monotonic() + PATIENCE
    while _finds(others):
        if time.monotonic() > deadline:
            raise InputError(_IN_USE)
        time.sleep(0.1)


def _finds(query: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"{query} LIMIT 1")
        return cursor.fetchone() is not None


def _has_rows(table: str) -> bool:
    return _finds(f"SELECT 1 FROM {connection.ops.quote_name(table)}")


def _drop(tables: Sequence[str]) -> None:
    with connection.schema_editor() as editor:
        for table in tables:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _load(archive: Archive) -> Counter[str]:
    models = schema.models_at(archive.header.migrations)
    tables = [model._meta.db_table for model in models.values()]
    # A migration may have added rows, which the backup has too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    counts: Counter[str] = Counter()
    label = "first table"
    try:
        for heading, rows in _batches(archive):
            label = heading["model"]
            _insert(models[label], heading["fields"], rows)
            counts[label] += len(rows)
        label = "references"
        connection.check_constraints()
    except (
        DataError,
        IntegrityError,
        ValidationError,
        LookupError,
        TypeError,
        ValueError,
    ) as error:
        cause = clean_line(first_line(error), 200)
        raise InputError(
            f"this database cannot take {label} from {archive.name} ({cause}): correct that in "
            "the arena that it came from, and back up again"
        ) from None
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return counts


def _batches(archive: Archive) -> Iterator[tuple[dict[str, Any], list[list[object]]]]:
    heading: dict[str, Any] = {}
    rows: list[list[object]] = []
    held = 0
    for record, size in archive.records():
        if rows and (isinstance(record, dict) or held > BATCH_BYTES):
            yield heading, rows
            rows, held = [], 0
        if isinstance(record, dict):
            heading = record
        else:
            rows.append(record)
            held += size
    if rows:
        yield heading, rows


def _insert(model: type[Model], names: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Not by `bulk_create`, which would stamp the rows with today's date."""
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields = [by_name[name] for name in names]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        values = [
            [
                field.get_db_prep_save(field.to_python(value), cursor.db)
                for field, value in zip(fields, row, strict=True)
            ]
            for row in rows
        ]
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
        cursor.executemany(statement, values)


def _forget_processes() -> None:
    """None of those that ran at the time of the backup is there now, and no bot is to blame."""
    Service.objects.all().delete()
    for match in Match.objects.filter(state=Match.State.RUNNING):
        assert match.token is not None
        Lease(match.pk, match.token).hand_back()
    unleased = {"token": None, "lease_until": None, "sent_at": None}
    Upload.objects.pending().update(state=Upload.State.QUEUED, **unleased)
    Match.objects.exclude(sent_at=None).update(sent_at=None)
    Bot.objects.exclude(gateway="").update(gateway="", gateway_seen_at=None, probe_at=Now())
    # Or an absent bot's grace would have run out while the backup lay on its shelf.
    League.objects.filter(state=League.State.RUNNING).exclude(released_at=None).update(
        released_at=Now()
    )
