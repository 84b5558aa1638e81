"""python -m tests.releases.contents DATA: opens an arena, and prints as JSON what it holds."""

import csv
import hashlib
import io
import json
import sys
import zipfile
from pathlib import Path

from workers.environment import open_arena

PASSWORD = "a long password"
API_TOKEN = "the token of the author in the kept arenas"


def contents():
    from django.test import Client

    from webui.accounts.models import User
    from webui.leagues.models import League
    from webui.leagues.standings.audit import discrepancies, faulty_logs

    author = Client(headers={"Host": "localhost", "Authorization": f"Bearer {API_TOKEN}"})
    found = {"/healthz": author.get("/healthz").status_code}

    def download(route):
        response = author.get(f"/api/v1/{route}")
        assert response.status_code == 200, route
        return response.getvalue()

    def get(route):
        found[route] = json.loads(download(route))
        return found[route]

    for league in get("leagues")["items"]:
        under = f"leagues/{league['slug']}"
        for part in ("standings", "history", "record"):
            get(f"{under}/{part}")
        results = download(f"{under}/results.csv").decode("utf-8-sig")
        found[f"{under}/results.csv"] = list(csv.DictReader(results.splitlines()))
        for match in json.loads(download(f"{under}/matches"))["items"]:
            log = download(f"matches/{match['id']}/log")
            assert hashlib.sha256(log).hexdigest() == get(f"matches/{match['id']}")["log_sha256"]
    get("account")
    user = User.objects.get(username="author")
    for bot in user.bots.all():
        get(f"bots/{bot.pk}")
        for upload in get(f"bots/{bot.pk}/uploads")["items"]:
            code = zipfile.Path(
                io.BytesIO(download(f"bots/{bot.pk}/uploads/{upload['version']}/code.zip"))
            )
            found[f"code of {bot.name}"] = (code / "bot.py").read_text()
        found[f"token of {bot.name}"] = hashlib.sha256(bot.token.encode()).hexdigest()
    found["signs in"] = user.check_password(PASSWORD)
    found["organisers"] = [each.username for each in User.objects.filter(is_organiser=True)]
    found["audit"] = {
        league.slug: [*faulty_logs(league, int), *discrepancies(league)]
        for league in League.objects.all()
    }
    return found


if __name__ == "__main__":
    open_arena(Path(sys.argv[1]), create=False)
    json.dump(contents(), sys.stdout)
