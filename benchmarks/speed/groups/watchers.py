"""A lecture hall watching one live league on `arena up`."""

import asyncio
import gzip
import random
import re
import time
from collections.abc import Iterator, Sequence
from statistics import median, quantiles

from django.test import Client

from benchmarks.rig.process import wait_for
from benchmarks.rig.stack import done, listening_guests, new_league, stack
from benchmarks.speed.row import Row
from webui.accounts.models import User
from webui.leagues.models import League
from webui.pages.views.standings import POLL_SHARED

BOTS, SLOTS, SECONDS, REPEATS = 60, 2, 8, 3
HALLS = ((300, League.Access.PRIVATE), (1000, League.Access.PRIVATE))


def rows() -> Iterator[Row]:
    with stack() as rig:
        rig.use_sqlite()
        rig.host(guests := listening_guests(BOTS))
        league = new_league(guests, format="ladder", precision=1, matches_per_version=10_000)
        sessions = [_signed_in(league, number) for number in range(max(HALLS)[0])]
        rig.arena_up(SLOTS)
        wait_for(lambda: league.standings.count() == BOTS, "everybody's first match")
        for size, access in HALLS:
            league.touch(access=access)
            shares, waits = [], []
            # They arrive, which in a real hall is spread over a minute or more.
            _while_watched(league, rig.site_port, sessions[:size])
            for _ in range(REPEATS):
                alone, _ = _while_watched(league, rig.site_port, [])
                watched, times = _while_watched(league, rig.site_port, sessions[:size])
                shares.append(watched / alone)
                waits.append(quantiles(times, n=20)[-1])
            hall, is_promised = f"{size:,} watchers, {access} league", size <= 300
            detail = (
                f"{len(times) / SECONDS:.0f} polls a second; median {1000 * median(times):.0f} ms"
            )
            most, least = (0.5, 0.7) if is_promised else (None, None)
            yield Row(f"{hall}: 95% are answered in", waits, detail, at_most=most, unit=" s")
            detail = f"{alone:.1f} matches a second with none"
            yield Row(f"{hall}: the matches' rate", shares, detail, at_least=least)


def _signed_in(league: League, number: int) -> str:
    user, client = User.objects.create(username=f"watcher{number}"), Client()
    league.members.create(name=user.username, pseudonym=user.username, user=user)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client.cookies["sessionid"].value


def _while_watched(league: League, port: int, sessions: Sequence[str]) -> tuple[float, list[float]]:
    """Matches a second, and how long each poll took."""
    times: list[float] = []

    async def watch() -> None:
        path = f"{league.get_absolute_url()}live/?page=1"
        await asyncio.gather(
            asyncio.sleep(SECONDS), *(_watch(port, path, s, times) for s in sessions)
        )

    before, started = done(league), time.monotonic()
    asyncio.run(watch())
    return (done(league) - before) / (time.monotonic() - started), times


async def _watch(port: int, path: str, session: str, times: list[float]) -> None:
    """As `live.js` and a browser would. An HTTP library would cost more than the site does."""
    began, etag = time.monotonic() + random.uniform(0, POLL_SHARED), '"none"'
    request = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: sessionid={session}\r\n"
    for number in range(SECONDS // POLL_SHARED):
        due = began + number * POLL_SHARED
        await asyncio.sleep(due - time.monotonic())
        if not number:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(f"{request}Accept-Encoding: gzip\r\nIf-None-Match: {etag}\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        headers = {name.lower(): value for name, value in re.findall(r"\n(.+?): (.*)\r", head)}
        if head.startswith("HTTP/1.1 200"):
            body = await reader.readexactly(int(headers["content-length"]))
            if not number and b"leaderboard" not in gzip.decompress(body):
                raise RuntimeError("a watcher was shown no standings")
        elif not head.startswith("HTTP/1.1 304"):
            raise RuntimeError(head)
        etag = headers["etag"]
        times.append(time.monotonic() - due)
    writer.close()
