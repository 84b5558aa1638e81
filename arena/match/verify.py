"""Judging a log from its seed up, trusting nothing that can be worked out."""

from arena.games.cards import Cards
from arena.games.errors import IllegalMoveError
from arena.games.game import Move, State
from arena.match.plan import whole_rotations
from arena.match.record import (
    Chooser,
    GameRecord,
    GameResult,
    Header,
    Log,
    Shuffled,
    Step,
    places_after_forfeits,
)


class VerificationError(Exception):
    """The first thing in a log that cannot have happened."""


def verify(log: Log) -> None:
    header = log.header
    if header.seed.hash != header.seed_hash:
        raise VerificationError("the seed is not the one whose hash was announced")
    if len(log.games) != whole_rotations(len(log.games), header.seating):
        raise VerificationError("the games do not make whole rotations of the seats")
    for result, record in zip(header.results, log.games, strict=True):
        try:
            _verify_game(header, result, record)
        except VerificationError as error:
            raise VerificationError(f"game {result.number}: {error}") from None


def _verify_game(header: Header, result: GameResult, record: GameRecord) -> None:
    if result.entrants != header.seed.lineup(result.number, header.seating.sides):
        raise VerificationError("the bots are not seated as the seed seats them")
    recorded = iter(record.shuffles)

    def shuffle(cards: Cards, round_number: int, reshuffle: int) -> Cards:
        order = header.seed.shuffle_for(header.deal_of(result))(cards, round_number, reshuffle)
        if next(recorded, None) != Shuffled(round_number, reshuffle, order):
            raise VerificationError(f"the deal of round {round_number} is not the seed's")
        return order

    state = header.game.start(header.seating, shuffle)
    for number, step in enumerate(record.steps, start=1):
        forfeited = {fault.side for fault in result.faults if fault.step <= number}
        if objection := _objection(header, state, step, forfeited):
            raise VerificationError(f'step {number}, "{step.move}": {objection}')
        state = state.play(step.move, shuffle)
    if next(recorded, None):
        raise VerificationError("the log holds a deal that the game did not call for")
    _verify_result(header, result, state, len(record.steps))


def _objection(header: Header, state: State[Move], step: Step, forfeited: set[int]) -> str | None:
    if state.to_play is None or header.seating.sides - len(forfeited) <= 1:
        return "the game was over"
    if step.seat != state.to_play:
        return f"it was seat {state.to_play}'s turn, not seat {step.seat}'s"
    view = state.view(step.seat)
    try:
        judged = view.judge(step.move)
    except IllegalMoveError as illegal:
        return f"illegal move: {illegal}"
    # The judge forgives a bot that misspells what is on the table, but a replay would believe it.
    if judged is not step.move and not _has_same_effect(header, state, judged, step.move):
        return f'the referee would have recorded "{judged}"'
    if step.chooser is Chooser.RULES:
        return None if view.legal_moves().automatic else "the rules left this move to the bot"
    if (step.chooser is Chooser.STAND_IN) != (header.seating.side_of(step.seat) in forfeited):
        return "a stand-in plays for a side that has forfeited, and for no other"
    return None


def _has_same_effect(header: Header, state: State[Move], one: Move, other: Move) -> bool:
    shuffle = header.seed.shuffle_for(0)
    return str(one) == str(other) or state.play(one, shuffle) == state.play(other, shuffle)


def _verify_result(header: Header, result: GameResult, state: State[Move], steps: int) -> None:
    forfeited = {fault.side for fault in result.faults}
    last_step = steps if state.to_play is None else steps + 1
    if any(not 1 <= fault.step <= last_step for fault in result.faults):
        raise VerificationError("a forfeit is recorded outside the game")
    sides_left = header.seating.sides - len(forfeited)
    if sides_left < 1 or len(forfeited) < len(result.faults):
        raise VerificationError("more forfeits are recorded than can have happened")
    if state.to_play is not None and sides_left > 1:
        raise VerificationError("the moves stop before the game is over")
    scores, places = state.result()
    if result.scores != scores:
        raise VerificationError(f"the scores are {scores}, not {result.scores} as recorded")
    if result.places != (places := places_after_forfeits(places, forfeited)):
        raise VerificationError(f"the places are {places}, not {result.places} as recorded")
