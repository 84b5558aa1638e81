"""The trials of `arena bot check`: which there are, running them, and tracing a slow wave."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from arena.cli.players import is_endpoint, started
from arena.errors import InputError
from arena.games import GAMES
from arena.games.game import Game, Move
from arena.match import specimens
from arena.match.clock import TimeControl
from arena.match.plan import Plan
from arena.match.player import Question
from arena.match.seed import Seed
from arena.wire.client.checkup import Checkup, Finding, examine, find_culprit
from arena.wire.client.describe import describe, plays_with
from arena.wire.client.remote import RemoteBot

SEED = Seed.from_text("check")
BIG_BATCH = 256


class Trial(NamedTuple):
    name: str
    plan: Plan
    waves: Callable[[], list[list[Question]]]


@dataclass
class Outcome:
    checkups: dict[str, list[Checkup]] = field(default_factory=dict)
    """By the name of the trial."""
    faults: list[list[Finding]] = field(default_factory=list)
    """Those that are alike are together."""
    not_run: list[Trial] = field(default_factory=list)
    """Since the bot had hung or died."""
    games_left_out: list[str] = field(default_factory=list)
    """It lists them, but none of their table sizes."""


Start = Callable[[str | None], AbstractContextManager[RemoteBot]]
"""Starts the bot anew. It must play that game, if one is given."""


@contextmanager
def started_here(player: str, game_id: str | None) -> Iterator[RemoteBot]:
    with started([player], game_id, SEED) as (bot,):
        yield bot


def run_trials(
    player: str, start: Start, only: str | None, control: TimeControl, show: Callable[[str], None]
) -> Outcome:
    outcome = Outcome()
    with start(only) as bot:
        said = describe(bot.route)
        games = [game for game in GAMES.values() if game.id in ({only} if only else said.games)]
        tables = {game.id: _tables(game, said.table_sizes, control) for game in games}
        outcome.games_left_out = [game_id for game_id, plans in tables.items() if not plans]
        if not any(tables.values()):
            names = ", ".join(tables)
            raise InputError(f"{player} lists no table size of {names}: add one from arena games")
        trials = list(_trials([plans for plans in tables.values() if plans]))
        for done, trial in enumerate(trials, start=1):
            show(f"{trial.plan.game.id}, {trial.plan.seating.seats} seats: {trial.name}")
            if not _survives(bot, trial, outcome.checkups.setdefault(trial.name, [])):
                outcome.not_run = trials[done:]
                break
    checkups = [checkup for each in outcome.checkups.values() for checkup in each]
    outcome.faults = _alike([finding for checkup in checkups for finding in checkup.findings])
    may_be_stuck = is_endpoint(player) and any(checkup.gave_up for checkup in checkups)
    for alike in outcome.faults:
        if alike[0].suspects:
            show("Asking the decisions of a slow call one at a time")
            alike[0] = _traced(start, alike[0], trials[0] if may_be_stuck else None)
    return outcome


def _tables(game: Game[Move], sizes: Collection[int], control: TimeControl) -> list[Plan]:
    seatings = [seating for seating in game.seatings if plays_with(seating.seats, sizes)]
    return [Plan(game, seating, time_control=control, seed=SEED) for seating in seatings]


def _trials(games: Sequence[Sequence[Plan]]) -> Iterator[Trial]:
    for tables in games:
        for table in tables:
            yield Trial("every kind of decision", table, partial(_every_kind, table))
        yield Trial("very full tables", tables[0], partial(_fullest, tables[0]))
    yield Trial("a big batch", games[0][0], lambda: [specimens.many(games[0][0], BIG_BATCH)])


def _every_kind(plan: Plan) -> list[list[Question]]:
    return [specimens.every_kind(plan)]


def _fullest(plan: Plan) -> list[list[Question]]:
    """One to a call, so that quick decisions cannot hide a slow one."""
    return [[question] for question in specimens.fullest(plan)]


def _survives(bot: RemoteBot, trial: Trial, checkups: list[Checkup]) -> bool:
    for questions in trial.waves():
        checkups.append(examine(bot, trial.plan, questions))
        if checkups[-1].gave_up:
            return False
    return True


def _alike(findings: Sequence[Finding]) -> list[list[Finding]]:
    """Grouped by likely cause: the same kind of fault, from the same lines of code if it says."""
    groups: dict[Hashable, list[Finding]] = {}
    for finding in findings:
        cause = finding.blame.reason.partition(":")[0], *finding.detail.splitlines()[:-1]
        groups.setdefault(cause, []).append(finding)
    return list(groups.values())


def _traced(start: Start, finding: Finding, first: Trial | None) -> Finding:
    """A bot that is still stuck would seem to hang on anything. We cannot restart an endpoint, so
    one that has hung must first answer a decision of the `first` trial again."""
    with suppress(InputError), start(finding.plan.game.id) as bot:
        if not (first and examine(bot, first.plan, first.waves()[0][:1]).gave_up):
            return find_culprit(bot, finding)
    return finding
