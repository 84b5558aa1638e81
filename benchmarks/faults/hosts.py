"""A league on two hosts, whose link is cut in mid-play. Nobody may be blamed, and nothing lost.

unshare --net python -m benchmarks.faults.hosts

Each host is a network namespace, so it needs root. The far one has a worker with its runner, and a
second gateway. Exits with 1 if anything is wrong at the end.
"""

import socket
import subprocess
import time
from collections.abc import Iterator
from copy import copy
from pathlib import Path

import typer

from benchmarks.faults.season import PAUSE, Season
from benchmarks.rig.process import wait_for
from benchmarks.rig.stack import Stack, listening_guests, stack, upload
from webui.leagues.models import Bot, Match, Upload
from webui.leagues.uploads.runners import cores

NEAR, FAR = "10.0.0.1", "10.0.0.2"
LEASE = 8
CUTS = (5, 12)
"""Seconds. One is longer than a bot's bank but within a lease, and one is beyond the lease."""


class SeasonOnTwoHosts(Season):
    def __init__(self, near: Stack, far: Stack) -> None:
        listeners = [each._replace(host=NEAR, pause=4 * PAUSE) for each in listening_guests(4)]
        near.host(listeners)
        super().__init__(near, listeners, ["random"])
        here, there = near.dialling_guests(self._league, 2)
        near.host([here], "near dialler")
        far.host([there], "far dialler")
        wait_for(cores, "the runner")
        upload("Upload", self._league)
        wait_for(Upload.objects.filter(state=Upload.State.READY).exists, "the build")

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if len(set(Bot.objects.exclude(gateway="").values_list("gateway"))) != 2:
            yield "the bots that dial out are not back at their two gateways"
        if not Match.objects.filter(attempts__gt=1).exists():
            yield "no cut struck a match, so nothing was tried"


def _far_host(near: Stack) -> Stack:
    holder = near.run("far host", ["unshare", "--net", "cat"]).family[0].pid
    own = Path("/proc/self/ns/net").readlink()
    wait_for(lambda: Path(f"/proc/{holder}/ns/net").readlink() != own, "the far host")
    far = copy(near)
    far.address, far.through = FAR, ["nsenter", f"--target={holder}", "--net"]
    _ip(near, f"link add near type veth peer name far netns {holder}")
    for host, end in [(near, "near"), (far, "far")]:
        _ip(host, f"address add {host.address}/24 dev {end}")
        _ip(host, f"link set {end} up")
        _ip(host, "link set lo up")
    return far


def _ip(host: Stack, words: str) -> None:
    subprocess.run([*host.through, "ip", *words.split()], check=True)


def main() -> None:
    if any(name.startswith(("eth", "en", "wl")) for _, name in socket.if_nameindex()):
        raise SystemExit("run it in a network of its own: put unshare --net before the command")
    with stack(ARENA_LEASE_SECONDS=str(LEASE)) as near:
        near.address = NEAR
        far = _far_host(near)
        near.use_servers()
        near.house()
        near.gateway()
        near.service("scheduler")
        near.service("worker")
        far.settings = dict(near.settings)
        far.runner()
        far.gateway("gateway 2")
        far.service("worker 2", slots=3)
        season = SeasonOnTwoHosts(near, far)
        season.begin()
        for seconds in CUTS:
            _play_some(season)
            _ip(near, "link set near down")
            time.sleep(seconds)
            _ip(near, "link set near up")
        _play_some(season)
        season.finish(at_least=1)
        if problems := list(season.problems()):
            raise SystemExit("\n".join([*problems, near.last_words()]))
        typer.echo(f"Two hosts, with {len(CUTS)} cuts: {season.summary()}")


def _play_some(season: Season) -> None:
    """Until both workers are busy."""
    enough, running = (season.played() or 0) + 6, Match.objects.filter(state=Match.State.RUNNING)
    wait_for(lambda: (season.played() or 0) >= enough and running.count() > 2, "play to go on")


if __name__ == "__main__":
    typer.run(main)
