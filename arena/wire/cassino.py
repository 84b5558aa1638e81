"""Cassino's views and moves as messages."""

from arena.games.cassino import VARIANTS
from arena.games.cassino.builds import Build, NamedBuild
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.view import View
from arena.games.errors import NotationError
from arena.games.game import Seating
from arena.v1 import bot_pb2, cassino_pb2, game_pb2
from arena.wire.cards import (
    decode_card,
    decode_cards,
    decode_groups,
    encode_card,
    encode_cards,
    encode_groups,
)

_NUMBERS = {verb: cassino_pb2.CassinoVerb.Value(f"CASSINO_VERB_{verb.name}") for verb in Verb}
_VERBS = {number: verb for verb, number in _NUMBERS.items()}


def encode_move(move: Move) -> game_pb2.Move:
    builds = [
        cassino_pb2.CassinoNamedBuild(value=b.value, groups=encode_groups(b.groups), own=b.own)
        for b in move.builds
    ]
    return game_pb2.Move(
        cassino=cassino_pb2.CassinoMove(
            verb=_NUMBERS[move.verb],
            card=encode_card(move.card),
            groups=encode_groups(move.groups),
            builds=builds,
            value=move.value,
        )
    )


def decode_move(message: game_pb2.Move) -> Move:
    move = message.cassino
    if move.verb not in _VERBS:
        raise NotationError("the move is not a Cassino move with a verb")
    return Move(
        verb=_VERBS[move.verb],
        card=decode_card(move.card),
        groups=decode_groups(move.groups),
        builds=tuple(NamedBuild(b.value, decode_groups(b.groups), b.own) for b in move.builds),
        value=move.value,
    )


def encode_view(view: View) -> game_pb2.View:
    builds = [
        cassino_pb2.CassinoBuild(value=b.value, groups=encode_groups(b.groups), owner=b.owner)
        for b in view.builds
    ]
    return game_pb2.View(
        cassino=cassino_pb2.CassinoView(
            hand=encode_cards(view.hand),
            loose=encode_cards(view.loose),
            builds=builds,
            piles=encode_groups(view.piles),
            hand_sizes=view.hand_sizes,
            stock_size=view.stock_size,
        )
    )


def decode_view(decision: bot_pb2.Decision) -> View:
    view = decision.view.cassino
    return View(
        variant=VARIANTS[decision.game],
        seat=decision.seat,
        hand=decode_cards(view.hand),
        loose=decode_cards(view.loose),
        builds=tuple(Build(b.value, decode_groups(b.groups), b.owner) for b in view.builds),
        seating=Seating(decision.seats, decision.teams),
        piles=decode_groups(view.piles),
        hand_sizes=tuple(view.hand_sizes),
        stock_size=view.stock_size,
    )
