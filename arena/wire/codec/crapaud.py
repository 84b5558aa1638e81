"""Crapaud's views and moves as messages."""

from functools import cache

from arena.games.crapaud.moves import Move, Verb
from arena.games.crapaud.view import PlayerView, View
from arena.games.errors import NotationError
from arena.messages import Phrase
from arena.v1 import bot_pb2, crapaud_pb2, game_pb2
from arena.wire.codec.cards import decode_cards, decode_optional_card, encode_card, encode_cards

_NO_VERB = Phrase("crapaud-no-verb", "the move is not a Crapaud move with a verb")

_NUMBERS = {verb: crapaud_pb2.CrapaudVerb.Value(f"CRAPAUD_VERB_{verb.name}") for verb in Verb}
_VERBS = {number: verb for verb, number in _NUMBERS.items()}


def encode_move(move: Move) -> game_pb2.Move:
    verb, card = _NUMBERS[move.verb], encode_card(move.card)
    return game_pb2.Move(crapaud=crapaud_pb2.CrapaudMove(verb=verb, card=card, claim=move.claim))


@cache
def pack_move(move: Move) -> bytes:
    return encode_move(move).SerializeToString()


def decode_move(message: game_pb2.Move) -> Move:
    move = message.crapaud
    if move.verb not in _VERBS:
        raise NotationError(_NO_VERB())
    return Move(_VERBS[move.verb], decode_optional_card(move.card), move.claim)


def encode_view(view: View) -> game_pb2.View:
    message = game_pb2.View()
    fields = message.crapaud
    fields.hand.extend(encode_cards(view.hand))
    fields.must_discard = view.must_discard
    fields.taken = encode_card(view.taken)
    fields.face_up.extend(encode_cards(view.face_up))
    fields.discards.extend(encode_cards(view.discards))
    fields.stock_size = view.stock_size
    fields.reshuffled.extend(encode_cards(view.reshuffled))
    for player in view.players:
        fields.players.add(
            lives=player.lives,
            hand_size=player.hand_size,
            known=encode_cards(player.known),
            is_toad=player.is_toad,
            turns=player.turns,
            out_in_round=player.out_in_round,
        )
    fields.round = view.round
    fields.lead = view.lead
    fields.passes = view.passes
    return message


def pack_view(view: View) -> bytes:
    return encode_view(view).SerializeToString()


def decode_view(decision: bot_pb2.Decision) -> View:
    view = decision.view.crapaud
    return View(
        seat=decision.seat,
        hand=decode_cards(view.hand),
        must_discard=view.must_discard,
        taken=decode_optional_card(view.taken),
        face_up=decode_cards(view.face_up),
        discards=decode_cards(view.discards),
        stock_size=view.stock_size,
        reshuffled=decode_cards(view.reshuffled),
        players=tuple(
            PlayerView(
                p.lives, p.hand_size, decode_cards(p.known), p.is_toad, p.turns, p.out_in_round
            )
            for p in view.players[:]
        ),
        round=view.round,
        lead=view.lead,
        passes=view.passes,
    )
