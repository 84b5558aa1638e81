from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.RemoveField("sitting", "visitor"),
        migrations.RemoveField("sitting", "started_at"),
        migrations.RemoveField("sitting", "requests"),
        migrations.RenameField("sitting", "counted_since", "used_at"),
    ]
