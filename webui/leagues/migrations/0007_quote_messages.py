"""Make JSON strings of the sentences that are stored, for their columns are about to hold JSON."""

from functools import partial
from typing import Any

from django.db import migrations

COLUMNS = {
    "leagues_bot": ["paused_reason"],
    "leagues_match": ["remark"],
    "leagues_participation": ["fault"],
    "leagues_ruling": ["action", "reason"],
}
QUOTED = {"sqlite": "json_quote(COLUMN)", "postgresql": "to_json(COLUMN)::text"}
UNQUOTED = {
    "sqlite": "coalesce(json_extract(COLUMN, '$.text'), json_extract(COLUMN, '$'))",
    "postgresql": "coalesce(COLUMN::json ->> 'text', COLUMN::json #>> '{}')",
}


def rewrite(expressions: dict[str, str], _apps: Any, editor: Any) -> None:
    assignment = "COLUMN = " + expressions[editor.connection.vendor]
    for table, columns in COLUMNS.items():
        changes = ", ".join(assignment.replace("COLUMN", f'"{name}"') for name in columns)
        editor.execute(f"UPDATE {table} SET {changes}")


class Migration(migrations.Migration):
    dependencies = [("leagues", "0006_incident_kinds")]

    operations = [migrations.RunPython(partial(rewrite, QUOTED), partial(rewrite, UNQUOTED))]
