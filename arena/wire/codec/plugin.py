"""The views and moves of any plug-in's game as messages."""

from functools import lru_cache

from arena.games import find_game
from arena.games.cards import Cards
from arena.games.errors import NotationError
from arena.games.game import Seating
from arena.games.plugin import PluginGame
from arena.games.plugin.moves import Move, parse_move
from arena.games.plugin.snapshot import slots
from arena.games.plugin.view import View
from arena.games.plugin.zones import HIDDEN, Counter, Value, Zone
from arena.messages import Phrase
from arena.v1 import bot_pb2, game_pb2, plugin_pb2
from arena.wire.codec.cards import decode_cards, encode_cards

_MOST_CARDS = 256
_OTHER_VERSION = Phrase(
    "plugin-differs",
    "this position is not one of %(game)s as it is installed here: install the site's version",
)


def encode_move(move: Move) -> game_pb2.Move:
    return game_pb2.Move(plugin=plugin_pb2.PluginMove(text=move, cards=encode_cards(move.cards)))


@lru_cache(16_384)
def pack_move(move: Move) -> bytes:
    return encode_move(move).SerializeToString()


def decode_move(message: game_pb2.Move) -> Move:
    return parse_move(message.plugin.text)


def encode_view(view: View) -> game_pb2.View:
    fields = plugin_pb2.PluginView(
        hand=encode_cards(view.hand), round=view.round, scores=view.scores
    )
    for zone, cards in view.zones():
        seen = () if HIDDEN in cards else encode_cards(cards)
        fields.zones.add(name=zone.name, owner=zone.owner, cards=seen, size=len(cards))
    for counter, value in view.counters():
        number, text = (None, value) if isinstance(value, str) else (value, None)
        fields.counters.add(name=counter.name, owner=counter.owner, number=number, text=text)
    return game_pb2.View(plugin=fields)


def pack_view(view: View) -> bytes:
    return encode_view(view).SerializeToString()


def decode_view(decision: bot_pb2.Decision) -> View:
    game, view = find_game(decision.game), decision.view.plugin
    assert isinstance(game, PluginGame)
    seating = Seating(decision.seats, decision.teams)
    declared = *slots(game.rules, seating, Zone), *slots(game.rules, seating, Counter)
    sent = [zone.name for zone in view.zones] + [counter.name for counter in view.counters]
    if sent != [slot.name for slot in declared]:
        raise NotationError(_OTHER_VERSION(game=game.id))
    cards, values = tuple(map(_cards, view.zones)), tuple(map(_value, view.counters))
    seat, scores = decision.seat, tuple(view.scores)
    return View(game.rules, seating, seat, view.round, scores, cards, values, seat)


def _cards(zone: plugin_pb2.PluginZone) -> Cards:
    return decode_cards(zone.cards) or (HIDDEN,) * min(zone.size, _MOST_CARDS)


def _value(counter: plugin_pb2.PluginCounter) -> Value:
    return getattr(counter, kind) if (kind := counter.WhichOneof("value")) else None
