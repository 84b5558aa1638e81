"""The log of games that were played in this process."""

from collections.abc import Sequence
from datetime import UTC, datetime

from arena.match.plan import Plan
from arena.match.record import Entrant, Header, Log
from arena.match.table import Table


def log_of(plan: Plan, tables: Sequence[Table]) -> Log:
    header = Header(
        match_id=plan.match_id,
        game=plan.game,
        rules_version=plan.game.rules_version,
        seating=plan.seating,
        entrants=tuple(Entrant(f"bot {side}") for side in range(plan.seating.sides)),
        seed=plan.seed,
        seed_hash=plan.seed.hash,
        time_control=plan.time_control,
        started_at=datetime.now(UTC),
        results=tuple(table.result() for table in tables),
    )
    return Log(header, tuple(table.record() for table in tables))
