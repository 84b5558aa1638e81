"""The tables as they were at a given list of migrations, whatever the models have become."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migrations = Collection[tuple[str, str]]


def applied_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def are_known(migrations: Migrations) -> bool:
    return set(migrations) <= set(MigrationLoader(None).graph.nodes)


def models_at(migrations: Migrations) -> dict[str, type[Model]]:
    """By label, with the tables of many-to-many fields."""
    state = MigrationLoader(None).graph.make_state(list(migrations))
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def migrate(to: Migrations | None = None) -> None:
    """Forwards only: by default, as far as they go."""
    executor = MigrationExecutor(connection, _as_if_committed)
    graph = executor.loader.graph
    wanted = set(graph.nodes if to is None else to) - set(executor.loader.applied_migrations)
    everything = executor.migration_plan(graph.leaf_nodes(), clean_start=True)
    plan = [step for step in everything if (step[0].app_label, step[0].name) in wanted]
    executor.migrate(list(wanted), plan)


def _as_if_committed(event: str, *_: object) -> None:
    """In one transaction, PostgreSQL would carry a migration's pending checks into the next."""
    if event == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def our_tables() -> list[str]:
    """Of any release, earlier or later. The database may hold other people's too."""
    prefixes = ("django_", *{f"{app}_" for app, _ in applied_migrations()})
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]
