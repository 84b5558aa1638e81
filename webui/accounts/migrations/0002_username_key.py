import unicodedata

from django.apps.registry import Apps
from django.db import migrations, models


def give_keys(apps: Apps, schema_editor: object) -> None:
    """Of accounts whose names differ only in case, the oldest gets the key."""
    users = apps.get_model("accounts", "User").objects
    taken = set()
    for pk, name in users.order_by("pk").values_list("pk", "username"):
        if (key := unicodedata.normalize("NFKC", name).casefold()) not in taken:
            taken.add(key)
            users.filter(pk=pk).update(username_key=key)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="username_key",
            field=models.CharField(editable=False, max_length=450, null=True, unique=True),
        ),
        migrations.RunPython(give_keys, migrations.RunPython.noop),
    ]
