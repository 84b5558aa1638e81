"""A PLAYER that runs on this machine: a house bot, a Python file, a folder or an executable."""

import atexit
import gc
import io
import os
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from arena.bots import HOUSE_BOTS
from arena.errors import InputError
from arena.folders import running
from arena.folders.executables import is_program
from arena.folders.files import file_digest, folder_version
from arena.folders.grpc_service import GrpcService
from arena.folders.lines_service import LinesService
from arena.folders.manifest import Manifest, read_manifest
from arena.processes.child import kill_children
from arena.sdk.bot import Bot, load_bot
from arena.sdk.label import LABEL_LENGTH
from arena.sdk.main_thread import MainThread
from arena.sdk.service import BotService, Service
from arena.text import quoted, suggestion
from arena.v1.bot_pb2 import DescribeResponse


def is_path(player: str) -> bool:
    try:
        path = Path(player)
        return player.lower().endswith(".py") or path.is_file() or (bool(player) and path.is_dir())
    except OSError:
        return False


def _folder(player: str) -> Path | None:
    is_folder = player.lower() not in HOUSE_BOTS and is_path(player) and Path(player).is_dir()
    return Path(player) if is_folder else None


def is_python(player: str) -> bool:
    """Whether the SDK serves it, and not a program of its own."""
    if folder := _folder(player):
        return not read_manifest(folder).run
    return player.lower() in HOUSE_BOTS or not (is_path(player) and is_program(Path(player)))


@cache
def build_player(player: str) -> None:
    """Once for each command, however many times that opens the player."""
    if folder := _folder(player):
        running.build(folder, read_manifest(folder))


def open_player(
    player: str,
    main_thread: MainThread,
    *,
    claim_code: str = "",
    secret: str = "",
    max_matches: int = 1,
) -> Service:
    """Whatever it starts ends with this process."""
    if is_python(player):
        return BotService(
            load_player(player),
            claim_code=claim_code,
            secret=secret,
            max_matches=max_matches,
            main_thread=None if player.lower() in HOUSE_BOTS else main_thread,
        )
    atexit.register(kill_children)
    ours = DescribeResponse(claim_code=claim_code, max_matches=max_matches)
    if not (folder := _folder(player)):
        file = Path(player).absolute()
        ours.name, ours.label = file.stem, file_digest(file)[:LABEL_LENGTH]
        return LinesService(partial(running.start_lines, [str(file)], None), ours, secret)
    manifest = read_manifest(folder)
    ours.label = _label(folder, manifest)
    ours.games.extend(manifest.games)
    ours.table_sizes.extend(manifest.table_sizes)
    name = manifest.name or folder.resolve().name
    if manifest.protocol == "grpc":
        ours.name = manifest.name
        return GrpcService(partial(running.start_grpc, manifest.run, folder), name, ours, secret)
    ours.name = name
    return LinesService(partial(running.start_lines, manifest.run, folder), ours, secret)


def load_player(player: str) -> Bot:
    """One that `is_python`, in this process. A folder becomes the current one."""
    if player.lower() in HOUSE_BOTS:
        return HOUSE_BOTS[player.lower()]
    if not is_path(player):
        raise InputError(
            f"{quoted(player)} is neither a file, a folder nor a house bot: "
            f"{'check the path' if Path(player).name != player else suggestion(player, HOUSE_BOTS)}"
        )
    if not (folder := _folder(player)):
        _make_way_for(player)
        return load_bot(Path(player))
    manifest = read_manifest(folder)
    name, label = folder.resolve().name, _label(folder, manifest)
    os.chdir(folder)
    _make_way_for(manifest.python_file)
    bot = load_bot(Path(manifest.python_file), name=name, label=label)
    return replace(
        bot,
        name=manifest.name or bot.name,
        games=manifest.games or bot.games,
        table_sizes=manifest.table_sizes or bot.table_sizes,
    )


def _make_way_for(file: str) -> None:
    sys.argv = [file]
    # Before the bot's own, so that it comes after them: a pool cannot close once it is killed.
    atexit.register(kill_children)
    atexit.register(_flush_open_files)
    if sys.platform != "win32":
        # Ctrl-C reaches a pool's workers too, and the bot needs them to finish its matches.
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))


def _flush_open_files() -> None:
    """Python leaves open what a running thread can reach, and our server's can reach the bot."""
    for each in gc.get_objects():
        if type(each) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError):
                each.flush()


def _label(folder: Path, manifest: Manifest) -> str:
    return folder_version(folder, is_built=bool(manifest.build))[:LABEL_LENGTH]
