"""The league that is put through the faults, and what must be true of it at the end."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import ceil, comb

from django.db import Error, connection
from django.db.models import Max

from arena.wire.logfile.log import decode_header
from benchmarks.rig.bots import Guest
from benchmarks.rig.process import wait_for
from benchmarks.rig.runner import RunnerProcess
from benchmarks.rig.stack import Stack, done, listening_guests, new_league, upload
from webui.leagues.locks import changing_leagues, exclusive
from webui.leagues.models import Bot, Failure, League, Match, MatchLog, Upload
from webui.leagues.schedule import rulings
from webui.leagues.standings.audit import discrepancies, faulty_logs
from webui.leagues.uploads.runners import cores

LISTENING, DIALLING, UPLOADED, HOUSE = 6, 2, 3, ("random", "greedy")
ENDLESS = 100
"""Times through the schedule. The true number is set once the faults are over."""
PAUSE = 0.005
"""Seconds for each call, so that a fault finds matches under way."""


def _unhurried(guests: Sequence[Guest]) -> list[Guest]:
    return [guest._replace(pause=PAUSE) for guest in guests]


class Season:
    """A round robin of healthy bots."""

    def __init__(self, rig: Stack, guests: Sequence[Guest], house: Sequence[str]) -> None:
        self._rig = rig
        self._league = new_league(
            guests, house, rounds=ENDLESS, games_per_match=4, bank="3s", start="manual"
        )
        # Saved time would hide a stall that was charged to a bot.
        self._league.touch(carry_over=False)

    def begin(self) -> None:
        rulings.proceed(self._league, None)

    def after_a_fault(self) -> None:
        pass

    def played(self) -> int | None:
        """None while the database is away."""
        with suppress(Error):
            return done(self._league)
        connection.close()
        return None

    def finish(self, at_least: int) -> None:
        connection.close()
        matches, bots = self._league.matches, self._league.entries.count()
        with changing_leagues(), exclusive("claim"):
            begun = matches.exclude(state=Match.State.QUEUED, attempts=0)
            reached = begun.aggregate(last=Max("round"))["last"]
            cycles = max(ceil(at_least / comb(bots, 2)), ceil(reached / (bots - 1)))
            # Rounds are drawn far ahead.
            matches.filter(round__gt=cycles * (bots - 1)).delete()
            self._league.touch(rounds=cycles)
        wait_for(self._has_finished, "the league's end", 600)

    def _has_finished(self) -> bool:
        league = self._league
        for match in league.matches.filter(state=Match.State.HELD):
            rulings.replay(match, None, "Three faults struck it.")
        league.refresh_from_db()
        return league.state == League.State.FINISHED and league.rated_revision == league.revision

    def summary(self) -> str:
        matches = self._league.matches
        return (
            f"{done(self._league)} matches, of which {matches.filter(attempts__gt=1).count()} "
            f"were dealt again and {matches.filter(void=True).count()} needed the organiser"
        )

    def problems(self) -> Iterator[str]:
        league = self._league
        results = league.matches.counting().with_bots()
        tables = Counter(
            (match.round, *sorted(seat.bot_id for seat in match.participations.all()))
            for match in results
        )
        meetings = Counter(table[1:] for table in tables)
        is_whole = len(meetings) == comb(league.entries.count(), 2) and set(meetings.values()) == {
            league.rounds
        }
        if not is_whole or set(tables.values()) != {1}:
            yield f"the pairs have {set(meetings.values())} results, not {league.rounds} each"
        headers = {log.pk: decode_header(bytes(log.data)) for log in MatchLog.objects.all()}
        if odd := set(headers) ^ {match.pk for match in results}:
            yield f"these matches have a log or a result, but not both: {sorted(odd)}"
        for match_id, header in headers.items():
            if faults := [fault for result in header.results for fault in result.faults]:
                yield f"match {match_id}: a healthy bot {faults[0].reason}"
        yield from faulty_logs(league, lambda _: None)
        yield from discrepancies(league)
        with suppress(TimeoutError):
            wait_for(lambda: not Failure.objects.exists(), "every duty to work again", 30)
        for failure in Failure.objects.all():
            yield f"the status page still says that {failure.duty} fails: {failure.detail}"
        secrets = [header.seed.secret.hex() for header in headers.values()]
        secrets += [each for bot in Bot.objects.all() for each in (bot.secret, bot.token)]
        for name, process in self._rig.processes.items():
            if any(map(process.log.read_text().__contains__, secrets)):
                yield f"the log of the {name} shows a seed or a secret"


class SeasonOfGuests(Season):
    """Some have a port, some dial out, and two are of the house."""

    def __init__(self, rig: Stack) -> None:
        guests = listening_guests(LISTENING)
        rig.host(_unhurried(guests))
        super().__init__(rig, guests, HOUSE)
        self._diallers = rig.dialling_guests(self._league, DIALLING)

    def begin(self) -> None:
        """Once the gateway is on its way."""
        self._rig.host(_unhurried(self._diallers), "diallers")
        super().begin()


class SeasonOfUploads(Season):
    """One bot is of the house. The others go on uploading, so that faults find builds too."""

    def __init__(self, rig: Stack, runner: RunnerProcess) -> None:
        super().__init__(rig, (), HOUSE[:1])
        self._runner = runner

    def begin(self) -> None:
        wait_for(cores, "the runner")
        for number in range(UPLOADED):
            upload(f"Upload {number}", self._league)
        super().begin()

    def after_a_fault(self) -> None:
        uploads = Upload.objects.count()
        upload(f"Upload {uploads % UPLOADED}", self._league, str(uploads))

    def problems(self) -> Iterator[str]:
        wait_for(lambda: not Upload.objects.pending().exists(), "the last build")
        yield from super().problems()
        for refused in Upload.objects.exclude(state=Upload.State.READY):
            yield f"a healthy upload was refused: {refused.reason}"
        try:
            wait_for(lambda: not self._runner.containers(), "the runner to tidy up", 30)
        except TimeoutError:
            yield f"these containers are left: {self._runner.containers()}"
