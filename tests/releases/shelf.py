"""The kept releases, and what both their making and their tests do with one."""

import hashlib
import io
import json
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from arena.cli.main import build_app
from arena.sdk.bot import load_bot
from arena.sdk.service import BotService
from webui.leagues.config.league_file import LeagueFile
from webui.leagues.models import League, Upload
from webui.leagues.schedule.releasing import release
from webui.leagues.schedule.rulings import proceed

SHELF = Path(__file__).parent
RELEASES = sorted(
    (folder for folder in SHELF.iterdir() if folder.name[0].isdigit()),
    key=lambda folder: [int(number) for number in folder.name.split(".")],
)


def command(*arguments, code=0):
    """What it prints. It runs in this process, which saves a second."""
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()) as errors:
        ended = build_app(arguments[0])(list(map(str, arguments)), "arena", standalone_mode=False)
    assert (ended or 0) == code, errors.getvalue()
    return printed.getvalue()


def command_json(*arguments, code=0):
    return json.loads(command(*arguments, "--json", code=code))


def serve_bot(folder, serve):
    return serve(BotService(load_bot(folder / "bot.py"))).endpoint


def apply_league(file, endpoint):
    text = file.read_text().replace("veteran.invalid:50051", endpoint)
    return LeagueFile(file.name, text.encode()).apply().league


def play_league(room, league):
    """To its end, starting each round."""
    room.play(league)
    while league.state in (League.State.WAITING, League.State.BETWEEN_ROUNDS):
        proceed(league, by=None)
        room.play(league)


def play_assignment(exam, file, author):
    """One bot is handed in and marked, and the marks are released."""
    exam.league = LeagueFile.open(file).apply().league
    exam.desk.accept(Upload.objects.get())
    exam.hand_in("Homework", author)
    exam.play()
    release(exam.league, None)


def as_far_as(now, then):
    """`now` without the keys that were added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def transcript(log):
    """Each game's result, and a digest of its steps, which would be too many to keep."""
    games = command_json("show", log)["games"]
    for game in games:
        steps = [[step[key] for key in ("seat", "move", "hand", "table")] for step in game["steps"]]
        game["steps"] = hashlib.sha256(json.dumps(steps).encode()).hexdigest()[:16]
    return games
