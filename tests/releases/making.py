"""The files of a release. `keep` has set Django up on an empty arena in the scratch folder."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from django.conf import settings
from django.db import connection

from arena.bots.house import HouseService
from arena.games import GAMES
from tests.releases.contents import API_TOKEN, contents
from tests.releases.shelf import (
    RELEASES,
    SHELF,
    apply_league,
    command,
    play_assignment,
    play_league,
    serve_bot,
    transcript,
)
from tests.releases.surface import LEAGUE_KEYS, PLUGIN_NAMES, ROOT, SDK_NAMES, surface
from tests.support.bots import serving
from tests.support.exams import Exam
from tests.support.leagues import Room
from tests.support.uploads import Desk
from webui.accounts.tokens import token_hash
from workers import sandboxes
from workers.backup.files import back_up_to


def keep(version, scratch):
    release = SHELF / version
    (release / "logs").mkdir(parents=True, exist_ok=True)
    for name in ("bot.py", "game.py", "ladder.toml", "cup.toml", "assignment.toml"):
        if not (release / name).exists():
            shutil.copy(RELEASES[-1] / name, release)
    _require_all({name for _, name in SDK_NAMES} | set(GAMES), release / "bot.py")
    _require_all({name for _, name in PLUGIN_NAMES}, release / "game.py")
    _require_all(LEAGUE_KEYS, *release.glob("*.toml"))
    with serving() as serve:
        lines = sorted(surface(serve, scratch))
        (release / "surface.txt").write_text("".join(f"{line}\n" for line in lines))
        _keep_logs(release, serve)
        _keep_arena(release, serve)
    buf = [Path(sys.executable).with_name("buf"), "build", "--exclude-source-info"]
    subprocess.run([*buf, "--output", release / "protocol.binpb"], cwd=ROOT, check=True)


def _require_all(words, *files):
    used = set(re.findall(r"[\w-]+", " ".join(file.read_text() for file in files)))
    if unused := sorted(words - used):
        raise SystemExit(f"use {', '.join(unused)} in {' or '.join(map(str, files))}")


def _keep_logs(release, serve):
    players = [serve("greedy").endpoint, serve("random").endpoint]
    tables = {game: [game, *players] for game in GAMES}
    tables["teams"] = ["cassino", *players, "--teams"]
    tables["forfeits"] = ["cassino", *players, serve(lambda decision: None).endpoint]
    for name, table in tables.items():
        command("play", *table, "--games", 1, "--log", release / "logs" / f"{name}.arenalog")
    _write(release / "logs.json", {n: transcript(release / f"logs/{n}.arenalog") for n in tables})


def _keep_arena(release, serve):
    room, veteran = Room(serve), serve_bot(release, serve)
    settings.HOUSE_ADDRESS = serve(HouseService()).endpoint
    author = room.user("author")
    room.user("organiser", is_organiser=True)
    author.api_tokens.create(name="laptop", token_hash=token_hash(API_TOKEN))
    ladder = apply_league(release / "ladder.toml", veteran)
    room.enter(author, "Héron", ladder)
    play_league(room, ladder)
    play_league(room, apply_league(release / "cup.toml", veteran))
    exam = Exam(room, Desk())
    settings.RUNNER_ADDRESS, sandboxes.our_runner = "127.0.0.1:1", lambda: exam
    play_assignment(exam, release / "assignment.toml", author)
    _write(release / "contents.json", contents())
    back_up_to(str(release / "arena.arenabackup"))
    connection.close()
    # In an archive it is small, and cannot be migrated by mistake.
    shutil.make_archive(str(release / "data"), "zip", settings.DATA_DIR)


def _write(path, document):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in document.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
