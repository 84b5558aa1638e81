"""The site's own settings, kept apart from any arena that runs on this machine."""

import os
import re
import tempfile

# This one stays in the environment, because each of pytest's workers reads it again.
_database = os.environ.get("ARENA_TEST_DATABASE_URL", "")
for _name in [name for name in os.environ if re.match("ARENA_(?!TEST_)", name)]:
    del os.environ[_name]
_data = tempfile.TemporaryDirectory(prefix="arena-tests-")
_ours = {
    "ARENA_DATA": _data.name,
    "ARENA_DATABASE_URL": _database,
    "ARENA_LOCAL_ONLY": "1",
    "ARENA_SECRET_KEY": "for tests only",
}
os.environ.update(_ours)

from webui.settings import *  # noqa: E402, F403
from webui.settings import DATA_DIR, DATABASES  # noqa: E402

# The processes that tests start get their own.
for _name in _ours:
    del os.environ[_name]

if not _database:
    # A file, because threads lock one another out of an in-memory database.
    # It is named as in a data folder, so that a service can be started on it.
    (DATA_DIR / "test").mkdir()
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test/arena.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client begins by listing all the static files.
WHITENOISE_AUTOREFRESH = True
