import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0016_same_deals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="bot",
            name="shared_with",
            field=models.ManyToManyField(related_name="shared_bots", to="leagues.member"),
        ),
        migrations.AddField(
            model_name="entry",
            name="needs",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="worth",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="league",
            name="hide_marks",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="league",
            name="hold_marks",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="league",
            name="instructions",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="league",
            name="max_owners",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="columns",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="member",
            name="group",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="participation",
            name="squares",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="ruling",
            name="private",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="standing",
            name="against",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="kind",
            field=models.CharField(
                blank=True,
                choices=[
                    ("disqualify", "Disqualify"),
                    ("void", "Void"),
                    ("replay", "Replay"),
                    ("remove", "Remove"),
                    ("unlink", "Unlink"),
                    ("extend", "Extend"),
                    ("regrade", "Regrade"),
                    ("hand-in", "Hand In"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="HandIn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("by_staff", models.BooleanField(default=False)),
                ("withdrawn", models.BooleanField(default=False)),
                ("settled", models.BooleanField(db_index=True, default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hand_ins",
                        to="leagues.entry",
                    ),
                ),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hand_ins",
                        to="leagues.upload",
                    ),
                ),
            ],
            options={
                "ordering": ["at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Extension",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("until", models.DateTimeField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="leagues.league",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="leagues.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("league", "member"), name="one_extension_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="Staff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="staff",
                        to="leagues.league",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="staff_of",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("league", "user"), name="staff_once")
                ],
            },
        ),
    ]
