import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0018_staff_invitations"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="archived_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="league",
            name="awaits_roster",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="EarlierHash",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sha256", models.CharField(max_length=64)),
                ("replaced_at", models.DateTimeField(auto_now_add=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="earlier_hashes",
                        to="leagues.match",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
