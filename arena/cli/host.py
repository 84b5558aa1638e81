"""The process in which local play runs one bot: `python -m arena.cli.host PLAYER SEED`.

It announces its port on standard output, and ends when standard input closes, so it never
outlives its parent. The bot gets neither of the two: what it prints goes to standard error.
"""

import json
import logging
import os
import random
import signal
import sys
import threading

from arena.cli.players import load_player
from arena.errors import InputError
from arena.sdk.server import start_server
from arena.sdk.service import BotService


def _end_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(0)


def main(player: str, random_seed: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    watcher = threading.Thread(target=_end_with_parent, args=[os.dup(0)])
    with os.fdopen(os.dup(1), "w", encoding="utf-8") as parent:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        # Standard output chose its encoding for a pipe, in which Windows cannot write a suit.
        sys.stdout = sys.stderr
        watcher.start()
        # The parent reports the bot's errors, once each.
        logging.getLogger("arena").setLevel(logging.CRITICAL)
        random.seed(int(random_seed))
        sys.argv = [player]
        try:
            listening = start_server(BotService(load_player(player)), "127.0.0.1")
            parent.write(json.dumps({"port": listening.port}) + "\n")
        except InputError as error:
            parent.write(json.dumps({"error": str(error)}) + "\n")
    watcher.join()


if __name__ == "__main__":
    main(*sys.argv[1:])
