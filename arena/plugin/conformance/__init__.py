"""What every game owes the platform, tried by seeded play at each of its tables."""

from collections.abc import Callable
from itertools import product

from arena.games.game import Game, Move
from arena.plugin.conformance import promises, secrecy
from arena.plugin.conformance.playing import ENDS, RUNS, STYLES, Breach, Run, play, running

DEFAULT_GAMES = 12
"""At each table."""

Check = Callable[[Run], promises.Faults]

_FOUNDATIONS: dict[str, Check] = {
    "every card of the pack is in one zone": promises.cards_are_kept,
    "a seed repeats its game, and another deals other cards": promises.seed_repeats,
}
"""The other checks deal a game again, and would be blamed if one of these were broken."""
_CHECKS: dict[str, Check] = {
    **_FOUNDATIONS,
    "listed moves are legal, and their notation reads back": promises.moves_read_back,
    "every move has one merit": promises.merits_repeat,
    "no view depends on a hidden card": secrecy.views_ignore_hidden_cards,
    "no move names a card that stays hidden": secrecy.moves_name_no_hidden_card,
    "a view crosses the wire unchanged": promises.views_cross_the_wire,
    "a guess at the hidden cards fits the view": promises.samples_fit,
}
PROMISES = [RUNS, ENDS, *_CHECKS]


def breaches(game: Game[Move], games: int = DEFAULT_GAMES) -> list[Breach]:
    """The first of each promise. One that the others rest on ends the search."""
    found: dict[str, Breach] = {}
    for number, seating in product(range(1, games + 1), game.seatings):
        run = Run(game, seating, number)
        try:
            play(run, STYLES[(number - 1) % len(STYLES)])
        except Breach as breach:
            return [*found.values(), breach]
        for promise in (each for each in _CHECKS if each not in found):
            try:
                with running(run, promise):
                    for step, cause in _CHECKS[promise](run):
                        raise run.breach(promise, cause, step)
            except Breach as breach:
                found[promise] = breach
                if promise in _FOUNDATIONS:
                    return list(found.values())
    return list(found.values())
