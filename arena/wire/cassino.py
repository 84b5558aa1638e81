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
    write_groups,
)

_NUMBERS = {verb: cassino_pb2.CassinoVerb.Value(f"CASSINO_VERB_{verb.name}") for verb in Verb}
_VERBS = {number: verb for verb, number in _NUMBERS.items()}
_NEED_A_CARD = (Verb.TRAIL, Verb.TAKE)


def encode_move(move: Move) -> game_pb2.Move:
    write_move(move, message := game_pb2.Move())
    return message


def write_move(move: Move, message: game_pb2.Move) -> None:
    fields = message.cassino
    fields.verb = _NUMBERS[move.verb]
    fields.card = encode_card(move.card)
    if move.groups:
        write_groups(move.groups, fields.groups)
    for build in move.builds:
        _write_name(build, fields.builds.add())
    if move.value:
        fields.value = move.value
    if move.raised:
        _write_name(move.raised, fields.raised)


def decode_move(message: game_pb2.Move) -> Move:
    move = message.cassino
    verb = _VERBS.get(move.verb)
    if verb is None:
        raise NotationError("the move is not a Cassino move with a verb")
    builds = move.builds
    return Move(
        verb,
        decode_card(move.card) if verb in _NEED_A_CARD else decode_optional_card(move.card),
        decode_groups(move.groups),
        tuple(map(_decode_name, builds)) if builds else (),
        move.value,
        _decode_name(move.raised) if move.HasField("raised") else None,
    )


def _write_name(build: NamedBuild, message: cassino_pb2.CassinoNamedBuild) -> None:
    message.value, message.own = build.value, build.own
    write_groups(build.groups, message.groups)


def _decode_name(build: cassino_pb2.CassinoNamedBuild) -> NamedBuild:
    return NamedBuild(build.value, decode_groups(build.groups), build.own)


def encode_view(view: View) -> game_pb2.View:
    write_view(view, message := game_pb2.View())
    return message


def write_view(view: View, message: game_pb2.View) -> None:
    fields = message.cassino
    fields.hand.extend(encode_cards(view.hand))
    fields.loose.extend(encode_cards(view.loose))
    for build in view.builds:
        write_groups(build.groups, fields.builds.add(value=build.value, owner=build.owner).groups)
    write_groups(view.piles, fields.piles)
    fields.hand_sizes.extend(view.hand_sizes)
    fields.stock_size = view.stock_size
    fields.round = view.round
    fields.lead = view.lead
    fields.totals.extend(view.totals)
    for sweep in view.sweeps:
        fields.sweeps.add(**sweep._asdict())
    if view.last_capturer is not None:
        fields.last_capturer = view.last_capturer
    if view.last_player is not None:
        fields.last_player = view.last_player
    if view.set_aside:
        fields.set_aside.extend(encode_cards(view.set_aside))
    if view.shuffled_back:
        fields.shuffled_back.extend(encode_cards(view.shuffled_back))
    fields.card_played, fields.must_take = view.turn


def decode_view(decision: bot_pb2.Decision) -> View:
    view = decision.view.cassino
    return View(
        variant=VARIANTS[decision.game],
        seat=decision.seat,
        hand=decode_cards(view.hand),
        loose=decode_cards(view.loose),
        builds=tuple(Build(b.value, decode_groups(b.groups), b.owner) for b in view.builds[:]),
        seating=Seating(decision.seats, decision.teams),
        piles=decode_groups(view.piles),
        hand_sizes=tuple(view.hand_sizes[:]),
        stock_size=view.stock_size,
        round=view.round,
        lead=view.lead,
        totals=tuple(view.totals[:]),
        sweeps=tuple(map(_decode_sweep, view.sweeps[:])),
        last_capturer=view.last_capturer if view.HasField("last_capturer") else None,
        last_player=view.last_player if view.HasField("last_player") else None,
        set_aside=decode_cards(view.set_aside),
        shuffled_back=decode_cards(view.shuffled_back),
        turn=Turn(view.card_played, view.must_take),
    )


def _decode_sweep(sweep: cassino_pb2.CassinoSweep) -> Sweep:
    after = sweep.after if sweep.HasField("after") else None
    return Sweep(sweep.side, after, sweep.in_last_deal, sweep.of_twin)
