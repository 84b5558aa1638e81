"""How figures read on a page."""

from django import template

from webui.leagues.durations import spell_duration
from webui.leagues.models import Standing

register = template.Library()
register.filter("duration", spell_duration)


@register.filter
def percent(share: float) -> str:
    """Never rounded to a certainty that is not one."""
    if 0.995 <= share < 1:
        return ">99%"
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


@register.filter
def chance(share: float) -> str:
    return percent(min(max(share, 0.001), 0.999))


@register.filter
def margin(row: Standing) -> str:
    return f"{(row.high - row.low) / 2:.0f}"
