"""Cassino's views and moves as messages."""

from arena.games.cassino import VARIANTS
from arena.games.cassino.builds import Build, NamedBuild
from arena.games.cassino.moves import Move, Verb
from arena.games.cassino.position import Turn
from arena.games.cassino.scoring import Sweep
from arena.games.cassino.view import View
from arena.games.errors import NotationError
from arena.games.game import Seating
from arena.v1 import bot_pb2, cassino_pb2, game_pb2
from arena.wire.cards import (
    decode_card,
    decode_cards,
    decode_groups,
    decode_optional_card,
    encode_card,
    encode_cards,
    encode_groups,
)

_NUMBERS = {verb: cassino_pb2.CassinoVerb.Value(f"CASSINO_VERB_{verb.name}") for verb in Verb}
_VERBS = {number: verb for verb, number in _NUMBERS.items()}
_NEED_A_CARD = (Verb.TRAIL, Verb.TAKE)


def encode_move(move: Move) -> game_pb2.Move:
    message = game_pb2.Move()
    # Filled in place: a message that is passed to a constructor is copied.
    fields = message.cassino
    fields.verb = _NUMBERS[move.verb]
    fields.card = encode_card(move.card)
    fields.value = move.value
    for group in move.groups:
        fields.groups.add(cards=encode_cards(group))
    for build in move.builds:
        fields.builds.append(_encode_name(build))
    if move.raised:
        fields.raised.CopyFrom(_encode_name(move.raised))
    return message


def decode_move(message: game_pb2.Move) -> Move:
    move = message.cassino
    verb = _VERBS.get(move.verb)
    if verb is None:
        raise NotationError("the move is not a Cassino move with a verb")
    groups, builds = move.groups, move.builds
    return Move(
        verb=verb,
        card=decode_card(move.card) if verb in _NEED_A_CARD else decode_optional_card(move.card),
        groups=decode_groups(groups) if groups else (),
        builds=tuple(map(_decode_name, builds)) if builds else (),
        value=move.value,
        raised=_decode_name(move.raised) if move.HasField("raised") else None,
    )


def _encode_name(build: NamedBuild) -> cassino_pb2.CassinoNamedBuild:
    groups = encode_groups(build.groups)
    return cassino_pb2.CassinoNamedBuild(value=build.value, groups=groups, own=build.own)


def _decode_name(build: cassino_pb2.CassinoNamedBuild) -> NamedBuild:
    return NamedBuild(build.value, decode_groups(build.groups), build.own)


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
            round=view.round,
            lead=view.lead,
            totals=view.totals,
            sweeps=[cassino_pb2.CassinoSweep(**sweep._asdict()) for sweep in view.sweeps],
            last_capturer=view.last_capturer,
            last_player=view.last_player,
            set_aside=encode_cards(view.set_aside),
            shuffled_back=encode_cards(view.shuffled_back),
            card_played=view.turn.card_played,
            must_take=view.turn.must_take,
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
        round=view.round,
        lead=view.lead,
        totals=tuple(view.totals),
        sweeps=tuple(map(_decode_sweep, view.sweeps)),
        last_capturer=view.last_capturer if view.HasField("last_capturer") else None,
        last_player=view.last_player if view.HasField("last_player") else None,
        set_aside=decode_cards(view.set_aside),
        shuffled_back=decode_cards(view.shuffled_back),
        turn=Turn(view.card_played, view.must_take),
    )


def _decode_sweep(sweep: cassino_pb2.CassinoSweep) -> Sweep:
    after = sweep.after if sweep.HasField("after") else None
    return Sweep(sweep.side, after, sweep.in_last_deal, sweep.of_twin)
