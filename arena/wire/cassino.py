"""Cassino's views and moves as messages."""

from arena.games.cassino import VARIANTS
from arena.games.cassino.builds import Build, NamedBuild
from arena.games.cassino.moves import Move, Verb, new_move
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
)
from arena.wire.packing import bytes_field, groups_field, number_field, signed

_NUMBERS = {verb: cassino_pb2.CassinoVerb.Value(f"CASSINO_VERB_{verb.name}") for verb in Verb}
_VERBS = {number: verb for verb, number in _NUMBERS.items()}
_NEED_A_CARD = (Verb.TRAIL, Verb.TAKE)

# The numbers are those of game.proto and cassino.proto.
_MOVE_OR_VIEW = bytes_field(2)

_VERB = {verb: number_field(1)[number] for verb, number in _NUMBERS.items()}
_CARD, _GROUPS, _BUILDS = number_field(2), groups_field(3), bytes_field(4)
_VALUE, _RAISED = number_field(5), bytes_field(6)

_BUILD_VALUE, _BUILD_GROUPS, _BUILD_OWNER = number_field(1), groups_field(2), number_field(3)

_HAND, _LOOSE, _STANDING, _PILES = bytes_field(1), bytes_field(2), bytes_field(3), groups_field(4)
_HAND_SIZES, _TOTALS, _SWEEPS = bytes_field(5), bytes_field(9), bytes_field(10)
_STOCK_SIZE, _ROUND, _LEAD = number_field(6), number_field(7), number_field(8)
_LAST_CAPTURER, _LAST_PLAYER = number_field(11), number_field(12)
_SET_ASIDE, _SHUFFLED_BACK = bytes_field(13), bytes_field(14)
_CARD_PLAYED, _MUST_TAKE = number_field(15), number_field(16)


def encode_move(move: Move) -> game_pb2.Move:
    return game_pb2.Move.FromString(pack_move(move))


def pack_move(move: Move) -> bytes:
    packed = _VERB[move.verb] + _CARD[move.card]
    if move.groups:
        packed += _GROUPS(move.groups)
    for name in move.builds:
        packed += _BUILDS(_pack_build(name, name.own))
    if move.value:
        packed += _VALUE[move.value]
    if move.raised:
        packed += _RAISED(_pack_build(move.raised, move.raised.own))
    return _MOVE_OR_VIEW(packed)


def decode_move(message: game_pb2.Move) -> Move:
    move = message.cassino
    verb = _VERBS.get(move.verb)
    if verb is None:
        raise NotationError("the move is not a Cassino move with a verb")
    builds = move.builds
    return new_move(
        verb,
        decode_card(move.card) if verb in _NEED_A_CARD else decode_optional_card(move.card),
        decode_groups(move.groups),
        tuple(map(_decode_name, builds)) if builds else (),
        move.value,
        _decode_name(move.raised) if move.HasField("raised") else None,
    )


def _pack_build(build: Build | NamedBuild, owner: int) -> bytes:
    """`CassinoNamedBuild` has the numbers of `CassinoBuild`, with `own` in place of `owner`."""
    return _BUILD_VALUE[build.value] + _BUILD_GROUPS(build.groups) + _BUILD_OWNER[owner]


def _decode_name(build: cassino_pb2.CassinoNamedBuild) -> NamedBuild:
    return NamedBuild(build.value, decode_groups(build.groups), build.own)


def encode_view(view: View) -> game_pb2.View:
    return game_pb2.View.FromString(pack_view(view))


def pack_view(view: View) -> bytes:
    fields = [
        _HAND(bytes(view.hand)),
        _LOOSE(bytes(view.loose)),
        _PILES(view.piles),
        _HAND_SIZES(bytes(view.hand_sizes)),
        _STOCK_SIZE[view.stock_size],
        _ROUND[view.round],
        _LEAD[view.lead],
        _TOTALS(signed(view.totals)),
        _LAST_CAPTURER[view.last_capturer],
        _LAST_PLAYER[view.last_player],
        _CARD_PLAYED[view.turn.card_played],
        _MUST_TAKE[view.turn.must_take],
    ]
    for build in view.builds:
        fields.append(_STANDING(_pack_build(build, build.owner)))
    for sweep in view.sweeps:
        fields.append(_SWEEPS(cassino_pb2.CassinoSweep(**sweep._asdict()).SerializeToString()))
    if view.set_aside or view.shuffled_back:
        fields += _SET_ASIDE(bytes(view.set_aside)), _SHUFFLED_BACK(bytes(view.shuffled_back))
    return _MOVE_OR_VIEW(b"".join(fields))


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
