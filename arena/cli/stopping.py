"""How a process that serves bots ends."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import NoReturn

from arena.sdk.draining import Draining
from arena.text import counted

logger = logging.getLogger(__name__)

POLL = 0.1


def wait_for_stop(bot: Draining | None = None, work: Callable[[], None] | None = None) -> NoReturn:
    """End the process on Ctrl-C or SIGTERM: once `bot` is idle, or at the second.

    Meanwhile `work` runs in a thread, and whatever it raises is raised here.
    """
    signals: list[int] = []
    failures: list[Exception] = []

    def run(work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:  # noqa: BLE001 - the main thread raises it
            failures.append(error)

    def wait_until(condition: Callable[[], object]) -> None:
        while not condition():
            if failures:
                raise failures[0]
            time.sleep(POLL)

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: signals.append(number))
    if work:
        threading.Thread(target=run, args=[work], daemon=True).start()
    wait_until(lambda: signals)
    if bot:
        bot.begin()
        if not bot.is_idle:
            what = counted(bot.matches, "match") if bot.matches else "any match that is starting"
            logger.info("Taking no new match, and finishing %s. Ctrl-C again quits now.", what)
        wait_until(lambda: bot.is_idle or len(signals) > 1)
    # Stopping a server would cancel the calls under way, which forfeits their games, whereas calls
    # that lose their connection are tried again. And a bot may be stuck in one of its threads.
    sys.stdout.flush()
    os._exit(0)
