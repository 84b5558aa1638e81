from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0015_uploads"),
    ]

    operations = [
        migrations.AddField(
            model_name="bot",
            name="is_secret",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="league",
            name="deal_secret",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="league",
            name="deals",
            field=models.CharField(
                choices=[
                    ("fresh", "A fresh deal for each game"),
                    ("same", "The same deals from each seat"),
                ],
                default="fresh",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="unsealed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="fresh_deals",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="standing",
            name="fresh_deals",
            field=models.BooleanField(default=False),
        ),
    ]
