"""Playing a match: all its games side by side, in waves."""

import asyncio
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from arena.match import reasons
from arena.match.clock import TimeControl
from arena.match.contestant import Blame, Chosen, Contestant, Verdicts
from arena.match.plan import Plan
from arena.match.player import Absentee, Player, Question
from arena.match.record import FaultKind, Header, Log, Note
from arena.match.stopwatch import Pulse, running_stopwatch
from arena.match.table import StandIn, Table

FIXED_WORK = TimeControl(move_time=1.0, bank=60.0, match_time=math.inf, carry_over=False)
"""The clock of a house bot that may not hurry. Only one that has hung runs out of it."""


class PlatformError(Exception):
    """The match failed through no entrant's fault. It has no result, and must be played again."""


@dataclass(frozen=True)
class PlayedMatch:
    log: Log
    notes: dict[int, tuple[Note, ...]] = field(repr=False)
    """For each entrant that was present. They are private, so no traceback may show them."""


async def play_match(
    plan: Plan,
    players: Sequence[Player | Absentee],
    stand_in: StandIn,
    on_wave: Callable[[int], None] | None = None,
    pulses: Sequence[Pulse] = (),
) -> PlayedMatch:
    """Referee `players`, one for each side, and tell them the results.

    `on_wave` is told how many games are over. No clock runs while one of the `pulses` is late.
    """
    started_at = datetime.now(UTC)
    tables = {number: Table(plan, number, stand_in) for number in plan.game_numbers}
    present = {i: player for i, player in enumerate(players) if not isinstance(player, Absentee)}
    for table in tables.values():
        for entrant in sorted(set(range(len(players))) - set(present)):
            table.forfeit(entrant, FaultKind.ABSENT, reasons.ABSENT())
    async with running_stopwatch(pulses) as stopwatch:
        contestants = {i: Contestant(p, _clock_of(p, plan), stopwatch) for i, p in present.items()}
        for earlier, numbers in enumerate(plan.passes):
            for contestant in contestants.values() if earlier else ():
                await contestant.start_afresh()
            in_pass = {number: tables[number] for number in numbers}
            while in_play := [table for table in in_pass.values() if table.waiting_for is not None]:
                if on_wave:
                    on_wave((earlier + 1) * len(in_pass) - len(in_play))
                shares = _waiting_questions(in_play)
                calls = {i: present[i].prepare(plan, share) for i, share in shares.items()}
                verdicts = await asyncio.gather(*(contestants[i].ask(calls[i]) for i in calls))
                _settle(in_pass, contestants, dict(zip(calls, verdicts, strict=True)))
    header = Header(
        match_id=plan.match_id,
        game=plan.game,
        rules_version=plan.game.rules_version,
        seating=plan.seating,
        entrants=tuple(contestants.get(i, player).entrant for i, player in enumerate(players)),
        seed=plan.seed,
        seed_hash=plan.seed.hash,
        time_control=plan.time_control,
        started_at=started_at,
        results=tuple(table.result() for table in tables.values()),
        same_deals=plan.same_deals,
    )
    await asyncio.gather(*(player.finish(header, i) for i, player in present.items()))
    return PlayedMatch(
        log=Log(header, tuple(table.record() for table in tables.values())),
        notes={i: tuple(contestant.notes) for i, contestant in contestants.items()},
    )


def _clock_of(player: Player, plan: Plan) -> TimeControl:
    return FIXED_WORK if plan.same_deals and player.is_ours else plan.time_control


def _waiting_questions(tables: Sequence[Table]) -> dict[int, list[Question]]:
    shares: dict[int, list[Question]] = {}
    for entrant, question in filter(None, map(Table.advance, tables)):
        shares.setdefault(entrant, []).append(question)
    return shares


def _settle(
    tables: dict[int, Table], contestants: dict[int, Contestant], verdicts: dict[int, Verdicts]
) -> None:
    def forfeit(table: Table, entrant: int, blame: Blame) -> None:
        player = contestants[entrant].player
        if player.is_ours:
            raise PlatformError(f"the house bot {player.entrant.name} {blame.reason}")
        table.forfeit(entrant, blame.kind, blame.reason)

    for entrant, share in verdicts.items():
        for number, verdict in share.items():
            if isinstance(verdict, Chosen):
                tables[number].play(verdict.move, verdict.seconds)
            else:
                forfeit(tables[number], entrant, verdict)
    late = [(i, c.out_of_time) for i, c in contestants.items() if c.out_of_time]
    for table in tables.values() if late else ():
        # When several bots run out together, the one that kept this table waiting goes first.
        for entrant, blame in sorted(late, key=lambda bot: bot[0] != table.waiting_for):
            forfeit(table, entrant, blame)
