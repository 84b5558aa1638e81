"""Playing a game out for the suite to look at, and saying where a promise broke."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from textwrap import indent

from arena.bots import greedy
from arena.games.cards import Cards
from arena.games.errors import described
from arena.games.game import MAX_MOVES, MAX_STEPS, Game, Move, Seating, State, View
from arena.match.seed import Seed

RUNS = "the rules run without an error"
ENDS = f"every game ends, with 1 to {MAX_MOVES} moves at each turn"
SEED = Seed.from_text("conformance")
MOVES_SHOWN = 6

Style = Callable[[View[Move], Sequence[Move], Random], Move]


def _at_random(view: View[Move], moves: Sequence[Move], chance: Random) -> Move:
    return chance.choice(moves)


def _first(view: View[Move], moves: Sequence[Move], chance: Random) -> Move:
    return moves[0]


def _last(view: View[Move], moves: Sequence[Move], chance: Random) -> Move:
    return moves[-1]


STYLES: list[Style] = [_at_random, greedy.stand_in, _first, _last, *[_at_random] * 4]
"""A stubborn player finds the endless game that a random one would stumble out of."""


class Breach(Exception):  # noqa: N818 - the word says it
    def __init__(self, promise: str, cause: str, place: str, position: str) -> None:
        self.promise = promise
        details = "\n".join(filter(None, [cause, place, indent(position, "  ")]))
        super().__init__(f"Broken: {promise}\n{indent(details, '  ')}")


@dataclass
class Run:
    """One game. Step 0 is the deal, and `states[n]` is the position after step n."""

    game: Game[Move]
    seating: Seating
    number: int
    states: list[State[Move]] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    shuffles: dict[int, tuple[tuple[int, int], Cards]] = field(default_factory=dict)
    """The last of each step that had any, with its round and its number in that."""
    at: int = 0
    """The position that is being looked at."""
    weighing: Move = None

    def shuffle(self, cards: Cards, round_number: int, reshuffle: int) -> Cards:
        return SEED.shuffle_for(self.number)(cards, round_number, reshuffle)

    def turns(self, most: int) -> Iterator[tuple[int, View[Move]]]:
        """Some steps from all over the game, each with the view of the seat to play after it."""
        for step in self.looking_at(range(0, len(self.moves), len(self.moves) // most + 1)):
            state = self.states[step]
            yield step, state.view(state.to_play or 0)

    def looking_at(self, steps: range) -> Iterator[int]:
        """So that an error of the rules can be shown with its position."""
        for step in steps:
            self.at = step
            yield step

    def breach(self, promise: str, cause: str, step: int) -> Breach:
        table = f"{self.seating.seats} seats{' in teams' * self.seating.teams}"
        if not self.states:
            return Breach(promise, cause, f"In the first deal for {table}.", "")
        recent = "; ".join(map(str, self.moves[:step][-MOVES_SHOWN:]))
        when = f"after step {step} (last moves: {recent})" if step else "as dealt"
        state = self.states[step]
        shown = state if self.game.family == "plugin" else state.view(state.to_play or 0)
        return Breach(promise, cause, f"Game {self.number} for {table}, {when}:", str(shown))


@contextmanager
def running(run: Run, promise: str) -> Iterator[None]:
    """Whatever the rules raise breaks `promise`."""
    try:
        yield
    except Breach:
        raise
    except Exception as error:  # noqa: BLE001 - a designer's code may raise anything
        pending = f', playing "{run.moves[-1]}"' if len(run.moves) == len(run.states) > 0 else ""
        pending += f', weighing "{run.weighing}"' if run.weighing else ""
        run.weighing = None
        raise run.breach(promise, described(error) + pending, run.at) from None


def play(run: Run, style: Style) -> None:
    def shuffle(cards: Cards, round_number: int, reshuffle: int) -> Cards:
        order = run.shuffle(cards, round_number, reshuffle)
        run.shuffles[len(run.states)] = (round_number, reshuffle), order
        return order

    chance = Random(run.number)
    with running(run, RUNS):
        run.states.append(state := run.game.start(run.seating, shuffle))
        seen = {state}
        while (seat := state.to_play) is not None:
            run.at = len(run.moves)
            view = state.view(seat)
            moves = view.legal_moves().moves
            if cause := _why_stuck(run, moves):
                raise run.breach(ENDS, cause, run.at)
            run.moves.append(style(view, moves, chance))
            run.states.append(state := state.play(run.moves[-1], shuffle))
            if state in seen:
                cause = "This position has come before, so the same moves could go on for ever."
                raise run.breach(ENDS, cause, len(run.moves))
            seen.add(state)
        if not run.moves:
            raise run.breach(ENDS, "The game is over before anybody has moved.", 0)


def _why_stuck(run: Run, moves: Sequence[Move]) -> str | None:
    if not moves:
        return 'The seat to play has no move: give it one, such as "pass", or end the game.'
    if len(moves) > MAX_MOVES:
        return f"The seat to play has {len(moves)} moves: split the choice over several."
    if len(run.moves) == MAX_STEPS:
        return f"The game has not ended in {MAX_STEPS:,} moves: limit its rounds or its turns."
    return None
