"""How a process that serves bots ends."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import NoReturn

import typer

from arena.cli.stop_signals import StopSignals
from arena.processes.child import kill_children
from arena.sdk.draining import Draining
from arena.sdk.main_thread import MainThread
from arena.text import counted

logger = logging.getLogger(__name__)

POLL = 0.1
TIDYING = 2.0
"""Seconds for Python to end in its own way, which closes a bot's files and its process pools."""


def wait_for_stop(
    bot: Draining | None = None,
    work: Callable[[], None] | None = None,
    main_thread: MainThread | None = None,
) -> NoReturn:
    """End the process on Ctrl-C or SIGTERM: once `bot` is idle, or at the second.

    Meanwhile `work` runs in a thread, and whatever it raises is raised here. This thread is lent
    to `main_thread`.
    """
    signals = StopSignals()
    failures: list[Exception] = []
    lent, is_back = main_thread or MainThread(), threading.Event()

    def run(work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:  # noqa: BLE001 - the main thread raises it
            failures.append(error)

    def watch() -> None:
        _wait_for_the_end(bot, signals, failures)
        if failures or (main_thread and signals.count() == 1):
            lent.stop()
            time.sleep(TIDYING)
        if failures and not is_back.is_set():
            typer.echo(f"arena: {failures[0]}", err=True)
        # Stopping a server would cancel the calls under way, which forfeits their games, whereas
        # calls that lose their connection are tried again. And a bot may be stuck in a thread.
        _quit_now(2 if failures else 0)

    if work:
        threading.Thread(target=run, args=[work], daemon=True).start()
    threading.Thread(target=watch, daemon=True).start()
    lent.run()
    is_back.set()
    if failures:
        raise failures[0]
    sys.exit(0)


def _wait_for_the_end(
    bot: Draining | None, signals: StopSignals, failures: list[Exception]
) -> None:
    def wait_until(condition: Callable[[], object]) -> None:
        while not (condition() or failures):
            time.sleep(POLL)

    wait_until(signals.count)
    if bot and not failures:
        bot.begin()
        if not bot.is_idle:
            what = counted(bot.matches, "match") if bot.matches else "any match that is starting"
            logger.info("Taking no new match, and finishing %s. Ctrl-C again quits now.", what)
        wait_until(lambda: bot.is_idle or signals.count() > 1)


def _quit_now(code: int) -> NoReturn:
    try:
        kill_children()
        sys.stdout.flush()
    finally:
        os._exit(code)
