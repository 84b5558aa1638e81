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
from arena.wire.endpoint import Endpoint

SLEEP_SHARE = 0.99


class Guest(NamedTuple):
    name: str
    port: int
    """Its own; or the gateway's, if it has a token."""
    token: str = ""
    sleeps: bool = False
    """Whether it takes all the time that it is allowed."""


def _at_once(decisions: list[Decision]) -> list[object]:
    return [random.choice(decision.moves) for decision in decisions]


def _at_the_last_moment(decisions: list[Decision]) -> list[object]:
    time.sleep(SLEEP_SHARE * sum(decision.time_left for decision in decisions))
    return _at_once(decisions)


def _announce(name: str, *_: object) -> None:
    os.write(1, f"here: {name}\n".encode())


def _host(guest: Guest) -> object:
    decide = _at_the_last_moment if guest.sleeps else _at_once
    service = BotService(Bot(decide, guest.name, "1", batched=True))
    if not guest.token:
        listening = start_server(service, "127.0.0.1", guest.port)
        _announce(guest.name)
        return listening
    gateway = partial(Endpoint, "127.0.0.1", guest.port)
    arguments = [service, guest.token, gateway, partial(_announce, guest.name)]
    threading.Thread(target=stay_connected, args=arguments, daemon=True).start()
    return None


if __name__ == "__main__":
    servers = [_host(Guest(*each)) for each in json.loads(Path(sys.argv[1]).read_text())]
    sys.stdin.read()
    os._exit(0)
