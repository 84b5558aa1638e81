"""python -m tests.releases.course DATA: opens the kept course, and prints as JSON what it holds."""

import json
import sys
from pathlib import Path

from workers.environment import open_arena

TEACHERS_TOKEN = "the token of the teacher in the kept course"


def contents():
    """As the teacher reads it over the API."""
    from django.test import Client

    teacher = Client(headers={"Host": "localhost", "Authorization": f"Bearer {TEACHERS_TOKEN}"})
    found = {}

    def get(route):
        response = teacher.get(f"/api/v1/{route}")
        assert response.status_code == 200, route
        text = response.getvalue().decode("utf-8-sig")
        found[route] = text if route.endswith(".csv") else json.loads(text)
        return found[route]

    for league in get("leagues")["items"]:
        for part in ("standings", "record", "matches", "roster", "grades.csv", "standings.csv"):
            get(f"leagues/{league['slug']}/{part}")
    return found


if __name__ == "__main__":
    open_arena(Path(sys.argv[1]), create=False)
    json.dump(contents(), sys.stdout)
