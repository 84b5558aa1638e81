"""All that a visitor's browser is sent."""

from collections.abc import Iterator
from typing import Any, NotRequired, TypedDict

from django.utils.translation import gettext as _

from arena.match.record import Chooser
from webui.play.families import Offer, host_for
from webui.play.games import VisitorsGame
from webui.play.redaction import sentence_heard_by
from webui.replay.family import Narrator, Scene, narrator_for
from webui.replay.frames import Reel
from webui.replay.outcome import closing_sentence, outcome_of
from webui.replay.schema import Frame, Guide, Outcome, Seat, Sentence
from webui.replay.sentences import player
from webui.replay.words import common_words

MAX_SCENES = 60
"""The bots may play on for a long time after the visitor is out. Then only the end is shown."""

Told = list[tuple[int, int | None, Scene]]
"""Each scene, after its step and the seat that moved in it."""


class Turn(TypedDict):
    family: str
    seats: list[Seat]
    words: dict[str, str]
    seat: int
    frames: list[Frame]
    """From the visitor's last move to their next."""
    step: int | None
    """The one to play now; None once the game is over."""
    offers: list[Offer]
    complete: bool
    outcome: NotRequired[Outcome]
    guide: NotRequired[Guide]
    log: NotRequired[list[Sentence]]
    """All that has happened. These two are only for a page that is being loaded."""


def turn_of(game: VisitorsGame, *, for_a_page: bool = False) -> Turn:
    rules, question = game.plan.game, game.question()
    narrator, host = narrator_for(rules), host_for(rules)
    reel = Reel(game.plan.seating.side_of)
    told, since = _told(game, narrator)
    for step, mover, scene in [*told[since:-1][:MAX_SCENES], told[-1]]:
        table = host.table_seen_by(game.seat, scene.table)
        frame = reel.add(scene._replace(say=_heard(game, scene), table=table), step)
        if mover is not None:
            frame["seat"] = mover
    turn = Turn(
        family=rules.family,
        seats=list(_seats(game)),
        words=common_words() | narrator.words(),
        seat=game.seat,
        frames=reel.frames,
        step=None,
        offers=[],
        complete=True,
    )
    if for_a_page:
        lines = (scene for *_, scene in told if not (scene.mid_turn or scene.brief))
        turn["log"], turn["guide"] = [_heard(game, scene) for scene in lines], narrator.guide()
    if question:
        turn["step"], turn["complete"] = question.step, question.legal.complete
        turn["offers"] = [host.offer(question.view, move) for move in question.legal.moves]
    else:
        sides = _teams(game) or [seat["name"] for seat in turn["seats"]]
        columns = narrator.breakdown(game.table.state)
        turn["outcome"] = outcome_of(sides, game.table.result(), columns, turn["words"]["unit"])
    return turn


def _teams(game: VisitorsGame) -> list[str]:
    """By side. A sentence names a side by its first seat, which need not be the visitor's."""
    seating = game.plan.seating
    own, sides = seating.side_of(game.seat), range(seating.sides if seating.teams else 0)
    return [_("Your team") if side == own else _("The other team") for side in sides]


def _heard(game: VisitorsGame, scene: Scene) -> Sentence:
    say = sentence_heard_by(game.seat, scene.say)
    for side, name in enumerate(_teams(game) if scene.kind in ("round", "result") else ()):
        say = say.replace(player(side), name)
    return say


def _told(game: VisitorsGame, narrator: Narrator[Any]) -> tuple[Told, int]:
    """The whole game, and where in it the visitor last decided."""
    shuffle, steps = game.plan.seed.shuffle_for(game.table.number), game.table.record().steps
    state = game.plan.game.start(game.plan.seating, shuffle)
    told: Told = [(0, None, narrator.opening(state))]
    since = 0
    for number, step in enumerate(steps, start=1):
        before, state = state, state.play(step.move, shuffle)
        move, *sequel = narrator.scenes(before, step.seat, step.move, state)
        if step.seat == game.seat and step.chooser is Chooser.BOT:
            since = len(told) - 1
        told += [(number, step.seat, move), *((number, None, scene) for scene in sequel)]
    if state.to_play is None:
        say = closing_sentence(game.table.result())
        told.append((len(steps), None, Scene("result", say, narrator.table(state))))
    return told, since


def _seats(game: VisitorsGame) -> Iterator[Seat]:
    seating, bot = game.plan.seating, game.sitting.opponent.capitalize()
    entrants = game.table.result().entrants
    for seat in range(seating.seats):
        side = seating.side_of(seat)
        name = bot if seating.seats == 2 else f"{bot} {(seat - game.seat) % seating.seats}"
        yield Seat(
            name=_("Guest") if seat == game.seat else name, side=side, entrant=entrants[side]
        )
