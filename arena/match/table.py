"""One game of a match, while it is being played."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from random import Random

from arena.games.cards import Cards
from arena.games.errors import RulesError
from arena.games.game import MAX_STEPS, Move, State, View
from arena.match.plan import Plan, deal_of
from arena.match.player import PlayedMove, Question
from arena.match.record import (
    Chooser,
    Fault,
    FaultKind,
    GameRecord,
    GameResult,
    Shuffled,
    Step,
    places_after_forfeits,
)

StandIn = Callable[[View[Move], Sequence[Move], Random], Move]
"""Finishes the seats of a side that has forfeited, so that the other places are still earned."""

_CURE = "arena game check shows what is wrong with the rules"


class Table:
    def __init__(self, plan: Plan, number: int, stand_in: StandIn) -> None:
        self.number = number
        self._seating = plan.seating
        self._lineup = plan.seed.lineup(number, plan.seating.sides)
        deal = deal_of(number, plan.seating, same_deals=plan.same_deals)
        self._seeded_shuffle = plan.seed.shuffle_for(deal)
        self._stand_in = stand_in
        self._seed = plan.seed
        self._shuffles: list[Shuffled] = []
        self._steps: list[Step] = []
        self._played: list[PlayedMove] = []
        self._faults: dict[int, Fault] = {}
        self._contested = True
        self._sides = [plan.seating.side_of(seat) for seat in range(plan.seating.seats)]
        self._last_decided = [0] * plan.seating.seats
        self._state = plan.game.start(plan.seating, self._shuffle)

    @property
    def state(self) -> State[Move]:
        return self._state

    @property
    def _seat_to_play(self) -> int | None:
        return self._state.to_play if self._contested else None

    @property
    def waiting_for(self) -> int | None:
        """The entrant whose turn it is, or None once the game is over."""
        seat = self._seat_to_play
        return None if seat is None else self._lineup[self._sides[seat]]

    @cached_property
    def _stand_in_chance(self) -> Random:
        return Random(self._seed.derive(f"stand-in/{self.number}"))

    def advance(self) -> tuple[int, Question] | None:
        """Play on until a bot must decide: which entrant, and on what.

        None if the game is over, or if the rules made a move. That takes a wave, as the bot's own
        would have, or the others could tell from its pace that the seat had no choice.
        """
        while (seat := self._seat_to_play) is not None:
            side = self._sides[seat]
            view = self._state.view(seat)
            legal = view.legal_moves()
            if not legal.moves:
                raise RulesError(f"the seat to play has no legal move: {_CURE}")
            if legal.automatic:
                self._play(Step(seat, legal.moves[0], Chooser.RULES))
                break
            if side in self._faults:
                move = self._stand_in(view, legal.moves, self._stand_in_chance)
                self._play(Step(seat, move, Chooser.STAND_IN))
            else:
                recent = tuple(self._played[self._last_decided[seat] :])
                question = Question(self.number, len(self._steps) + 1, view, recent, legal)
                return self._lineup[side], question
        return None

    def decisions(self) -> Iterator[tuple[int, Question]]:
        """As `advance`, for a game that is played alone. Answer each before taking the next."""
        while self.waiting_for is not None:
            if waiting := self.advance():
                yield waiting

    def play(self, move: Move, seconds: float) -> None:
        """Make the move that a bot chose, which has been judged."""
        seat = self._seat_to_play
        assert seat is not None
        self._play(Step(seat, move, seconds=seconds))
        self._last_decided[seat] = len(self._steps)

    def forfeit(self, entrant: int, kind: FaultKind, reason: str) -> None:
        """Nothing happens if the game is over, or the entrant has forfeited it already."""
        if self._seat_to_play is not None:
            side = self._lineup.index(entrant)
            self._faults.setdefault(side, Fault(side, len(self._steps) + 1, kind, reason))
            self._contested = self._seating.sides - len(self._faults) > 1

    def result(self) -> GameResult:
        scores, places = self._state.result()
        places = places_after_forfeits(places, self._faults)
        return GameResult(self.number, self._lineup, scores, places, tuple(self._faults.values()))

    def record(self) -> GameRecord:
        return GameRecord(tuple(self._shuffles), tuple(self._steps))

    def _play(self, step: Step) -> None:
        if len(self._steps) == MAX_STEPS:
            raise RulesError(f"a game has not ended in {MAX_STEPS:,} moves: {_CURE}")
        self._steps.append(step)
        self._played.append(PlayedMove(step.seat, step.move))
        self._state = self._state.play(step.move, self._shuffle)

    def _shuffle(self, cards: Cards, round_number: int, reshuffle: int) -> Cards:
        shuffled = self._seeded_shuffle(cards, round_number, reshuffle)
        self._shuffles.append(Shuffled(round_number, reshuffle, shuffled))
        return shuffled
