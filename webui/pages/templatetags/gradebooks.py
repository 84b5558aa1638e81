"""What parts/gradebooks.html shows, so that any staff page can include it."""

from typing import NamedTuple

from django import template

from arena.errors import InputError
from webui.leagues.models import League
from webui.leagues.standings.gradebooks import Gradebook, GradebookFile
from webui.leagues.standings.grades import grades_of

register = template.Library()


class Offer(NamedTuple):
    gradebook: Gradebook
    is_possible: bool
    remarks: list[str]


@register.simple_tag
def gradebook_offers(league: League) -> list[Offer]:
    grades, offers = grades_of(league), []
    for gradebook in Gradebook:
        try:
            offers.append(
                Offer(gradebook, True, [*GradebookFile(league, gradebook, grades).warnings])
            )
        except InputError as error:
            offers.append(Offer(gradebook, False, [error.message]))
    return sorted(offers, key=lambda offer: not offer.is_possible)
