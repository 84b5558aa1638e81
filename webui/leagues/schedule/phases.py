"""A league's phases. Nothing else writes `League.state`."""

from enum import Enum, auto

from webui.leagues.models import League

Phase = League.State


class Event(Enum):
    START = auto()
    PLAY = auto()
    """There are matches to play."""
    REST = auto()
    """A ladder has nothing more to learn."""
    ROUND_OVER = auto()
    """The next round waits for the organiser."""
    END = auto()
    """The last match is over, or the closing time has passed and none is being played."""
    COUNTED = auto()
    """The final standings are stored."""
    RULING = auto()
    REOPEN = auto()
    """The closing time had passed, and has been made later."""
    RESET = auto()
    """The settings changed before anything was drawn."""


_STARTED = {Phase.RUNNING, Phase.IDLE, Phase.BETWEEN_ROUNDS}
_ENDED = {Phase.COUNTING, Phase.FINISHED}

CHANGES: dict[Event, tuple[set[Phase], Phase]] = {
    Event.START: ({Phase.WAITING}, Phase.RUNNING),
    Event.PLAY: ({*_STARTED, Phase.COUNTING}, Phase.RUNNING),
    Event.REST: ({Phase.RUNNING}, Phase.IDLE),
    Event.ROUND_OVER: ({Phase.RUNNING, Phase.COUNTING}, Phase.BETWEEN_ROUNDS),
    Event.END: ({Phase.WAITING, *_STARTED}, Phase.COUNTING),
    Event.COUNTED: ({Phase.COUNTING}, Phase.FINISHED),
    Event.RULING: ({Phase.FINISHED}, Phase.COUNTING),
    Event.REOPEN: (_STARTED | _ENDED, Phase.RUNNING),
    Event.RESET: ({Phase.WAITING, *_STARTED, *_ENDED}, Phase.WAITING),
}
"""For each event, the phases in which it can happen, and the phase that it leads to."""


def change_phase(league: League, event: Event, **changes: object) -> None:
    """Under `changing_leagues`. `changes` are stored with it."""
    sources, target = CHANGES[event]
    if league.state == target and not changes:
        return
    if league.state not in sources:
        raise ValueError(f"a league that is {league.state} cannot {event.name}")
    league.touch(state=target, **changes)


def recount(league: League) -> None:
    """After a ruling. It is the one way in which a finished league's standings can change."""
    league.refresh_from_db()
    if league.state == Phase.FINISHED:
        change_phase(league, Event.RULING)
    else:
        league.touch()
