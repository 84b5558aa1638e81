"""Putting a replay into a page."""

from django import template
from django.core.serializers.json import DjangoJSONEncoder
from django.utils.html import json_script
from django.utils.safestring import SafeString

from arena.games import GAMES

register = template.Library()


class _CompactEncoder(DjangoJSONEncoder):
    item_separator = ","
    key_separator = ":"


@register.filter
def replay_script(replay: object) -> SafeString:
    """As `json_script`, less the spaces, which would be a tenth of a long game."""
    return json_script(replay, encoder=_CompactEncoder)


@register.inclusion_tag("replay/styles.html")
def replay_styles(*families: str) -> dict[str, object]:
    """For every family of games, unless some are named."""
    return {"families": families or sorted({game.family for game in GAMES.values()})}
