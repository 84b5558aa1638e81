"""Games, cards and the install line in a page."""

import re
from importlib.metadata import Distribution
from pathlib import Path

from django import template
from django.urls import reverse
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from arena.games import GAMES
from arena.games.catalogue import package_of
from arena.games.game import Game, Move
from webui.addresses import absolute
from webui.guide.books import rulebook_of
from webui.guide.pictures import picture_of
from webui.guide.wheel import git_source, plugin_packages, wheel_of
from webui.replay.words import common_words, spelt

register = template.Library()
register.filter("picture", picture_of)


@register.filter
def game_name(game: Game[Move]) -> str:
    return gettext(game.name)


@register.filter
def pitch(game: Game[Move]) -> str:
    return str(rulebook_of(game).pitch)


@register.filter
def chip(card: str) -> SafeString:
    colour = "red" if card[1] in "DH" else "black"
    return format_html(
        '<span class="card-chip card-{}">{}</span>', colour, spelt(card, common_words())
    )


@register.filter
def with_cards(text: str) -> SafeString:
    return mark_safe(
        re.sub(r"\{(\w[CDHS])\}", lambda found: chip(found[1]), conditional_escape(text))
    )


@register.simple_tag
def notation_key() -> str:
    return gettext(
        "In a written move, a card is its rank and its suit: T is 10, J jack, Q queen, K king and "
        "A ace; C is ♣, D ♦, H ♥ and S ♠."
    )


@register.filter
def table_sizes(game: Game[Move]) -> list[int]:
    return sorted({seating.seats for seating in game.seatings})


@register.inclusion_tag("guide/install.html", takes_context=True)
def install_line(context: template.RequestContext) -> dict[str, object]:
    return {"wheel": _address(context, wheel_of()), "plugins": plugin_packages()}


@register.inclusion_tag("guide/plugin_install.html", takes_context=True)
def plugin_install_line(
    context: template.RequestContext, package: Distribution
) -> dict[str, object]:
    ids = (game for game, entry in GAMES.plugins.items() if package_of(entry) == package.name)
    return {
        "games": [GAMES[game].name for game in ids],
        "package": package.name,
        "source": _address(context, wheel_of(package.name)) or git_source(package),
    }


def _address(context: template.RequestContext, wheel: Path | None) -> str | None:
    return absolute(context.request, reverse("wheel", args=[wheel.name])) if wheel else None
