"""Unused move time now joins the bank. A tournament ends on the clock that it started with."""

from typing import Any

from django.db import migrations, models


def keep_started_tournaments_clocks(apps: Any, _editor: Any) -> None:
    tournaments = apps.get_model("leagues", "League").objects.exclude(format="ladder")
    tournaments.exclude(started_at=None).update(carry_over=False)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0012_entered_again")]

    operations = [
        migrations.AddField("league", "carry_over", models.BooleanField(default=True)),
        migrations.RunPython(keep_started_tournaments_clocks, migrations.RunPython.noop),
    ]
