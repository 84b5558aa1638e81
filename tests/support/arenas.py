"""Whole arenas, started as an organiser starts them."""

import json
import os
import re
import subprocess
import urllib.request

import pytest

from tests.support.programs import ARENA, eventually

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Site:
    def __init__(self, url):
        self.url = url

    def download(self, path):
        return self.open(self.url + path)

    def open(self, request):
        with _DIRECT.open(request, timeout=30) as response:
            return response.read()

    def api(self, route):
        return json.loads(self.download(f"/api/v1/{route}"))

    def leaders(self, slug):
        return [row["bot"] for row in self.api(f"leagues/{slug}/standings")["items"]]

    def matches(self, slug, state):
        return self.api(f"leagues/{slug}/matches?state={state}&limit=500")["items"]


class RunningArena(Site):
    """`arena up` on a free port. `errors()` is what it and its children have complained of."""

    def __init__(self, data, arguments, environment, program=ARENA):
        self.data, self.environment = data, os.environ | environment
        self._errors = data.with_name(f"{data.name}.errors")
        command = [*program, "up", "--port", "0", "--data", data, *arguments]
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True, env=self.environment
            )
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.errors()
            self.greeting += line
        super().__init__(re.search(r"is at (\S+)/", self.greeting)[1])

    def errors(self):
        return self._errors.read_text()

    def descendants(self):
        """Each process's command line, by its id."""
        table = subprocess.check_output(["ps", "-eww", "-o", "pid=,ppid=,args="], text=True)
        rows = [line.split(None, 2) for line in table.splitlines()]
        found = {self.process.pid: ""}
        while new := {
            int(pid): command
            for pid, parent, command in rows
            if int(parent) in found and int(pid) not in found
        }:
            found |= new
        del found[self.process.pid]
        return found

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=60)
        return self.process.returncode

    def wait_for(self, slug, state):
        eventually(lambda: self.api(f"leagues/{slug}")["state"] == state)


@pytest.fixture
def start_arena(tmp_path):
    """Each call uses the same data folder. `league` is the text of a league file."""
    started = []

    def start(*arguments, league=None, **environment):
        if league:
            (tmp_path / "league.toml").write_text(league)
            arguments += ("--league", tmp_path / "league.toml")
        environment = {"ARENA_MATCH_SLOTS": "2", **environment}
        started.append(RunningArena(tmp_path / "data", arguments, environment))
        return started[-1]

    yield start
    for arena in started:
        if not arena.process.stdout.closed:
            arena.stop()


def league_file(bots, **settings):
    """`bots` maps each name to a house bot or an endpoint."""
    settings = {"name": "Cup", "game": "cassino", "games_per_match": 2, **settings}
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    for name, where in bots.items():
        kind = "endpoint" if ":" in where else "house"
        lines += ["[[bots]]", f'name = "{name}"', f'{kind} = "{where}"']
        lines += ["reference = true"] * name.startswith("Reference")
    return "\n".join(lines)
