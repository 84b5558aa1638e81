"""Writing the database as it was at one moment, while others go on changing it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import IO

from django.conf import settings
from django.db import connection, transaction
from django.db.models import BinaryField, Model
from django.utils import timezone

from arena.errors import InputError
from arena.messages import Message, to_json
from workers.backup import archive, schema

ROWS_AT_ONCE, BLOBS_AT_ONCE = 200, 8
PASSING = {"leagues.failure", "leagues.ladderfit", "leagues.refit"}
"""Their rows are of the processes that are running, which make them again."""


def save(file: IO[bytes]) -> Counter[str]:
    """Returns how many rows of each model it wrote. It never migrates the database."""
    counts: Counter[str] = Counter()
    with _snapshot():
        migrations = schema.applied_migrations()
        if not migrations:
            raise InputError("the database holds no arena: check --data and ARENA_DATABASE_URL")
        if not schema.are_known(migrations):
            raise InputError("a later release has used this database: back it up with that one")
        header = archive.Header(
            release=version("card-arena"),
            made_at=timezone.now(),
            migrations=migrations,
            key=settings.SECRET_KEY,
        )
        archive.write(file, header, _records(schema.models_at(migrations), counts))
    return counts


@contextmanager
def _snapshot() -> Iterator[None]:
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        # Our usual mode takes the one lock for writing, which would stop play.
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    finally:
        connection.close()


def _records(models: dict[str, type[Model]], counts: Counter[str]) -> Iterator[object]:
    for label, model in sorted(models.items()):
        fields = model._meta.local_concrete_fields
        names = [field.attname for field in fields]
        yield {"model": label, "fields": names}
        has_blobs = any(isinstance(field, BinaryField) for field in fields)
        rows = model._base_manager.order_by("pk").values_list(*names)
        if label in PASSING:
            continue
        for row in rows.iterator(BLOBS_AT_ONCE if has_blobs else ROWS_AT_ONCE):
            counts[label] += 1
            yield [to_json(value) if isinstance(value, Message) else value for value in row]
