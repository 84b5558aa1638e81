"""A worker's dealings with its runner."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings

from arena.match.plan import Plan
from arena.match.player import Absentee
from arena.sandbox.client import Reservation, Runner, RunnerBusyError, RunnerFailedError
from arena.sandbox.failures import BUSY
from arena.wire.client.remote import RemoteBot
from webui.leagues.matches.roll_call import Seated, UploadedBot
from webui.leagues.uploads import runners
from workers.heartbeat import beat_interval, in_passing

RETRY_BUSY_AFTER = timedelta(seconds=0.5)
NOTED_EVERY = timedelta(minutes=10)
"""How often a failure that lasts becomes an incident."""


def our_runner() -> Runner:
    return Runner(settings.RUNNER_ADDRESS, settings.RUNNER_SECRET)


def watch_runner() -> None:
    """For as long as this process lasts, write down whether the runner works."""

    def look() -> None:
        try:
            runners.note_working(our_runner().describe())
        except RunnerFailedError as error:
            runners.note_broken(error.message)

    def repeat() -> None:
        while True:
            in_passing(look)
            time.sleep(beat_interval() / 2)

    if settings.RUNNER_ADDRESS:
        threading.Thread(target=repeat, name="runner", daemon=True).start()


class Table:
    """A match's bots, once the uploaded ones have their containers."""

    def __init__(self, seated: Sequence[Seated], reservation: Reservation | None = None) -> None:
        self._reservation = reservation
        self._uploaded = [i for i, bot in enumerate(seated) if isinstance(bot, UploadedBot)]
        reserved = iter(reservation.bots if reservation else ())
        self.bots: list[RemoteBot | Absentee] = [
            next(reserved).remote(bot.entrant) if isinstance(bot, UploadedBot) else bot
            for bot in seated
        ]

    def outputs(self) -> dict[int, str]:
        """What each entrant has printed. A finished match does not wait for it."""
        outputs = {}
        with suppress(RunnerFailedError):
            for index, entrant in enumerate(self._uploaded):
                assert self._reservation is not None
                outputs[entrant] = self._reservation.output(index)
        return outputs


@contextmanager
def in_containers(plan: Plan, seated: Sequence[Seated]) -> Iterator[Table]:
    if not (codes := [bot.code for bot in seated if isinstance(bot, UploadedBot)]):
        yield Table(seated)
        return
    if not settings.RUNNER_ADDRESS:
        raise RunnerBusyError(BUSY())
    with our_runner().reserve(codes, plan.seating) as reservation:
        yield Table(seated, reservation)
