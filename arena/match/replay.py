"""Following a recorded game. Nothing is judged, so a log outlives a corrected rule."""

from arena.errors import InputError
from arena.games.cards import Cards
from arena.games.game import Move, State
from arena.match.record import Log


def positions(log: Log, game_number: int) -> list[State[Move]]:
    """The position before each step, and then the last one."""
    record = log.games[game_number - 1]
    shuffles = {(shuffle.round, shuffle.reshuffle): shuffle.cards for shuffle in record.shuffles}

    def recorded(cards: Cards, round_number: int, reshuffle: int) -> Cards:
        return shuffles[round_number, reshuffle]

    states: list[State[Move]] = []
    try:
        states.append(log.header.game.start(log.header.seating, recorded))
        for step in record.steps:
            states.append(states[-1].play(step.move, recorded))
    except (LookupError, ValueError):
        raise InputError(
            f"game {game_number} cannot be followed at step {len(states)}: "
            "the log has been altered, and arena verify will say how"
        ) from None
    return states
