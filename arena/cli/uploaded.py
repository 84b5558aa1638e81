"""What runs an uploaded Python bot in its container, from the bot's folder.

It is `arena bot serve .` without the command line, whose libraries the image need not hold.
"""

import logging
import os
import sys

from arena.cli.local import open_player
from arena.errors import InputError
from arena.sdk.main_thread import MainThread
from arena.sdk.server import start_server


def main() -> None:
    main_thread = MainThread()
    logging.basicConfig(format="%(message)s")
    try:
        service = open_player(".", main_thread)
        _listening = start_server(service, os.environ["HOST"], int(os.environ["PORT"]))
    except InputError as error:
        sys.stderr.write(f"{error}\n")
        # A thread that the bot has started would keep this process alive.
        os._exit(1)
    main_thread.run()


if __name__ == "__main__":
    main()
