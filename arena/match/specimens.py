"""Decisions to try a bot on. They come from seeded games, so every one is a real position."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain, count, islice
from random import Random

from arena.games.game import Move
from arena.match.plan import Plan
from arena.match.player import Question
from arena.match.table import Table

GAMES_SEARCHED = 2
STEPS_SEARCHED = 150
FULLEST = 3
STEPS_TO_FILL = 46
STEPS_TO_EMPTY = 500

_SHAPE = re.compile(r"[a-z]+|\+\[|\[")
_HOARDING = re.compile(r"trail|take stock|keep$|end turn")


def every_kind(plan: Plan) -> list[Question]:
    """A decision for each mixture of kinds of move, each game's last, and one on a bare table."""
    kinds: dict[Hashable, Question] = {}
    for number in range(1, GAMES_SEARCHED + 1):
        questions = list(_played(plan, number, Random(number).choice))
        # A long game repeats itself, but its end may be like nothing before.
        for question in questions[:STEPS_SEARCHED]:
            kinds.setdefault(_kind(question), question)
        kinds["last", number] = questions[-1]
    return [*kinds.values(), *_bare(plan)]


def _bare(plan: Plan) -> Iterator[Question]:
    """Random players seldom clear the table, but real opponents do."""
    games = (_played(plan, number, _grab) for number in count(1))
    questions = islice(chain.from_iterable(games), STEPS_TO_EMPTY)
    return islice((q for q in questions if not q.view.table_text()), 1)


def fullest(plan: Plan) -> list[Question]:
    """What players come to who take nothing from the table and give nothing from the hand."""
    questions = islice(_played(plan, 1, _hoard), STEPS_TO_FILL)
    by_size = sorted(questions, key=lambda q: (len(q.legal.moves), len(q.view.table_text())))
    return by_size[-FULLEST:]


def many(plan: Plan, size: int) -> list[Question]:
    games = (_played(plan, number, Random(number).choice) for number in count(1))
    return list(islice(chain.from_iterable(games), size))


def _played(
    plan: Plan, number: int, choose: Callable[[Sequence[Move]], Move]
) -> Iterator[Question]:
    table = Table(plan, number, stand_in=lambda view, moves, chance: choose(moves))
    for _, question in table.decisions():
        yield question
        table.play(choose(question.legal.moves), seconds=0)


def _kind(question: Question) -> Hashable:
    """A move's kind is its notation less the cards: its words, and whether it touches a build."""
    moves = question.legal.moves
    shapes = frozenset(frozenset(_SHAPE.findall(str(move))) for move in moves)
    return shapes, len(moves) == 1, not question.view.hand, not question.view.table_text()


def _hoard(moves: Sequence[Move]) -> Move:
    return next((move for move in reversed(moves) if _HOARDING.match(str(move))), moves[-1])


def _grab(moves: Sequence[Move]) -> Move:
    takes = [move for move in moves if str(move).startswith("take")]
    return max(takes, key=lambda move: len(str(move)), default=moves[-1])
