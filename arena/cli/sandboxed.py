"""`--sandbox`: a runner in this process, which runs one bot as a site would."""

import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from arena.cli.check_trials import Start
from arena.errors import InputError
from arena.folders.packing import pack_path
from arena.games.game import Seating
from arena.match.record import Entrant
from arena.sandbox.client import Code, Runner, RunnerFailedError
from arena.sandbox.server import serving
from arena.sandbox.settings import read_settings
from arena.wire.client.remote import RemoteBot


@contextmanager
def sandboxed(player: str) -> Iterator[Start]:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    with TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        own = {"ARENA_RUNNER_SECRET": secrets.token_urlsafe(), "ARENA_RUNNER_CACHE": cache}
        settings = read_settings(os.environ | own)
        packed = pack_path(Path(player), settings.limits.folder_mb)
        settings = replace(settings, runtimes=(packed.runtime,), heartbeat_file=None)
        with serving(settings, "127.0.0.1") as endpoint:
            runner = Runner(str(endpoint), settings.secret)
            try:
                yield partial(_started, player, runner, Code(packed.sha256, lambda: packed.data))
            except RunnerFailedError as error:
                raise InputError(error.message) from None


@contextmanager
def _started(player: str, runner: Runner, code: Code, game_id: str | None) -> Iterator[RemoteBot]:
    """What it has printed is shown at the end."""
    with runner.reserve([code], Seating(2)) as reservation:
        (bot,) = reservation.bots
        try:
            if not bot.description:
                raise InputError(f"{player} {bot.failure}")
            if game_id:
                bot.description.require_game(game_id)
            yield bot.remote(Entrant(bot.description.name))
        finally:
            if output := reservation.output(0).rstrip():
                typer.echo(output, err=True)
