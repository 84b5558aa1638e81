"""How this folder was made. It runs only on commit 9a0c42d, with ../course.py beside it.

A private ladder that has closed, two gauntlets that have finished, and a final that waits.
"""

import json
import logging
import os
import shutil
from datetime import timedelta
from pathlib import Path
from tempfile import mkdtemp

from workers.environment import open_arena

HERE = Path(__file__).parent
ROSTER = "name,id\nWinner,1\nCheat,2\nRemoved,3\nAbsent,4\nNo Bot,5\nNever Joined,6\nUnlinked,7\n"


def make(serve):
    from django.conf import settings
    from django.db import connection
    from django.utils import timezone

    from arena.bots.house import HouseService
    from tests.releases.course import TEACHERS_TOKEN, contents
    from tests.support.leagues import Room
    from webui.accounts.tokens import token_hash
    from webui.leagues import entering, organising, roster
    from workers.backup.files import back_up_to

    room = Room(serve)
    settings.HOUSE_ADDRESS = serve(HouseService()).endpoint
    teacher = room.user("teacher", is_organiser=True)
    teacher.api_tokens.create(name="laptop", token_hash=token_hash(TEACHERS_TOKEN))
    practice = {"name": "Practice", "access": "private", "matches_per_version": 3}
    ladder = room.league({"Greedy": "greedy"}, **practice)
    roster.import_roster(ladder, ROSTER.encode())
    members = {member.name: member for member in ladder.roster}
    users = {name: room.user(name.replace(" ", "-").lower()) for name in members}
    for name in members.keys() - {"Never Joined"}:
        roster.join(users[name], roster.link_token(members[name]))

    shared = {"access": "private", "roster_from": "practice"}
    references = {"Reference A": "random", "Reference B": "greedy"}
    gauntlet = shared | {"format": "gauntlet", "games_per_match": 8, "start": "manual"}
    marks = room.league(references, name="Marks", grace="0s", **gauntlet)
    cut_short = gauntlet | {"name": "Cut short", "wait_between_rounds": True}
    short = room.league(references, **cut_short)
    bots = {
        name: room.enter(users[name], f"{name}'s bot", ladder, marks)
        for name in ("Winner", "Cheat", "Removed", "Absent", "Unlinked")
    }
    entering.enter(users["Absent"], bots["Absent"], short)
    room.play(ladder)

    organising.proceed(short, teacher)
    room.play(short)
    bots["Absent"].served.stop()
    organising.proceed(short, teacher)
    room.tick(short)
    room.work()
    room.apply(references, closes=timezone.now().isoformat(), **cut_short)
    room.play(short)

    bots["Cheat"].script.answer = lambda request, context: []
    organising.proceed(marks, teacher)
    room.play(marks)
    lost = marks.matches.get(participations__bot=bots["Winner"], round=2)
    organising.void(lost, teacher, "The network failed.")
    again = marks.matches.get(participations__bot=bots["Unlinked"], round=1)
    organising.replay(again, teacher, "A regrade.")
    organising.disqualify(marks.entries.get(bot=bots["Cheat"]), teacher, "Copied code.")
    room.play(marks)

    roster.remove_member(members["Removed"], teacher)
    roster.reissue_link(members["Unlinked"], teacher)
    closes = timezone.now() - timedelta(seconds=1)
    room.apply({"Greedy": "greedy"}, closes=closes.isoformat(), **practice)
    room.play(ladder)
    final = {"format": "knockout", "seed_from": "practice", "games_per_match": 2, "start": "manual"}
    room.tick(room.league(name="Final", **shared, **final))

    found = contents()
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in found.items())
    (HERE / "contents.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    (HERE / "grades.csv").write_bytes(found["leagues/marks/grades.csv"].encode("utf-8-sig"))
    back_up_to(str(HERE / "arena.arenabackup"))
    connection.close()
    shutil.make_archive(str(HERE / "data"), "zip", settings.DATA_DIR)


if __name__ == "__main__":
    os.environ |= {"ARENA_LOCAL_ONLY": "1", "GRPC_VERBOSITY": "NONE"}
    open_arena(Path(mkdtemp(), "data"), create=True)
    logging.getLogger("arena.sdk").setLevel(logging.CRITICAL)

    from tests.support.bots import serving

    with serving() as start:
        make(start)
