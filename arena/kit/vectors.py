"""Whole games, step by step, for those who port the rules: see docs/reference/protocol.md."""

from random import Random
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from arena.bots import greedy
from arena.games.cards import Cards
from arena.games.game import Game, Move, Seating, State
from arena.match.seed import Seed
from arena.v1 import log_pb2
from arena.wire.codec.cards import encode_cards
from arena.wire.codec.families import codec_for

RECKLESSNESS = (0.2, 1.0)
"""The share of moves made at random, in one game each. Good play alone would miss some rules, and
random play others."""
DETAILED_STEPS = 60
"""Of each game. A view at every step of Crapaud would make a file of 16 MB."""


def vectors(game: Game[Move]) -> dict[str, Any]:
    """The same every time, for one version of the rules and of `greedy`."""
    games = [_playthrough(game, each, share) for each in game.seatings for share in RECKLESSNESS]
    return {"game": game.id, "rules_version": game.rules_version, "games": games}


def _playthrough(game: Game[Move], seating: Seating, recklessness: float) -> dict[str, Any]:
    seed = Seed.from_text(f"{game.id} {seating.seats} {seating.teams} {recklessness}")
    chance, shuffles = Random(seed.derive("moves")), []

    def shuffle(cards: Cards, round_number: int, reshuffle: int) -> Cards:
        order = seed.shuffle_for(1)(cards, round_number, reshuffle)
        made = log_pb2.LogShuffle(
            round=round_number, reshuffle=reshuffle, cards=encode_cards(order)
        )
        shuffles.append(_json(made))
        return order

    states, moves = [game.start(seating, shuffle)], []
    while (seat := states[-1].to_play) is not None:
        view = states[-1].view(seat)
        legal = view.legal_moves().moves
        reckless = chance.random() < recklessness
        moves.append(chance.choice(legal) if reckless else greedy.stand_in(view, legal, chance))
        states.append(states[-1].play(moves[-1], shuffle))
    detailed = set(chance.sample(range(len(moves)), min(len(moves), DETAILED_STEPS)))
    steps = [
        _step(game, states[i], move) | (_detail(game, *states[i : i + 2]) if i in detailed else {})
        for i, move in enumerate(moves)
    ]
    scores, places = states[-1].result()
    table = {"seats": seating.seats, "teams": seating.teams, "shuffles": shuffles}
    return table | {"steps": steps, "scores": list(scores), "places": list(places)}


def _step(game: Game[Move], before: State[Move], move: Move) -> dict[str, Any]:
    encoded = _json(codec_for(game).encode_move(move))
    return {"seat": before.to_play, "move": encoded, "notation": str(move)}


def _detail(game: Game[Move], before: State[Move], after: State[Move]) -> dict[str, Any]:
    assert before.to_play is not None
    codec, view = codec_for(game), before.view(before.to_play)
    legal = view.legal_moves()
    return {
        "view": _json(codec.encode_view(view)),
        "moves": [_json(codec.encode_move(move)) for move in legal.moves],
        "complete": legal.complete,
        "automatic": legal.automatic,
        "next_view": _json(codec.encode_view(after.view(view.seat))),
    }


def _json(message: Message) -> dict[str, Any]:
    return MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )
