"""Promises that one game can be held to. Each yields the step at which it broke, and how."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from arena.games.cards import spell
from arena.games.errors import IllegalMoveError
from arena.games.game import Move, View
from arena.games.plugin.state import State as PluginState
from arena.match.plan import Plan
from arena.match.player import Question
from arena.plugin.conformance.playing import SEED, Run
from arena.sdk import merit
from arena.v1 import bot_pb2
from arena.wire.codec.decisions import encode_question
from arena.wire.codec.families import codec_for

TURNS = 25
"""How many of a game's positions the costlier checks look at."""
MOVES = 16
"""How many of a position's moves are read back."""

Faults = Iterator[tuple[int, str]]

_ONLY_CHANCE = "take all chance from self.shuffle(), and keep all memory in zones and counters."


def seed_repeats(run: Run) -> Faults:
    unused = random.getstate()
    state = run.game.start(run.seating, run.shuffle)
    for step in run.looking_at(range(len(run.states))):
        if state != run.states[step]:
            yield step, f"The same seed and moves gave another position: {_ONLY_CHANCE}"
        if random.getstate() != unused:
            yield step, f"The rules have drawn on Python's own random: {_ONLY_CHANCE}"
        if step < len(run.moves):
            state = state.play(run.moves[step], run.shuffle)
    for step, view in run.turns(TURNS):
        moves = view.legal_moves().moves
        if list(moves) != run.states[step].moves():
            yield step, f"One position has had two lists of moves: {_ONLY_CHANCE}"
    others = (SEED.shuffle_for(-deal) for deal in range(1, 21))
    if all(run.game.start(run.seating, other) == run.states[0] for other in others):
        yield 0, "Every seed gives this deal: deal from the new list that self.shuffle() returns."


def merits_repeat(run: Run) -> Faults:
    for step, view in run.turns(TURNS):
        for move in view.legal_moves().moves[:MOVES]:
            run.weighing = move
            if merit(view, move) != merit(view, move):
                yield step, f'"{move}" has had two merits: let merit() depend on the view alone.'
    run.weighing = None


def cards_are_kept(run: Run) -> Faults:
    for step, state in enumerate(run.states):
        if not isinstance(state, PluginState):
            return
        pack = Counter(state.thawed().pack)
        found = Counter(chain.from_iterable(cards for _, cards in state.zones()))
        if extra := found - pack:
            yield step, f"Too many of {spell(sorted(extra))}: move a card, never copy it."
        if lost := pack - found:
            yield (
                step,
                f"In no zone: {spell(sorted(lost))}. Keep cards that are out of play in one.",
            )


def moves_read_back(run: Run) -> Faults:
    for step, view in run.turns(TURNS):
        moves = view.legal_moves().moves
        for move in moves[:: len(moves) // MOVES + 1]:
            for text in (str(move), str(move).lower()):
                try:
                    read = view.judge(run.game.parse_move(text))
                except IllegalMoveError:
                    read = None
                if read != move:
                    cure = "Moves must differ by more than letter case or punctuation."
                    yield step, f'"{text}" is not read as the listed move "{move}". {cure}'


def as_sent(run: Run, view: View[Move]) -> bot_pb2.Decision:
    question = Question(run.number, 1, view, (), view.legal_moves())
    return encode_question(Plan(run.game, run.seating, seed=SEED, match_id=""), question)


def views_cross_the_wire(run: Run) -> Faults:
    codec = codec_for(run.game)
    for step, view in run.turns(TURNS):
        sent = as_sent(run, view)
        if (arrived := codec.decode_view(sent)) != view:
            yield step, f"A bot would read another view:\n{arrived}"
        if tuple(map(codec.decode_move, sent.moves)) != view.legal_moves().moves:
            yield step, "A bot would read other moves."


def samples_fit(run: Run) -> Faults:
    chance = random.Random(run.number)
    for step, view in run.turns(TURNS):
        guess = run.game.sample(view, chance)
        if guess.view(view.seat) != view:
            yield step, f"The seat to play would not take this guess for its own position:\n{guess}"
        guess.play(chance.choice(guess.moves()), run.shuffle)
