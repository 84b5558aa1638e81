"""Many bots in one process, served by the SDK: python -m benchmarks.rig.bots FILE

FILE is a JSON list of `Guest`s. Each line of output is a bot that has started or been welcomed.
"""

import json
import os
import random
import sys
import threading
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arena.sdk import Decision
from arena.sdk.bot import Bot
from arena.sdk.dialling import stay_connected
from arena.sdk.server import start_server
from arena.sdk.service import BotService
from arena.wire.client.endpoint import Endpoint

SLEEP_SHARE = 0.99


class Guest(NamedTuple):
    name: str
    port: int
    """Its own; or the gateway's, if it has a token."""
    token: str = ""
    sleeps: bool = False
    """Whether it takes all the time that it is allowed."""
    pause: float = 0
    """If not, the seconds that it takes over each call."""
    host: str = "127.0.0.1"


def _decide(guest: Guest, decisions: list[Decision]) -> list[object]:
    if guest.sleeps:
        time.sleep(SLEEP_SHARE * decisions[0].time_left)
    elif guest.pause:
        time.sleep(guest.pause)
    return [random.choice(decision.moves) for decision in decisions]


def _announce(name: str, *_: object) -> None:
    os.write(1, f"here: {name}\n".encode())


def _host(guest: Guest) -> object:
    service = BotService(Bot(partial(_decide, guest), guest.name, "1", batched=True))
    if not guest.token:
        listening = start_server(service, guest.host, guest.port)
        _announce(guest.name)
        return listening
    gateway = partial(Endpoint, guest.host, guest.port)
    arguments = [service, guest.token, gateway, partial(_announce, guest.name)]
    threading.Thread(target=stay_connected, args=arguments, daemon=True).start()
    return None


if __name__ == "__main__":
    servers = [_host(Guest(*each)) for each in json.loads(Path(sys.argv[1]).read_text())]
    sys.stdin.read()
    os._exit(0)
