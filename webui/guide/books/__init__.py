"""The rules as players read them, by the id of their game."""

from random import Random

from arena.games.game import Game, Move
from webui.guide.books import cassino, crapaud, nordic
from webui.guide.rulebook import Rulebook
from webui.replay.words import pitch_of

RULEBOOKS = {
    "crapaud": crapaud.CRAPAUD,
    "cassino": cassino.CASSINO,
    "cassino-classic": cassino.CLASSIC,
    "cassino-royal": cassino.ROYAL,
    "cassino-swazi": cassino.SWAZI,
    "kasino-swedish": nordic.SWEDISH,
    "kasino-finnish": nordic.FINNISH,
    "kasino-norwegian": nordic.NORWEGIAN,
    "krypkasino": nordic.KRYPKASINO,
}

_EMBLEM_CARDS = [rank + suit for rank in "AKQJ" for suit in "CDHS"]


def rulebook_of(game: Game[Move]) -> Rulebook:
    """A plug-in has only a cover here. Its rules are its `description`."""
    if game.id in RULEBOOKS:
        return RULEBOOKS[game.id]
    emblem = " ".join(Random(game.id).sample(_EMBLEM_CARDS, 3))
    return Rulebook(game.name, pitch_of(game), emblem, [])
