"""Looking for a person in all that an arena stores."""

import base64
import io
import json
import zipfile
from contextlib import suppress

import zstandard
from django.core import signing

from arena.wire.logfile.frame import inflate


def unpacked(backup):
    """A backup's text in lower case, with every log, piece of code and session opened."""
    lines = zstandard.ZstdDecompressor().stream_reader(backup).read().splitlines()
    texts = []
    for record in map(json.loads, lines):
        if isinstance(record, dict):
            model, fields = record.get("model"), record.get("fields")
            continue
        row = dict(zip(fields, record, strict=True))
        if model == "leagues.matchlog":
            texts.append(bytes(inflate(base64.b64decode(row.pop("data")))).decode(errors="ignore"))
        elif model == "leagues.sourcepiece":
            texts += files_in(base64.b64decode(row.pop("data"))).values()
        elif model == "sessions.session":
            with suppress(signing.BadSignature):
                salt = "django.contrib.sessions.SessionStore"
                row["session_data"] = signing.loads(row["session_data"], salt=salt)
        texts.append(json.dumps(row, ensure_ascii=False))
    return "\n".join(texts).lower()


def files_in(data):
    """By name, as text. Those of a ZIP inside it are under its name."""
    files = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if name.endswith(".zip"):
                files |= {f"{name}/{k}": text for k, text in files_in(archive.read(name)).items()}
            else:
                files[name] = archive.read(name).decode()
    return files
