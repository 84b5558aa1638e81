"""A log as examples to learn from."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from arena.games.game import Move, share_beaten
from arena.match.record import Chooser, GameResult, Header, Log
from arena.match.replay import plan_of, questions
from arena.sdk.decision import Decision
from arena.wire.codec.decisions import encode_question
from arena.wire.logfile.log import SUFFIX, read_log


class _Ending(NamedTuple):
    bot: str
    score: int
    place: int
    reward: float
    """As the environment gives it."""
    forfeit: bool
    """Whether anybody forfeited the game, so that the places say little of the play."""


class Outcome(_Ending):
    """How the game ended for the bot that decided. It unpacks into the five fields above."""

    version: str
    """The bot's label."""
    version_id: int
    """What its site calls that version; 0 in local play."""
    opponents: tuple[str, ...]
    """The names of the other sides, in order of play."""


class Row(NamedTuple):
    decision: Decision
    move: Move
    result: Outcome


def read_rows(path: str | PathLike[str]) -> Iterator[Row]:
    """Every move that a bot chose, game by game, in a log or in a folder of them."""
    given = Path(path)
    for file in sorted(given.glob(f"*{SUFFIX}")) if given.is_dir() else [given]:
        yield from _rows(read_log(file)[0])


def _rows(log: Log) -> Iterator[Row]:
    plan = plan_of(log.header)
    for result, record in zip(log.header.results, log.games, strict=True):
        chosen = {n: s.move for n, s in enumerate(record.steps, 1) if s.chooser is Chooser.BOT}
        for question in questions(log, result.number):
            if question.step in chosen:
                message = encode_question(plan, question)
                decision = Decision(message, plan.match_id, plan.time_control.move_time)
                yield Row(
                    decision, chosen[question.step], _outcome(log.header, result, message.seat)
                )


def _outcome(header: Header, result: GameResult, seat: int) -> Outcome:
    side = header.seating.side_of(seat)
    own, *others = (header.entrants[n] for n in result.entrants[side:] + result.entrants[:side])
    outcome = Outcome(
        bot=own.name,
        score=result.scores[side],
        place=result.places[side],
        reward=2 * share_beaten(result.places, side) - 1,
        forfeit=bool(result.faults),
    )
    outcome.version, outcome.version_id = own.label, own.version_id
    outcome.opponents = tuple(other.name for other in others)
    return outcome
