"""Whether a seat is told anything of a card that it has not seen.

A stretch of play between two shuffles is played again, with those cards in other places. The seat
must be shown just the same, for as long as the moves stay legal and the turns stay as they were.
"""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from random import Random

from google.protobuf.message import Message

from arena.games.cards import Card, Cards
from arena.games.errors import IllegalMoveError
from arena.games.game import Move, State
from arena.games.plugin.moves import CARD
from arena.games.plugin.moves import Move as PluginMove
from arena.games.plugin.snapshot import is_seen
from arena.games.plugin.state import State as PluginState
from arena.plugin.conformance.playing import Run
from arena.plugin.conformance.promises import Faults
from arena.v1 import cards_pb2
from arena.wire.codec.families import codec_for

STRETCHES = 2
"""Of each game, for each seat."""
TRIES = 3
LONGEST = 120


def views_ignore_hidden_cards(run: Run) -> Faults:
    chance = Random(run.number)
    # The last position is left out, since a final score may count the cards in hand.
    bounds = [*(step for step in run.shuffles if step < len(run.moves)), len(run.moves)]
    stretches = [range(first, min(end, first + LONGEST)) for first, end in pairwise(bounds)]
    for seat in range(run.seating.seats):
        for steps in chance.sample(stretches, min(len(stretches), STRETCHES)):
            unseen = _unseen_until(run, seat, steps)
            for attempt in range(TRIES):
                length = chance.randint(1, len(steps))
                cards = sorted(unseen[length - 1])
                # Moving them all shows most, but soon makes a move illegal.
                moved = chance.sample(cards, min(len(cards), 2) if attempt else len(cards))
                exchange = dict(zip(moved, moved[1:] + moved[:1], strict=True))
                yield from _differences(run, seat, steps[:length], exchange)


def _unseen_until(run: Run, seat: int, steps: range) -> list[set[Card]]:
    """After each step, the shuffled cards that no view has shown the seat and no move has named."""
    codec, unseen, found = codec_for(run.game), set(run.shuffles[steps[0]][1]), []
    for step in run.looking_at(steps):
        view = run.states[step].view(seat)
        made = [(run.states[step - 1].to_play or 0, run.moves[step - 1])] if step > steps[0] else []
        named = (codec.encode_move(move) for _, move in view.as_told(made))
        unseen = unseen.difference(*map(_cards_in, [codec.encode_view(view), *named]))
        found.append(unseen)
    return found


def _cards_in(message: Message) -> Iterator[int]:
    for field, content in message.ListFields():
        for each in content if field.is_repeated else [content]:
            if field.enum_type is cards_pb2.Card.DESCRIPTOR:
                yield each
            elif field.message_type:
                yield from _cards_in(each)


def _differences(run: Run, seat: int, steps: range, exchange: dict[Card, Card]) -> Faults:
    which, order = run.shuffles[steps[0]]

    def shuffle(cards: Cards, round_number: int, reshuffle: int) -> Cards:
        if (round_number, reshuffle) == which:
            return tuple(exchange.get(card, card) for card in order)
        return run.shuffle(cards, round_number, reshuffle)

    other = run.states[steps[0] - 1] if steps[0] else run.game.start(run.seating, shuffle)
    for step in run.looking_at(steps):
        if step:
            if not _allows(other, move := _with_other_cards(run.moves[step - 1], exchange)):
                return
            other = other.play(move, shuffle)
        true = run.states[step]
        if other.to_play != true.to_play:
            return
        if _shown(true, seat) != _shown(other, seat):
            yield step, _leak(seat, true, other)


def _with_other_cards(move: Move, exchange: dict[Card, Card]) -> Move:
    """Only a secret move can name a card that is exchanged."""
    if not isinstance(move, PluginMove):
        return move
    names = {str(card): str(other) for card, other in exchange.items()}
    return PluginMove(CARD.sub(lambda found: names.get(found[0], found[0]), move))


def _allows(state: State[Move], move: Move) -> bool:
    try:
        state.view(state.to_play or 0).judge(move)
    except IllegalMoveError:
        return False
    return True


def _shown(state: State[Move], seat: int) -> list[object]:
    said = state.announcements if isinstance(state, PluginState) else ()
    return [state.view(seat), *(announcement.text for announcement in said)]


def _leak(seat: int, true: State[Move], other: State[Move]) -> str:
    texts = ("\n".join(map(str, _shown(state, seat))).splitlines() for state in (true, other))
    pairs = (pair for pair in zip_longest(*texts, fillvalue="nothing") if pair[0] != pair[1])
    now, then = next(pairs, ("this view", "another"))
    return (
        f'Seat {seat} is shown "{now}". If cards that it has never seen lay otherwise, it would be '
        f'shown "{then}". Let a card be seen, or a move say so, before anything depends on it.'
    )


def moves_name_no_hidden_card(run: Run) -> Faults:
    for step, (before, after) in enumerate(pairwise(run.states)):
        if not (isinstance(before, PluginState) and isinstance(after, PluginState)):
            return
        move = run.moves[step]
        if move.verb in before.rules.secret_moves or before.round != after.round:
            continue
        for card in set(move.cards) - _in_sight(before) - _in_sight(after):
            if _places(before, card) != _places(after, card):
                yield (
                    step,
                    f'"{move}" tells every seat of {card}, which then lies hidden. If all saw '
                    "it, keep it in a pile(), so that bots remember it. If the move is secret, "
                    "add its verb to secret_moves.",
                )


def _in_sight(state: PluginState) -> set[Card]:
    seats = range(state.seating.seats)
    return {
        card
        for slot, cards in state.zones()
        if all(is_seen(slot, seat, state.seating) for seat in seats)
        for card in cards
    }


def _places(state: PluginState, card: Card) -> list[int]:
    return [cards.count(card) for _, cards in state.zones()]
