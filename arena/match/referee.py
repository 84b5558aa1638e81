"""Playing a match: all its games side by side, in waves."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from arena.match.contestant import Blame, Chosen, Contestant, Verdicts
from arena.match.plan import Plan
from arena.match.player import Player, Question
from arena.match.record import Header, Log, Note
from arena.match.stopwatch import running_stopwatch
from arena.match.table import StandIn, Table


class PlatformError(Exception):
    """The match failed through no entrant's fault. It has no result, and must be played again."""


@dataclass(frozen=True)
class PlayedMatch:
    log: Log
    notes: tuple[tuple[Note, ...], ...]
    """For each entrant."""


async def play_match(
    plan: Plan,
    players: Sequence[Player],
    stand_in: StandIn,
    on_wave: Callable[[int], None] = lambda games_over: None,
) -> PlayedMatch:
    """Referee `players`, one for each side, and tell them the results."""
    started_at = datetime.now(UTC)
    tables = {number: Table(plan, number, stand_in) for number in plan.game_numbers}
    async with running_stopwatch() as stopwatch:
        contestants = [Contestant(player, plan.time_control, stopwatch) for player in players]
        while any(shares := _waiting_questions(tables, len(players))):
            on_wave(len(tables) - sum(map(len, shares)))
            calls = [p.prepare(plan, share) for p, share in zip(players, shares, strict=True)]
            verdicts = await asyncio.gather(*map(Contestant.ask, contestants, calls))
            _settle(tables, contestants, verdicts)
    header = Header(
        match_id=plan.match_id,
        game=plan.game,
        rules_version=plan.game.rules_version,
        seating=plan.seating,
        entrants=tuple(contestant.entrant for contestant in contestants),
        seed=plan.seed,
        seed_hash=plan.seed.hash,
        time_control=plan.time_control,
        started_at=started_at,
        results=tuple(table.result() for table in tables.values()),
    )
    await asyncio.gather(*(player.finish(header, i) for i, player in enumerate(players)))
    return PlayedMatch(
        log=Log(header, tuple(table.record() for table in tables.values())),
        notes=tuple(tuple(contestant.notes) for contestant in contestants),
    )


def _waiting_questions(tables: dict[int, Table], entrants: int) -> list[list[Question]]:
    shares: list[list[Question]] = [[] for _ in range(entrants)]
    for entrant, question in filter(None, map(Table.advance, tables.values())):
        shares[entrant].append(question)
    return shares


def _settle(
    tables: dict[int, Table], contestants: Sequence[Contestant], verdicts: Sequence[Verdicts]
) -> None:
    def forfeit(table: Table, entrant: int, blame: Blame) -> None:
        player = contestants[entrant].player
        if player.is_ours:
            raise PlatformError(f"the house bot {player.entrant.name} {blame.reason}")
        table.forfeit(entrant, blame.kind, blame.reason)

    for entrant, share in enumerate(verdicts):
        for number, verdict in share.items():
            if isinstance(verdict, Chosen):
                tables[number].play(verdict.move, verdict.seconds)
            else:
                forfeit(tables[number], entrant, verdict)
    late = [(i, c.out_of_time) for i, c in enumerate(contestants) if c.out_of_time]
    for table in tables.values() if late else ():
        # When several bots run out together, the one that kept this table waiting goes first.
        for entrant, blame in sorted(late, key=lambda bot: bot[0] != table.waiting_for):
            forfeit(table, entrant, blame)
