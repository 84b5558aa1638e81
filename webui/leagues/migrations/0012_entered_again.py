from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0011_access_by_roster")]

    operations = [
        migrations.AddField("bot", "entered_again_at", models.DateTimeField(null=True)),
    ]
