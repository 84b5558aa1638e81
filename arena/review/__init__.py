"""Which moves cost a bot most, judged from what its seat could know.

A decision is tried in worlds that are sampled from the seat's view, and each is played on by
`greedy`. All decisions get a few worlds, and the suspects get more. The verdict then rests on
fresh worlds alone, so picking the worst of many guesses does not flatter it.
"""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from arena.match.record import Chooser, Log
from arena.match.replay import questions
from arena.review.suspects import Suspect

FIRST_LOOK, SECOND_LOOK, VERDICT = 8, 40, 360
"""Worlds for each decision."""
SECOND_LOOKS, VERDICTS = 5, 1.25
"""For each game, how many decisions get so far."""
FEWEST_VERDICTS = 8
CLEAR = 3.0
"""A loss is reported if it is this many standard errors."""
LEAST_LOSS = 0.02


class Mistake(NamedTuple):
    game: int
    step: int
    seat: int
    bot: str
    played: str
    better: str
    loss: float
    """In chances of winning, from 0 to 1."""
    margin: float
    """Of the loss, 19 times out of 20."""


class Review(NamedTuple):
    mistakes: list[Mistake]
    """The worst first."""
    games: int
    decisions: int


def review(
    log: Log,
    entrant: int,
    games: Collection[int] | None = None,
    *,
    on_progress: Callable[[float], object] = lambda share: None,
    has_time: Callable[[], bool] = lambda: True,
) -> Review:
    """With no more time, it begins no further game. The verdicts take about as long again."""
    numbers = list(games or range(1, len(log.games) + 1))
    suspects: list[Suspect] = []
    looked_at = 0
    while looked_at < len(numbers) and (has_time() or not looked_at):
        for suspect in suspects_in(log, entrant, numbers[looked_at]):
            suspect.look(FIRST_LOOK, keep=2)
            suspects.append(suspect)
            on_progress(0.5 * looked_at / len(numbers))
        looked_at += 1
    verdicts = max(FEWEST_VERDICTS, round(VERDICTS * looked_at))
    worst = _worst(suspects, max(SECOND_LOOKS * looked_at, 3 * verdicts))
    for done, suspect in enumerate(worst):
        suspect.look(SECOND_LOOK, keep=1)
        on_progress(0.5 + 0.25 * done / len(worst))
    mistakes, worst = [], _worst(worst, verdicts)
    for done, suspect in enumerate(worst):
        loss, error = suspect.verdict(VERDICT)
        if loss >= max(LEAST_LOSS, CLEAR * error):
            where = suspect.game_number, suspect.step, suspect.view.seat
            moves = str(suspect.played), str(suspect.rivals[0])
            name = log.header.entrants[entrant].name
            mistakes.append(Mistake(*where, name, *moves, round(loss, 3), round(1.96 * error, 3)))
        on_progress(0.75 + 0.25 * done / len(worst))
    return Review(sorted(mistakes, key=lambda each: -each.loss), looked_at, len(suspects))


def suspects_in(log: Log, entrant: int, game_number: int) -> Iterator[Suspect]:
    """Each decision of the entrant's in which it had a choice."""
    header, steps = log.header, log.games[game_number - 1].steps
    side = header.results[game_number - 1].entrants.index(entrant)
    for question in questions(log, game_number):
        is_own = header.seating.side_of(question.view.seat) == side
        if (
            is_own
            and question.step <= len(steps)
            and steps[question.step - 1].chooser is Chooser.BOT
        ):
            suspect = Suspect(header.game, header.seating, question, steps[question.step - 1].move)
            if suspect.rivals:
                yield suspect


def _worst(suspects: list[Suspect], most: int) -> list[Suspect]:
    guilty = [each for each in suspects if each.suspicion > 0]
    return sorted(guilty, key=lambda each: -each.suspicion)[:most]
