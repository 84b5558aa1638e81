"""The uploaded bots of one match, on the one core that they share."""

import threading
from collections.abc import Callable, Sequence

from arena.messages import Message
from arena.sandbox import failures
from arena.sandbox.container import Container
from arena.sandbox.containers import Containers
from arena.sandbox.failures import RunnerFailedError
from arena.sandbox.program import Program
from arena.sandbox.running_bot import RunningBot, at_once
from arena.v1 import bot_pb2


class SharedCore:
    """`start` its bots, and whatever happens, `close` it."""

    def __init__(
        self,
        containers: Containers,
        core: int,
        bots: Sequence[RunningBot],
        is_wanted: Callable[[], bool],
    ) -> None:
        self._containers = containers
        self._core = core
        self._bots = bots
        self._is_wanted = is_wanted
        self._lock = threading.Lock()

    def start(self, bots: Sequence[RunningBot]) -> None:
        """In new containers. Each has the core to itself, so none is late through another."""
        with self._lock:
            if not self._is_wanted():
                raise RunnerFailedError(failures.RESERVATION_LOST())
            for bot in bots:
                bot.renew()
            self._pause([p for bot in self._bots if bot not in bots for p in bot.programs])
            waiting = [(bot, program) for bot in bots for program in bot.programs]
            at_once(lambda each: each[1].open(self._containers, self._core), waiting)
            started: list[Program] = []
            for bot, program in waiting:
                if not bot.failure:
                    self._pause(started[-1:])
                    if failure := program.start(self._is_wanted):
                        started.clear()
                        bot.fail(failure)
                    else:
                        started.append(program)

    def give_turn(self, bot: RunningBot, *, pause_others: bool = False) -> None:
        """A bot that is paused stays so until its own turn."""
        with self._lock:
            if pause_others:
                self._pause([p for each in self._bots if each is not bot for p in each.programs])
            bot.resume()

    def examine(self, bot: RunningBot) -> Message | None:
        with self._lock:
            return bot.examine()

    def finish(self, bot: RunningBot, request: bot_pb2.FinishRequest) -> None:
        """One at a time, so that bots that were paused do not all run again at once."""
        with self._lock:
            for program in bot.programs if self._is_wanted() else ():
                was_paused = program.container.is_paused
                program.container.resume()
                program.finish(request)
                if was_paused:
                    program.container.pause()

    def close(self) -> None:
        with self._lock:
            at_once(RunningBot.close, self._bots)

    def _pause(self, programs: Sequence[Program]) -> None:
        running = [program.container for program in programs if not program.container.is_paused]
        at_once(Container.pause, running)
