"""Following a recorded game. Nothing is judged, so a log outlives a corrected rule."""

from collections.abc import Iterator

from arena.errors import InputError
from arena.games.cards import Cards
from arena.games.game import Move, State
from arena.match.plan import Plan
from arena.match.player import PlayedMove, Question
from arena.match.record import Chooser, FaultKind, Header, Log
from arena.messages import Phrase

_OUT_OF_TURN = Phrase(
    "log-out-of-turn",
    "game %(game)s has a move out of turn: the log has been altered, and arena verify will say how",
)
_UNFOLLOWABLE = Phrase(
    "log-cannot-be-followed",
    "game %(game)s cannot be followed at step %(step)s: the log has been altered, and arena "
    "verify will say how",
)


def positions(log: Log, game_number: int) -> list[State[Move]]:
    """The position before each step, and then the last one."""
    record = log.games[game_number - 1]
    shuffles = {(shuffle.round, shuffle.reshuffle): shuffle.cards for shuffle in record.shuffles}

    def recorded(cards: Cards, round_number: int, reshuffle: int) -> Cards:
        order = shuffles[round_number, reshuffle]
        if sorted(order) != sorted(cards):
            raise ValueError("these are other cards")
        return order

    states: list[State[Move]] = []
    try:
        states.append(log.header.game.start(log.header.seating, recorded))
        for step in record.steps:
            if step.seat != states[-1].to_play:
                raise InputError(_OUT_OF_TURN(game=game_number))
            states.append(states[-1].play(step.move, recorded))
    except InputError:
        raise
    except Exception:  # noqa: BLE001 - given a move that they never listed, rules may raise anything
        raise InputError(_UNFOLLOWABLE(game=game_number, step=len(states))) from None
    return states


def plan_of(header: Header) -> Plan:
    games = len(header.results)
    return Plan(
        header.game,
        header.seating,
        games,
        header.time_control,
        header.seed,
        header.match_id,
        header.same_deals,
    )


def questions(log: Log, game_number: int, only_step: int | None = None) -> Iterator[Question]:
    """What the bots were asked in a game, those decisions included that they forfeited on."""
    steps = log.games[game_number - 1].steps
    faults = log.header.results[game_number - 1].faults
    failed = {(f.step, f.side) for f in faults if f.kind is not FaultKind.ABSENT}
    last_decided = [0] * log.header.seating.seats
    for made, state in enumerate(positions(log, game_number)):
        if (seat := state.to_play) is None:
            break
        number = made + 1
        answered = made < len(steps) and steps[made].chooser is Chooser.BOT
        was_asked = answered or (number, log.header.seating.side_of(seat)) in failed
        if was_asked and only_step in (None, number):
            view = state.view(seat)
            recent = tuple(PlayedMove(s.seat, s.move) for s in steps[last_decided[seat] : made])
            yield Question(game_number, number, view, recent, view.legal_moves())
        if answered:
            last_decided[seat] = number


def question_at(log: Log, game_number: int, step: int) -> Question:
    if not 1 <= game_number <= len(log.games):
        raise InputError(f"there is no game {game_number}: choose from 1 to {len(log.games)}")
    for question in questions(log, game_number, step):
        return question
    raise InputError(
        f"no bot was asked at step {step} of game {game_number}: arena show lists the steps"
    )
