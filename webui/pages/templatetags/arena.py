"""How figures and stored text read on a page."""

from datetime import datetime
from math import floor

from django import template
from django.template.defaultfilters import floatformat
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from webui import wording
from webui.leagues.durations import in_words
from webui.leagues.members.access import makes_leagues, manages
from webui.leagues.models import League, Standing
from webui.leagues.standings.grades import INCOMPLETE, out_of
from webui.pages.markdown import markdown
from webui.pages.summaries import GameSummary
from webui.replay import faults

_DEMO_DESCRIPTIONS = {
    gettext_noop("Fish cards from the table by matching them and adding them up."),
    gettext_noop(
        "Gather exactly ten in red and ten in black, and do not be the last to manage it."
    ),
}

_DEMO_NAMES = {gettext_noop("Cassino ladder"), gettext_noop("Crapaud ladder")}

register = template.Library()
register.filter("duration", in_words)
register.filter(wording.translated)
register.filter(manages)
register.filter(makes_leagues)
register.filter(markdown)
register.filter(out_of)


@register.filter
def description(league: League) -> str:
    """An organiser's words stay as they were written."""
    return _(league.description) if league.description in _DEMO_DESCRIPTIONS else league.description


@register.filter
def name(league: League) -> str:
    return _(league.name) if league.name in _DEMO_NAMES else league.name


@register.filter
def percent(share: float) -> str:
    """Never rounded to a certainty that is not one."""
    figure = ">99" if 0.995 <= share < 1 else "<1" if 0 < share < 0.005 else f"{100 * share:.0f}"
    return _("%(figure)s%%") % {"figure": figure}


@register.filter
def fine_percent(share: float) -> str:
    """Rounded down, so that a score never seems to have reached what it missed."""
    return _("%(figure)s%%") % {"figure": floatformat(floor(round(1000 * share, 6)) / 10, "-1")}


@register.filter
def chance(share: float) -> str:
    return percent(min(max(share, 0.001), 0.999))


@register.filter
def margin(row: Standing) -> str:
    return f"{(row.high - row.low) / 2:.0f}"


@register.filter
def status(word: str) -> str:
    """One of `grades.status_of`."""
    words = {
        Standing.Status.WAITING: _("Waiting"),
        INCOMPLETE: _("Incomplete"),
        "no bot": _("No bot"),
        "never joined": _("Never joined"),
    }
    return str(words.get(word) or Standing.Status(word).label).lower()


@register.filter
def fault(reason: str) -> str:
    return faults.explained(faults.kind_of(reason), reason)


@register.filter
def is_weighted(league: League) -> bool:
    return league.entries.filter(worth__gt=0).exists()


@register.filter
def item(mapping: dict[int, object], key: int) -> object:
    return mapping.get(key, "")


@register.filter
def moment(when: datetime) -> SafeString:
    """In the arena's zone, until `moments.js` has put it into the reader's."""
    spelt = dateformat.format(timezone.localtime(when), "j F Y, H:i:s T")
    return format_html('<time datetime="{}">{}</time>', when.isoformat(timespec="seconds"), spelt)


@register.filter
def from_the_side_of(game: GameSummary, entrant: int) -> str:
    """The game's scores, with that entrant's first."""
    return "–".join(map(str, game.scores[entrant:] + game.scores[:entrant]))
