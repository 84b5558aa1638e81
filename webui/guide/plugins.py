"""A plug-in's page of rules: its own description, and what we can tell from the game itself."""

from django.utils.translation import gettext as _

from arena.games import GAMES
from arena.games.cassino import Cassino
from arena.games.game import Game, Move
from arena.games.plugin import PluginGame
from arena.games.plugin.zones import Counter, Field, Lying, Zone
from webui.replay import cassino_guide
from webui.replay.words import pitch_of


def plugin_page(game: Game[Move]) -> dict[str, object]:
    text = game.description.partition("\n\n")[2] if pitch_of(game) else game.description
    page: dict[str, object] = {"text": text, "package": GAMES.plugins[game.id].dist}
    if isinstance(game, Cassino):
        page |= {"base": GAMES[game.base], "guide": cassino_guide.guide(game.variant)}
    if isinstance(game, PluginGame):
        page["fields"] = [(name, *_described(each)) for name, each in game.rules._fields.items()]
    return page


def _described(field: Field) -> tuple[str, str]:
    whose = {None: _("the table"), "seat": _("each seat"), "side": _("each side")}[field.each]
    if isinstance(field, Counter) and field.secret:
        return _("a counter, which only its owner reads"), whose
    if not isinstance(field, Zone):
        return _("a counter, which everybody reads"), whose
    return {
        Lying.HAND: _("cards that only their owner sees"),
        Lying.FACE_UP: _("cards face up"),
        Lying.PILE: _("a pile of cards that everybody has seen"),
        Lying.FACE_DOWN: _("cards that nobody sees"),
    }[field.lying], whose
