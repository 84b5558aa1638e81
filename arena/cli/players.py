"""What a PLAYER on the command line stands for: a bot that we start here, or an endpoint."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

from arena.cli.local import build_player, is_path
from arena.cli.stopping import TIDYING
from arena.errors import InputError
from arena.games import unknown_game_cure
from arena.match.record import Entrant
from arena.match.seed import Seed
from arena.processes.child import Child
from arena.text import quoted
from arena.wire.client.channel import Route
from arena.wire.client.describe import Description, describe, plays_with
from arena.wire.client.endpoint import Endpoint, parse_endpoint
from arena.wire.client.remote import RemoteBot
from arena.wire.client.vetting import ANYWHERE, vet

LOAD_TIMEOUT = 120


def is_endpoint(player: str) -> bool:
    return ":" in player and not is_path(player)


@contextmanager
def started(
    players: Sequence[str], game_id: str | None, seed: Seed, seats: int | None = None
) -> Iterator[list[RemoteBot]]:
    """Each player at an endpoint, as in a league. Those that we start stop when this ends."""
    for player in dict.fromkeys(players):
        build_player(player)
    with ThreadPoolExecutor(len(players)) as readers, ExitStack() as processes:
        announcements, hosts = {}, []
        for index, player in enumerate(players):
            if not is_endpoint(player):
                process = processes.enter_context(_hosted(player, seed.derive(f"bot/{index}")))
                hosts.append(process)
                announcements[index] = readers.submit(_announced_endpoint, player, process)
        bots: list[RemoteBot] = []
        for index, player in enumerate(players):
            try:
                hosted = announcements.get(index)
                endpoint = hosted.result(LOAD_TIMEOUT) if hosted else parse_endpoint(player)
            except TimeoutError:
                raise InputError(
                    f"{player} took over {LOAD_TIMEOUT} s to load: start it with arena bot serve, "
                    "and give its endpoint"
                ) from None
            names = [bot.entrant.name for bot in bots]
            bots.append(_meet(player, endpoint, game_id, seats, names))
        yield bots
        _let_finish(hosts)


@contextmanager
def _hosted(player: str, random_seed: int) -> Iterator[subprocess.Popen[bytes]]:
    # -P keeps the current folder off the path, where a random.py would hide Python's own.
    command = [sys.executable, "-P", "-u", "-m", "arena.cli.host", player, str(random_seed)]
    host = Child(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    with host.process:
        try:
            yield host.process
        finally:
            host.kill()


def _let_finish(hosts: Sequence[subprocess.Popen[bytes]]) -> None:
    for host in hosts:
        assert host.stdin is not None
        host.stdin.close()
    given_up_at = time.monotonic() + TIDYING
    for host in hosts:
        with suppress(subprocess.TimeoutExpired):
            host.wait(max(0, given_up_at - time.monotonic()))


def _announced_endpoint(player: str, process: subprocess.Popen[bytes]) -> Endpoint:
    assert process.stdout is not None
    line = process.stdout.readline()
    if not line:
        raise InputError(f"{player} ended while it was loading: it must only define decide")
    announcement = json.loads(line)
    if "error" in announcement:
        raise InputError(announcement["error"])
    return Endpoint("127.0.0.1", announcement["port"])


def reach(
    player: str, endpoint: Endpoint, game_id: str | None = None, seats: int | None = None
) -> tuple[Route, Description]:
    """The bot must play `game_id`, or without one, some game of ours; and with so many `seats`."""
    route = Route(vet(endpoint, ANYWHERE))
    description = describe(route)
    if game_id in description.games or (description.games and not game_id):
        if seats and not plays_with(seats, description.table_sizes):
            raise InputError(
                f"{player} does not play with {seats} seats: "
                "add that to the table sizes that it lists"
            )
        return route, description
    if game_id and not description.unknown_game:
        raise InputError(f"{player} does not play {game_id}: add that to the games that it lists")
    unknown = description.unknown_game
    raise InputError(
        f"{player} lists {quoted(unknown)}, which is not a game: {unknown_game_cure(unknown)}"
    )


def _meet(
    player: str, endpoint: Endpoint, game_id: str | None, seats: int | None, names_taken: list[str]
) -> RemoteBot:
    route, description = reach(player, endpoint, game_id, seats)
    name = description.name or str(endpoint)
    numbered = (name, *(f"{name} {n}" for n in range(2, len(names_taken) + 2)))
    unique = next(choice for choice in numbered if choice not in names_taken)
    return RemoteBot(route, Entrant(unique, description.label), description.max_batch)
