"""Cassino's views and moves as messages."""

from arena.games.cassino import variant_of
from arena.games.cassino.builds import Build, NamedBuild
from arena.games.cassino.moves import Move, Verb, new_move
from arena.games.cassino.position import Turn
from arena.games.cassino.scoring import Sweep
from arena.games.cassino.view import View
from arena.games.errors import NotationError
from arena.games.game import Seating
from arena.messages import Phrase
from arena.v1 import bot_pb2, cassino_pb2, game_pb2
from arena.v1.cassino_pb2 import CassinoBuild, CassinoMove, CassinoView
from arena.wire.codec.cards import (
    decode_card,
    decode_cards,
    decode_groups,
    decode_optional_card,
)
from arena.wire.codec.packing import bytes_field, groups_field, number_field, signed

_NO_VERB = Phrase("cassino-no-verb", "the move is not a Cassino move with a verb")

_NUMBERS = {verb: cassino_pb2.CassinoVerb.Value(f"CASSINO_VERB_{verb.name}") for verb in Verb}
_VERBS = {number: verb for verb, number in _NUMBERS.items()}
_NEED_A_CARD = (Verb.TRAIL, Verb.TAKE)

_MOVE = bytes_field(game_pb2.Move.CASSINO_FIELD_NUMBER)
_VERB = {verb: number_field(CassinoMove.VERB_FIELD_NUMBER)[n] for verb, n in _NUMBERS.items()}
_CARD = number_field(CassinoMove.CARD_FIELD_NUMBER)
_GROUPS = groups_field(CassinoMove.GROUPS_FIELD_NUMBER)
_BUILDS = bytes_field(CassinoMove.BUILDS_FIELD_NUMBER)
_VALUE = number_field(CassinoMove.VALUE_FIELD_NUMBER)
_RAISED = bytes_field(CassinoMove.RAISED_FIELD_NUMBER)

_BUILD_VALUE = number_field(CassinoBuild.VALUE_FIELD_NUMBER)
_BUILD_GROUPS = groups_field(CassinoBuild.GROUPS_FIELD_NUMBER)
_BUILD_OWNER = number_field(CassinoBuild.OWNER_FIELD_NUMBER)

_VIEW = bytes_field(game_pb2.View.CASSINO_FIELD_NUMBER)
_HAND = bytes_field(CassinoView.HAND_FIELD_NUMBER)
_LOOSE = bytes_field(CassinoView.LOOSE_FIELD_NUMBER)
_STANDING = bytes_field(CassinoView.BUILDS_FIELD_NUMBER)
_PILES = groups_field(CassinoView.PILES_FIELD_NUMBER)
_HAND_SIZES = bytes_field(CassinoView.HAND_SIZES_FIELD_NUMBER)
_TOTALS = bytes_field(CassinoView.TOTALS_FIELD_NUMBER)
_SWEEPS = bytes_field(CassinoView.SWEEPS_FIELD_NUMBER)
_STOCK_SIZE = number_field(CassinoView.STOCK_SIZE_FIELD_NUMBER)
_ROUND = number_field(CassinoView.ROUND_FIELD_NUMBER)
_LEAD = number_field(CassinoView.LEAD_FIELD_NUMBER)
_LAST_CAPTURER = number_field(CassinoView.LAST_CAPTURER_FIELD_NUMBER)
_LAST_PLAYER = number_field(CassinoView.LAST_PLAYER_FIELD_NUMBER)
_SET_ASIDE = bytes_field(CassinoView.SET_ASIDE_FIELD_NUMBER)
_SHUFFLED_BACK = bytes_field(CassinoView.SHUFFLED_BACK_FIELD_NUMBER)
_CARD_PLAYED = number_field(CassinoView.CARD_PLAYED_FIELD_NUMBER)
_MUST_TAKE = number_field(CassinoView.MUST_TAKE_FIELD_NUMBER)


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
    return _MOVE(packed)


def decode_move(message: game_pb2.Move) -> Move:
    move = message.cassino
    verb = _VERBS.get(move.verb)
    if verb is None:
        raise NotationError(_NO_VERB())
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
    return _VIEW(b"".join(fields))


def decode_view(decision: bot_pb2.Decision) -> View:
    view = decision.view.cassino
    return View(
        variant=variant_of(decision.game),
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
