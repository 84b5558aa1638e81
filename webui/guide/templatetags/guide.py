"""Games, cards and the install line in a page."""

import re

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from arena.games.game import Game, Move
from webui.addresses import absolute
from webui.guide.books import RULEBOOKS
from webui.guide.pictures import picture_of
from webui.guide.wheel import own_wheel
from webui.replay.words import common_words, spelt

register = template.Library()
register.filter("picture", picture_of)


@register.filter
def game_name(game: Game[Move]) -> str:
    return gettext(game.name)


@register.filter
def pitch(game: Game[Move]) -> str:
    return str(RULEBOOKS[game.id].pitch)


@register.filter
def chip(card: str) -> SafeString:
    colour = "red" if card[1] in "DH" else "black"
    return format_html(
        '<span class="card-chip card-{}">{}</span>', colour, spelt(card, common_words())
    )


@register.filter
def with_cards(text: str) -> SafeString:
    return mark_safe(re.sub(r"\{(\w[CDHS])\}", lambda found: chip(found[1]), escape(str(text))))


@register.filter
def most_seats(game: Game[Move]) -> int:
    return max(seating.seats for seating in game.seatings)


@register.inclusion_tag("guide/install.html", takes_context=True)
def install_line(context: template.RequestContext) -> dict[str, str | None]:
    wheel = own_wheel()
    address = absolute(context.request, reverse("wheel", args=[wheel.name])) if wheel else None
    return {"wheel": address}
