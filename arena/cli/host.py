"""The process in which local play runs one bot: `python -m arena.cli.host PLAYER SEED`.

It announces its port on standard output, and ends when standard input closes.
The bot gets neither of the two: what it prints goes to standard error.
"""

import gc
import json
import logging
import os
import random
import sys
import threading

from arena.cli.local import open_player
from arena.errors import InputError
from arena.processes.lifeline import take_standard_input
from arena.sdk.main_thread import MainThread
from arena.sdk.server import start_server


def _end_with_parent(lifeline: int, main_thread: MainThread) -> None:
    os.read(lifeline, 1)
    main_thread.stop()


def main(player: str, random_seed: str) -> None:
    # Or Python would go through all our modules' objects several times as it ends.
    gc.freeze()
    main_thread = MainThread()
    lifeline = take_standard_input()
    watcher = threading.Thread(target=_end_with_parent, args=[lifeline, main_thread], daemon=True)
    with os.fdopen(os.dup(1), "w", encoding="utf-8") as parent:
        os.dup2(2, 1)
        # Standard output chose its encoding for a pipe, in which Windows cannot write a suit.
        sys.stdout = sys.stderr
        watcher.start()
        # The parent reports the bot's errors, once each.
        logging.getLogger("arena.sdk").setLevel(logging.CRITICAL)
        random.seed(int(random_seed))
        try:
            listening = start_server(open_player(player, main_thread), "127.0.0.1")
            parent.write(json.dumps({"port": listening.port}) + "\n")
        except InputError as error:
            parent.write(json.dumps({"error": str(error)}) + "\n")
    main_thread.run()


if __name__ == "__main__":
    main(*sys.argv[1:])
