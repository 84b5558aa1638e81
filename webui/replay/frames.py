"""From one game of a log to the frames that the viewer draws."""

from collections.abc import Callable, Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from arena.errors import InputError
from arena.games.game import Move, State
from arena.match.record import Chooser, Fault, GameResult, Header, Log, Step
from arena.match.replay import positions
from webui.replay.family import Scene, narrator_for
from webui.replay.faults import explained
from webui.replay.outcome import closing_sentence, outcome_of
from webui.replay.schema import Decision, Frame, Replay, Seat, Table
from webui.replay.sentences import player
from webui.replay.words import common_words


def replay_of(log: Log, game_number: int) -> Replay:
    """In the active language. Raises `InputError` if the log has no such game to follow."""
    header = log.header
    if not 1 <= game_number <= len(log.games):
        raise InputError(f"there is no game {game_number}: choose from 1 to {len(log.games)}")
    result, steps = header.results[game_number - 1], log.games[game_number - 1].steps
    states = positions(log, game_number)
    narrator = narrator_for(header.game)
    reel = Reel(header.seating.side_of)

    reel.add(narrator.opening(states[0]), 0)
    for number, (before, step) in enumerate(zip(states, [*steps, None], strict=True), start=1):
        faults = [fault for fault in result.faults if min(fault.step, len(states)) == number]
        if faults:
            reel.add_faults(faults, before, narrator.table(before))
        if step is not None:
            scenes = narrator.scenes(before, step.seat, step.move, states[number])
            reel.add_step(number, step, before, list(scenes))
    reel.add(Scene("result", closing_sentence(result), narrator.table(states[-1])), len(steps))

    words = common_words() | narrator.words()
    names = header.names_by_seat(result)
    return Replay(
        family=header.game.family,
        game=_(header.game.name),
        guide=narrator.guide(),
        seats=[_seat(header, result, seat) for seat in range(header.seating.seats)],
        frames=reel.frames,
        notations=list(reel.notations),
        outcome=outcome_of(names, result, narrator.breakdown(states[-1]), words["unit"]),
        words=words,
    )


def _seat(header: Header, result: GameResult, number: int) -> Seat:
    side, clock = header.seating.side_of(number), header.time_control
    position = result.entrants[side]
    entrant = header.entrants[position]
    seat = Seat(name=entrant.name, side=side, entrant=position, allowedMs=1000 * clock.move_time)
    if entrant.seconds >= clock.match_time:
        seat["hurried"] = True
    return seat


class Reel:
    """Frames, each of which says only what is new."""

    def __init__(self, side_of: Callable[[int], int]) -> None:
        self.frames: list[Frame] = []
        self.notations: dict[str, int] = {}
        self._side_of = side_of
        self._table: Table = {}

    def add(self, scene: Scene, step: int) -> Frame:
        changes = {key: new for key, new in scene.table.items() if self._table.get(key) != new}
        frame = Frame(step=step, say=scene.say, changes=changes)
        if scene.kind != "move":
            frame["kind"] = scene.kind
        if scene.chapter:
            frame["chapter"] = scene.chapter
        if scene.mid_turn:
            frame["midTurn"] = True
        if scene.brief:
            frame["brief"] = True
        if scene.highlight:
            frame["highlight"] = True
        self._table = scene.table
        self.frames.append(frame)
        return frame

    def add_step(
        self, number: int, step: Step, before: State[Move], scenes: Sequence[Scene]
    ) -> None:
        if step.chooser is Chooser.BOT:
            self.frames[-1]["decision"] = self._decision(before, step.seat, step)
        move, *_sequel = [self.add(scene, number) for scene in scenes]
        move["seat"] = step.seat
        if step.chooser is Chooser.STAND_IN:
            move["standIn"] = True

    def add_faults(self, faults: Sequence[Fault], state: State[Move], table: Table) -> None:
        for fault in faults:
            # A spent time bank forfeits a game even while it is another side's turn.
            seat = fault.side
            if state.to_play is not None and self._side_of(state.to_play) == fault.side:
                seat = state.to_play
            say = _("%(player)s forfeits.") % {"player": player(seat)}
            frame = self.add(Scene("fault", say, table), fault.step)
            frame["seat"], frame["reason"] = seat, capfirst(explained(fault.kind, fault.reason))
            if seat == state.to_play:
                frame["decision"] = self._decision(state, seat)

    def _decision(self, state: State[Move], seat: int, answer: Step | None = None) -> Decision:
        legal = state.view(seat).legal_moves()
        decision = Decision(seat=seat, legal=list(map(self._number_of, legal.moves)))
        if not legal.complete:
            decision["incomplete"] = True
        if answer is not None:
            # The bot may have grouped the same cards otherwise than the list does.
            chosen = next((move for move in legal.moves if move == answer.move), answer.move)
            decision["chosen"] = self._number_of(chosen)
            decision["ms"] = round(answer.seconds * 1000, 2)
        return decision

    def _number_of(self, move: Move) -> int:
        return self.notations.setdefault(str(move), len(self.notations))
