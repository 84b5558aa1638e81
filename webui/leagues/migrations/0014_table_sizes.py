from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0013_carry_over")]

    operations = [migrations.AddField("bot", "table_sizes", models.JSONField(default=list))]
